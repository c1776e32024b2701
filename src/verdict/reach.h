/* Tests that pass with a mutant make it a survivor only if they reach it. */
#pragma once

#include "verdict/verdict.h"

typedef enum {
    REACH_BY_KILL,
    REACH_BY_TRACE,
    REACH_BY_CANARY,
    /* No test loads the file. */
    REACH_NONE,
    /* The tests load another copy of the file. */
    REACH_OTHER_COPY,
    /* The canary got no verdict. */
    REACH_UNKNOWN,
} Reach;

/* Whether this verdict shows that the tests reach every mutant in the same file. */
bool reach_follows_from(Verdict verdict, bool is_compiled);
/* A canary that is meant to throw as it loads shows nothing by breaking the build. */
Reach reach_of_canary(const Decision *canary, bool is_meant_to_build);
/* The final verdict of a mutant with which every test passed. */
Verdict reach_verdict(Reach reach, bool is_gate, bool has_excuse, Reason *reason);
