/* The tests that passed on clean code. Only they can kill, and a survivor needs them all. */
#pragma once

#include "base/digest.h"
#include "runner/results.h"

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
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Whether both hold the same passing tests. */
bool baseline_equal(const Baseline *baseline, const Baseline *other);
/* The first passing test that `killer` names, or NULL. */
const Test *baseline_named(const Baseline *baseline, const char *killer);
/* The interned unit that `killer` names as a whole, or NULL. `killer` may be NULL. */
const char *baseline_unit_named(const Baseline *baseline, const char *killer);
/* Whether `killer` is the test's file, or its full name with or without the file before it. */
bool test_is_named(const Test *test, const char *killer);
