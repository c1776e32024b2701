/* Pure: the runs so far go in, and a verdict or the next run that is needed comes out. */
#pragma once

#include "verdict/reading.h"
#include "verdict/terms.h"

typedef enum {
    EXTENT_ALL,
    /* Only what failed in the request's basis. */
    EXTENT_FAILURE,
    /* The tests that the basis did not come to. */
    EXTENT_REST,
} Extent;

typedef struct {
    /* Without the mutant. */
    bool clean;
    /* Through the round's shortcuts. */
    bool shortcut;
    Extent extent;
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
    bool shortcut;
    /* The spec names the test that must fail. */
    bool has_killer;
    /* Other workers run beside this one. */
    bool crowded;
    unsigned retries;
} Rules;

typedef struct {
    /* VERDICT_VOID while `request` is still to be run. VERDICT_SURVIVED says only that the tests
     * passed: see reach.h. */
    Verdict verdict;
    Request request;
    KilledBy by;
    Reason reason;
    /* The run that shows it, and whether that went through the shortcuts. */
    const Reading *evidence;
    bool shortcut;
    /* A failure went away for no known cause, as when workers disturb each other. */
    bool unsteady;
} Decision;

/* `readings` holds a Reading for each request so far, in order. */
Decision verdict_decide(const Rules *rules, const GPtrArray *readings);
