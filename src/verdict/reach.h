/* Tests that pass with a mutant make it a survivor only if they reach it. */
#pragma once

#include "verdict/verdict.h"

typedef enum {
    REACH_BY_KILL,
    REACH_BY_CANARY,
    /* The canary went unnoticed. */
    REACH_NONE,
    /* The tests load another copy of the file. */
    REACH_OTHER_COPY,
    /* The canary got no verdict. */
    REACH_UNKNOWN,
} Reach;

/* Whether this verdict shows that the tests reach every mutant in the same file. */
bool reach_follows_from(Verdict verdict, bool is_compiled);
Reach reach_of_canary(const Decision *canary);
/* The final verdict of a mutant with which every test passed. `canary` is NULL if none ran. */
Verdict reach_verdict(Reach reach, const Decision *canary, bool is_gate, bool has_excuse,
                      Reason *reason);
