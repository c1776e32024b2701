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
    /* Nothing about the way of running casts doubt on a pass. */
    bool trusted;
    /* It passed, with no more tests than the baseline has. */
    bool faithful;
} Reading;

Reading *reading_new(const Question *question, const Results *results);
/* A test failed, or a unit cannot load. */
bool reading_is_failure(const Reading *reading);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)
