/* Pure: the runs so far go in, and a verdict or the next run that is needed comes out. */
#pragma once

#include "verdict/reading.h"
#include "verdict/terms.h"

/* The tests that a run is among. */
typedef enum {
    /* All that can notice the mutant. */
    BREADTH_ALL,
    /* Those that execute it. */
    BREADTH_FIRST,
    /* The whole units that hold those. */
    BREADTH_UNITS,
} Breadth;

typedef enum {
    EXTENT_ALL,
    /* Only what failed in the request's basis. */
    EXTENT_FAILURE,
    /* The tests that the basis did not come to. */
    EXTENT_REST,
    /* The build, and no test. */
    EXTENT_BUILD,
} Extent;

typedef struct {
    /* Without the mutant. */
    bool clean;
    /* Through the round's shortcuts. */
    bool shortcut;
    Breadth breadth;
    Extent extent;
    Watch watch;
    bool bail;
    /* What an earlier run built may be used again. */
    bool kept;
    /* With the time that a cold run of every test would get, or if it is counted, more patience. */
    bool patient;
    /* While no other worker runs. */
    bool alone;
    /* After the wait between retries. */
    bool wait;
    const Reading *basis;
} Request;

typedef enum {
    /* A mutant of a spec. */
    SUBJECT_AIMED,
    /* A mutant of a gate. */
    SUBJECT_GENERATED,
    SUBJECT_CONTROL,
    SUBJECT_CANARY,
    /* Mutants that are planted together. They all survive, or the run settles nothing. */
    SUBJECT_GROUP,
} Subject;

typedef struct {
    Subject subject;
    bool shortcut;
    /* The spec names the test that must fail. */
    bool has_killer;
    /* Other workers run beside this one. */
    bool crowded;
    unsigned retries;
    /* It is known which tests to run first. */
    bool has_first;
    /* None of them executes the mutant in the plain order, so they can only show that it loads. */
    bool only_loads;
    /* That is known only of some units, so nothing but a kill can be settled yet. */
    bool is_early;
    /* The mutant's function has a loop that need not end. */
    bool may_loop;
} Rules;

typedef struct {
    /* VERDICT_VOID while `request` is still to be run. VERDICT_SURVIVED says only that the tests
     * passed: see reach.h. */
    Verdict verdict;
    Request request;
    KilledBy by;
    Reason reason;
    Effect effect;
    /* The run that shows it, and whether that went through the shortcuts. */
    const Reading *evidence;
    bool shortcut;
    /* Only the first tests have run. A survivor has yet to pass the others, and any other verdict
     * but a kill is none if it is early. */
    bool is_partial;
    /* A run that went wrong, though a repeat of it did not. */
    Doubt doubt;
    const Reading *doubted;
    /* A run through the shortcut that did not show the baseline, though a cold one did. */
    const Reading *against_shortcut;
} Decision;

/* `readings` holds a Reading for each request so far, in order. */
Decision verdict_decide(const Rules *rules, const GPtrArray *readings);

/* The most doubt in its evidence that a verdict can bear. Past that, it must be earned again. */
Doubt decision_tolerance(const Decision *decision);
/* Whether it could be due to no more than a typo. */
bool verdict_needs_parse(Verdict verdict);
/* What becomes of the verdict of a mutant whose file does not parse. */
Verdict verdict_if_unparsed(Verdict verdict, KilledBy by, bool killer_is_file);
