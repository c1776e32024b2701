#include "round/run.h"

#include "base/text.h"
#include "process/loop.h"
#include "verdict/choice.h"

static const double BRIEF_START_UP = 1;

static void write_log(const Worker *worker, const char *name, const char *heading,
                      const Results *results)
{
    g_autofree char *ended = ending_describe(results->ending);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "=== %s: %s\n%s", heading, ended, results->output);
    FOR_EACH (const Test, test, results->tests) {
        g_autofree char *label = test->status == TEST_FAILED ? test_label(test) : NULL;
        if (label)
            g_string_append_printf(text, "FAILED %s: %s\n", label,
                                   test->message ? test->message : "");
    }
    for (unsigned i = 0; i < results->load_errors->len; i++)
        g_string_append_printf(text, "CANNOT LOAD: %s\n",
                               g_array_index(results->load_errors, LoadError, i).message);
    if (results->tainted)
        g_string_append_printf(text, "NO EVIDENCE: a reused process met %s\n", results->tainted);
    g_autofree char *plain = text_without_colour(text->str);
    g_autofree char *safe = text_printable(plain, -1);
    store_log(worker->attempt->round->context->store, name, safe);
}

static bool check_tracked_files(const Round *round, GError **error)
{
    const Context *context = round->context;
    if (round->settings.isolation != ISOLATION_IN_PLACE || !context->repo)
        return true;
    g_autoptr(GHashTable) now = repo_edits(context->repo, error);
    g_autoptr(GPtrArray) changed = now ? repo_edits_between(context->edits, now) : NULL;
    return changed &&
           (!changed->len ||
            fail(error, "%s was written during a round in place; check it with `git diff`",
                 (char *)changed->pdata[0]));
}

static bool restore(Worker *worker)
{
    g_autoptr(GError) error = NULL;
    if (!workspace_restore(worker->harness->workspace, &error) ||
        !check_tracked_files(worker->attempt->round, &error))
        attempt_end(worker->attempt, OUTCOME_VOID, "%s", error->message);
    return !error;
}

Limits worker_limits(const Worker *worker, bool shortcut)
{
    const Round *round = worker->attempt->round;
    return (Limits){round->settings.timeout, G_MAXDOUBLE, round->settings.memory,
                    &worker->attempt->cancel, shortcut ? &round->shortcut_ceiling : NULL};
}

bool worker_await_prepared(Worker *worker)
{
    if (worker->harness->is_prepared)
        return true;
    g_autoptr(Results) results = harness_await_prepare(worker->harness);
    if (*results->output)
        write_log(worker, "+build", "clean build", results);
    if (!restore(worker))
        return false;
    if (results->build_error && results->ending.kind != END_CANCELLED) {
        g_autofree char *error = harness_localise(worker->harness, results->build_error);
        g_autofree char *cause = g_strconcat("the clean code does not build: ", error, NULL);
        g_autofree char *output = harness_localise(worker->harness, results->output);
        attempt_void_with_output(worker->attempt, cause, output);
    }
    return worker->harness->is_prepared;
}

/* Where one process loads all units and that takes long, only those that execute a target. */
static Selection *select_ready_units(const Attempt *attempt)
{
    const Coverage *coverage = attempt_coverage(attempt);
    const Baseline *traced = coverage ? coverage->baseline : NULL;
    if (!coverage || !coverage->shares_process ||
        (attempt->tracing.whole &&
         traced->results->ending.seconds - traced->test_seconds < BRIEF_START_UP))
        return suite_selection(attempt->round->plan->suite);
    g_auto(Choice) choice = choice_new(coverage);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Trial, trial, attempt->round->mutants) {
        const Site *site = attempt_site(attempt, trial->mutant);
        if (!site)
            return suite_selection(attempt->round->plan->suite);
        if (!g_hash_table_add(seen, (Source *)trial->mutant->source))
            continue;
        choice_add_file(&choice, site);
        choice_add_loader(&choice, site);
    }
    choice.chosen[0] |= !choice_count(&choice);
    return choice_units(&choice, NULL);
}

bool worker_await_shortcut(Worker *worker)
{
    Harness *harness = worker->harness;
    if (harness->shortcut_state)
        return true;
    g_autoptr(Selection) selection = select_ready_units(worker->attempt);
    g_autoptr(GError) error = NULL;
    Limits limits = worker_limits(worker, true);
    if (harness_await_shortcut(harness, selection, &limits, &error))
        return true;
    g_autofree char *why = harness_localise(harness, error->message);
    if (!attempt_is_over(worker->attempt))
        attempt_end(worker->attempt, OUTCOME_GO_COLD, "%s", why);
    return false;
}

void worker_rejoin(Worker *worker)
{
    lock_release_alone(&worker->attempt->machine, worker);
}

/* A runner that stays alive must have loaded each target as it is now, or not at all. */
static void check_loaded(const Round *round, const GPtrArray *plants, Results *results)
{
    GHashTableIter each;
    void *path;
    void *digest;
    for (g_hash_table_iter_init(&each, results->loaded);
         g_hash_table_iter_next(&each, &path, &digest);) {
        const Source *source = g_hash_table_lookup(round->plan->sources->by_path, path);
        GBytes *planted = plants_find(plants, source);
        if (!source ||
            !g_str_equal(digest, (planted ? digest_of_bytes(planted) : source->digest).hex))
            results->stale = true;
    }
}

static Results *await_planted(Worker *worker, const Run *run)
{
    g_autoptr(GPtrArray) plants = run->edits ? plants_new(run->edits) : g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    if (!workspace_plant(worker->harness->workspace, plants, &error))
        return attempt_end(worker->attempt, OUTCOME_VOID, "%s", error->message), NULL;
    g_autoptr(Results) results = harness_await_run(worker->harness, &run->options);
    write_log(worker, run->log, run->heading, results);
    if (!restore(worker) || results->ending.kind == END_CANCELLED || loop_interruption())
        return NULL;
    check_loaded(worker->attempt->round, plants, results);
    return g_steal_pointer(&results);
}

Results *worker_await_run(Worker *worker, const Run *run)
{
    Lock *machine = &worker->attempt->machine;
    const Cancel *cancel = run->options.limits.cancel;
    if ((run->options.shortcut && !worker_await_shortcut(worker)) ||
        (run->alone && !lock_await_alone(machine, worker, cancel)) ||
        !lock_await_shared(machine, worker, cancel))
        return NULL;
    Results *results = await_planted(worker, run);
    lock_release_shared(machine);
    return results;
}
