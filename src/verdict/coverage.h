/* Which tests execute which probes, as one traced run of clean code showed it. It knows no runner.
 */
#pragma once

#include "language/probes.h"
#include "verdict/baseline.h"

/* What a test has to do with some code. Where several are true, the last counts. */
typedef enum {
    PART_NONE,
    /* It may read the code as text. */
    PART_READS,
    /* A test that cannot judge, such as an expected failure, executes it in this test's unit. */
    PART_BESIDE,
    /* It is executed outside of any test, as this test's unit or the suite loads. */
    PART_LOADS,
    /* The test executes it, or one of its fixtures or hooks does. */
    PART_EXECUTES,
} Part;

typedef struct {
    /* The traced run. Its passing tests are the ones that the parts are of. */
    Baseline *baseline;
    /* One process runs all units. */
    bool shares_process;
    /* For each of the run's executions: whose it was. */
    GArray *audiences;
} Coverage;

/* Takes over the baseline. */
Coverage *coverage_new(Baseline *traced, bool shares_process);
/* Takes over the results. Fails unless the run was green, and its runner told what it executed. */
Coverage *coverage_of_run(Results *results, bool shares_process, GError **error);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* The Part of each of the baseline's passing tests, in any probe from `first` to before `end`. */
guint8 *coverage_parts(const Coverage *coverage, unsigned first, unsigned end);
/* The same for a mutant. One that is not confined counts as executed wherever its file is. */
guint8 *coverage_parts_in(const Coverage *coverage, const Site *site);

/* False if the file runs where no test is in charge, so that any test may depend on it. */
bool coverage_knows(const Coverage *coverage, const Site *site);
bool coverage_loads(const Coverage *coverage, const Site *site);
/* Whether the site is executed at all. */
bool coverage_has_executor(const Coverage *coverage, const Site *site);
/* Whether only the runner's own process executes the file. */
bool coverage_is_in_process(const Coverage *coverage, const Site *site);
/* Whether a test executes the site. One with no name stands for any in its unit, and NULL for any.
 */
bool coverage_executes(const Coverage *coverage, const Site *site, const Test *test);
/* Whether in another run the site is executed at all, and by each test that executes it here. */
bool coverage_is_kept(const Coverage *coverage, const Coverage *other, const Site *site);
