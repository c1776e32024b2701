/* What one run says about the baseline's tests. Pure: the baseline is trusted first, then the
 * report, and last the way that the process ended. */
#pragma once

#include "verdict/baseline.h"

typedef enum {
    READ_PASSED,
    /* A baseline test failed. */
    READ_FAILED,
    /* A listed unit, or the suite, cannot load. */
    READ_UNLOADED,
    READ_UNBUILT,
    /* No test began, and the runner did not say why. */
    READ_SILENT,
    READ_TIMEOUT,
    READ_MEMORY,
    READ_CRASH,
    READ_OUTSIDE,
    READ_MISSING,
    READ_RETRIED,
} ReadingKind;

/* By ReadingKind. */
extern const char *const reading_names[];

/* How a test has been seen to fail by chance. */
typedef enum {
    DOUBT_NONE,
    /* It failed with a mutant, and passed with the same one. */
    DOUBT_WITH_MUTANT,
    DOUBT_WITHOUT_MUTANT,
} Doubt;

typedef struct {
    const Baseline *baseline;
    const Selection *selection;
    /* Where several things fail, the one to tell of: this test, else one of this name; this unit.
     * Each may be NULL. */
    const Test *test;
    const char *killer;
    const char *unit;
    /* For a process that serves many runs: the file that it must show to have loaded. */
    const char *must_load;
    /* The Doubt of each subject that has one, by `reading_subject`. May be NULL. */
    GHashTable *doubts;
} Question;

typedef struct {
    ReadingKind kind;
    /* The baseline's own Test that failed, or that was running when the run was cut short. */
    const Test *test;
    /* The unit that cannot load; NULL for the suite. */
    const char *unit;
    char *detail;
    bool began;
    /* The named killer failed; it passed. */
    bool killer_failed;
    bool killer_passed;
    /* A test outside the baseline failed, which ends a run that stops at its first failure. */
    bool stranger_failed;
    /* After a run that was cut short: the selected Tests that it did not come to, or NULL. */
    GPtrArray *rest;
    /* The runner exited with status 0. */
    bool green;
    /* The unit cannot load because a type checker inside the runner refuses it. */
    bool is_type_error;
    /* It shows that the mutant's file was loaded, or need not. */
    bool loaded;
    /* The runner has parsed the mutant, as it is and with no probe in it. */
    bool parsed;
    /* A reused process went beyond what is known to be the same as in a new one. */
    bool tainted;
    /* The code had probes that count its loops; one of those ran away. */
    bool counted;
    bool runaway;
    /* As known before this run. */
    Doubt doubt;
    /* It passed, and so did no test but the baseline's. */
    bool faithful;
} Reading;

Reading *reading_new(const Question *question, const Results *results);
/* A test failed, or a unit cannot load. */
bool reading_is_failure(const Reading *reading);
/* What went wrong, as a key: the test, or else the unit, or else the suite. */
const void *reading_subject(const Reading *reading);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)
