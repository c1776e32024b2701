/* Pure: the runs so far go in, and a verdict or the next run that is needed comes out. */
#pragma once

#include "verdict/reading.h"
#include "verdict/terms.h"

typedef enum {
    SCOPE_ALL,
    /* Only what failed in the request's basis. */
    SCOPE_FAILURE,
    /* The tests that the basis did not come to. */
    SCOPE_REST,
} Scope;

typedef struct {
    /* Without the mutant. */
    bool clean;
    /* Through the round's shortcuts. */
    bool quick;
    Scope scope;
    bool bail;
    /* What an earlier run built may be used again. */
    bool kept;
    /* While no other worker runs. */
    bool alone;
    /* After the wait between retries. */
    bool wait;
    const Reading *basis;
} Request;

typedef struct {
    bool quick;
    /* The spec names the test that must fail. */
    bool has_killer;
    /* Other workers run beside this one. */
    bool crowded;
    unsigned retries;
} Rules;

typedef struct {
    /* VERDICT_VOID while `request` is still to be run. VERDICT_SURVIVED says only that the tests
     * passed: see `verdict_of_survivor`. */
    Verdict verdict;
    Request request;
    KilledBy by;
    Reason reason;
    /* The run that shows it, and whether that went through the shortcuts. */
    const Reading *evidence;
    bool quick;
    /* A failure went away for no known cause, as when workers disturb each other. */
    bool unsteady;
} Decision;

/* `readings` holds a Reading for each request so far, in order. */
Decision verdict_decide(const Rules *rules, const GPtrArray *readings);

/* Whether a canary's decision proves that the tests reach its place. */
bool verdict_canary_noticed(const Decision *canary);
/* The final verdict of a mutant with which every test passed. */
Verdict verdict_of_survivor(bool reached, bool has_reason, Reason *reason);
