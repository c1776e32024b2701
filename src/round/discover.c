#include "round/discover.h"

#include "language/probing.h"
#include "process/loop.h"
#include "round/likely.h"
#include "round/pool.h"
#include "runner/detect.h"
#include "runner/prober.h"
#include "verdict/choice.h"

/* What one fiber finds out, in a workspace. */
typedef struct {
    Harness *harness;
    const Discovery *discovery;
    GPtrArray *tests;
    GError *error;
} Search;

static Results *await_traced_run(Harness *harness, const Probes *probes, GError **error)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_auto(Probing) probing = probing_new(probes, harness->hits_path, none);
    probing_add_traced(&probing);
    g_autoptr(GPtrArray) plants = plants_new(probing.edits);
    if (!workspace_plant(harness->workspace, plants, error))
        return NULL;
    g_autoptr(Selection) all = suite_selection(harness->suite);
    all->watch = WATCH_TRACED;
    g_autoptr(Results) results = harness_await_run(
        harness, &(RunOptions){.selection = all, .limits = harness->build_limits});
    return workspace_restore(harness->workspace, error) ? g_steal_pointer(&results) : NULL;
}

/* Takes over the results. A test that fails elsewhere need not keep a spec from being green. */
static void list_executors(Search *search, const Probes *probes, Results *results)
{
    g_autoptr(Coverage) coverage =
        coverage_new(baseline_of_passes(results), search->harness->suite->runner->shares_process);
    if (!coverage->baseline->passed->len || ending_was_forced(results->ending)) {
        fail(&search->error, "%s",
             results->trace.obstacle ? results->trace.obstacle : "the tests did not pass");
        return;
    }
    g_auto(Choice) choice = choice_new(coverage);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Mutant, mutant, search->discovery->mutants)
        if (probes_site(probes, mutant) && g_hash_table_add(seen, (Source *)mutant->source))
            choice_add_file(&choice, probes_site(probes, mutant));
    g_autoptr(Selection) units = choice_units(&choice, NULL);
    g_autoptr(Selection) failing = selection_new();
    FOR_EACH (const Test, test, results->tests)
        if (test->status == TEST_FAILED)
            selection_add_unit(failing, test->unit);
    FOR_EACH (char, unit, units->units)
        if (selection_has_unit(failing, unit))
            search->discovery->tell("%s is left out of `tests`, since it has a test that fails",
                                    unit);
        else
            strings_add(search->tests, unit, NULL);
    if (!coverage->shares_process)
        strings_sort(search->tests);
}

static void await_executors(Search *search)
{
    Harness *harness = search->harness;
    g_autoptr(Probes) probes = harness_await_probes(harness, search->discovery->mutants,
                                                    &harness->build_limits, &search->error);
    Results *results = probes ? await_traced_run(harness, probes, &search->error) : NULL;
    if (results)
        list_executors(search, probes, results);
}

/* A build system knows its tests only once it is configured. */
static void await_search(void *data)
{
    Search *search = data;
    g_autoptr(Results) results = harness_await_prepare(search->harness);
    if (results->build_error)
        fail(&search->error, "%s", results->build_error);
    else if (search->harness->suite->runner->traces)
        await_executors(search);
}

static bool search_in_workspace(Plan *plan, const Discovery *discovery, GPtrArray *tests,
                                GError **error)
{
    /* Only a trace writes to the project's files. */
    Settings settings = {
        .jobs = 1, .isolation = plan->suite->runner->traces ? ISOLATION_AUTO : ISOLATION_IN_PLACE};
    g_autoptr(GPtrArray) notes = strings_new();
    Cancel cancel = {0};
    loop_catch_signals();
    g_autoptr(Pool) pool = pool_open(plan, 1, &settings, &cancel, notes, error);
    if (!pool)
        return false;
    Search search = {pool->harnesses->pdata[0], discovery, tests, NULL};
    loop_spawn(await_search, &search);
    loop_run();
    if (search.error)
        g_propagate_error(error, search.error);
    return !search.error;
}

/* Those named after the file; else those that import it or their whole package; else all. */
static void guess_files(const Suite *suite, const char *path, GPtrArray *tests)
{
    g_autoptr(GPtrArray) files = likely_test_files(suite);
    g_autoptr(Selection) likely = selection_new();
    likely_add_namesakes(files, path, likely);
    if (!likely->units->len)
        likely_add_importers(suite, files, suite->targets, likely);
    strings_extend(tests, strings_vector(likely->units->len ? likely->units : files));
}

static void find_files(const Discovery *discovery, Plan *plan, const char *path, GPtrArray *tests)
{
    g_autoptr(GError) why = NULL;
    if (plan->suite->runner->traces && suite_survey(plan->suite, &why))
        search_in_workspace(plan, discovery, tests, &why);
    if (tests->len)
        return;
    guess_files(plan->suite, path, tests);
    if (tests->len && plan->suite->runner->traces && !loop_interruption())
        discovery->tell("`tests` is a guess, since %s",
                        why ? why->message : "no passing test file calls that code");
}

bool discover_tests(const Discovery *discovery, GPtrArray *tests, GError **error)
{
    const char *path = ((const Mutant *)discovery->mutants->pdata[0])->file;
    const Runner *runner = runner_named(discovery->keys->run.runner);
    g_autoptr(Spec) spec = spec_new();
    run_keys_copy(&spec->run, &discovery->keys->run);
    if (!spec->run.root)
        spec->run.root = runner_root(runner, discovery->sources->root, path);
    g_autoptr(Problems) problems = problems_new(path);
    g_autoptr(Suite) suite = suite_new(spec, discovery->sources, spec->run.root, problems);
    FOR_EACH (const Mutant, mutant, discovery->mutants)
        strings_add_once(suite->targets, mutant->file);
    Plan plan = {.spec = spec, .sources = discovery->sources, .suite = suite};
    if (runner->units != UNITS_ARE_NAMES) {
        find_files(discovery, &plan, path, tests);
    } else if (!suite_survey(suite, error) ||
               (!suite->units->len && !search_in_workspace(&plan, discovery, tests, error))) {
        return false;
    } else if (runner->suggest_units) {
        runner->suggest_units(suite, path, tests);
    } else {
        strings_extend(tests, strings_vector(suite->units));
    }
    return tests->len ||
           fail(error, "there is none below %s", *suite->root ? suite->root : "the root");
}
