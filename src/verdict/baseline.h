/* The tests that passed on clean code. Only they can kill, and a survivor needs them all. */
#pragma once

#include "base/digest.h"
#include "runner/selection.h"

typedef struct {
    Results *results;
    /* Borrowed from the results: the Tests that passed, and the units that hold one. */
    GPtrArray *passed;
    GPtrArray *units;
    /* Found units that hold none. */
    GPtrArray *left_out;
    double test_seconds;
    /* Of the names of the tests that passed. */
    Digest digest;
} Baseline;

/* Takes over `results`. Fails unless the run was green, with a passing test in each of the
 * `required` units. */
Baseline *baseline_new(Results *results, const GPtrArray *required, GError **error);
/* The same of any run, with no digest. Nothing may be judged by it. */
Baseline *baseline_of_passes(Results *results);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Whether both hold the same passing tests. */
bool baseline_equal(const Baseline *baseline, const Baseline *other);
/* The same, in the units that `part` has. */
bool baseline_has_part(const Baseline *baseline, const Baseline *part);
/* The Tests that a run of this selection is expected to pass. */
GPtrArray *baseline_selected(const Baseline *baseline, const Selection *selection);
/* The first passing test that `killer` names, or NULL. */
const Test *baseline_named(const Baseline *baseline, const char *killer);
/* The interned unit that `killer` names as a whole, or NULL. `killer` may be NULL. */
const char *baseline_unit_named(const Baseline *baseline, const char *killer);
/* Whether `killer` is the test's file, or its full name with or without the file before it. */
bool test_is_named(const Test *test, const char *killer);
