#include "round/round.h"

#include "base/text.h"
#include "language/paths.h"
#include "process/loop.h"
#include "round/blind.h"
#include "round/controls.h"
#include "round/executors.h"
#include "round/mutants.h"
#include "round/opening.h"
#include "round/reach.h"
#include "round/resume.h"
#include "round/survivors.h"
#include "round/syntax.h"

static void run_phases(Attempt *attempt)
{
    opening_run(attempt);
    do {
        do
            mutants_judge_rest(attempt);
        while (survivors_settle(attempt));
        syntax_check(attempt);
        reach_prove(attempt);
        if (attempt->round->context->record->gate)
            blind_control_run(attempt);
        controls_run_again(attempt);
    } while (mutants_reconsider(attempt));
    g_autoptr(GError) error = NULL;
    if (!attempt_is_over(attempt) && !pool_check(attempt->round->pool, &error))
        attempt_end(attempt, OUTCOME_VOID, "%s", error->message);
}

/* `whys` has for each Outcome the reason for which an earlier attempt ended so, or NULL. */
static void add_notes(const Attempt *attempt, char *const *whys)
{
    const char *why_cold = whys[OUTCOME_GO_COLD];
    const char *why_alone = whys[OUTCOME_GO_ALONE];
    const char *why_untraced = whys[OUTCOME_GO_UNTRACED];
    const Round *round = attempt->round;
    GPtrArray *notes = round->context->record->notes;
    unsigned resumed = attempt->progress.resumed;
    if (why_cold && !attempt->method.shortcut)
        strings_add_printf(notes, "The round ran cold, without its shortcut: %s.", why_cold);
    if (why_untraced)
        strings_add_printf(
            notes, "All tests judged each mutant, since it is not known which execute it: %s.",
            why_untraced);
    if (why_alone)
        strings_add_printf(notes,
                           "Every mutant was judged by one worker, since %s, and on clean code it "
                           "fails only while several workers run. Look for a fixed port or path.",
                           why_alone);
    FOR_EACH (const Incident, incident, attempt->doubts->incidents)
        strings_add_printf(notes, "By chance, %s. Verdicts that rest on it took more runs.",
                           incident->story);
    if (resumed)
        strings_add_printf(notes, "Resumed: %u verdict%s came from the interrupted round.", resumed,
                           plural(resumed));
    else if (round->settings.resume)
        strings_add_once(notes, "Nothing was resumed: no interrupted round on this same tree, and "
                                "in this same environment, has a verdict.");
    FOR_EACH (char, unit, round->baseline->left_out)
        strings_add_printf(notes, "%s has no passing test, and was left out.", unit);
}

static void conclude(Attempt *attempt, char *const *whys)
{
    Round *round = attempt->round;
    Record *record = round->context->record;
    record->jobs = MAX(record->jobs, attempt->method.jobs);
    if (attempt->outcome == OUTCOME_VOID)
        record->problem = g_steal_pointer(&attempt->why);
    if (!round->baseline || attempt_is_over(attempt))
        return;
    add_notes(attempt, whys);
    executors_write(attempt);
    const Coverage *coverage = attempt_coverage(attempt);
    round->traces.units = coverage ? coverage->baseline->units->len : 0;
}

static void run_attempts(Round *round)
{
    const Runner *runner = round->plan->suite->runner;
    const Settings *settings = &round->settings;
    const Method first = {settings->jobs, runner->shortcut && !settings->cold,
                          runner->traces && !settings->cold};
    char *whys[OUTCOME_VOID] = {0};
    for (Method method = first;;) {
        g_autoptr(Attempt) attempt = attempt_new(round, method);
        run_phases(attempt);
        if (attempt->outcome && attempt->outcome != OUTCOME_VOID)
            resume_forget(attempt);
        if (!attempt->outcome || cancel_is_set(&round->cancel)) {
            conclude(attempt, whys);
            break;
        }
        g_free(whys[attempt->outcome]);
        whys[attempt->outcome] = g_steal_pointer(&attempt->why);
        method = method_after(first, method, attempt->outcome);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(whys); i++)
        g_free(whys[i]);
}

static void write_suite(const Round *round)
{
    const Suite *suite = round->plan->suite;
    const Baseline *baseline = round->baseline;
    Record *record = round->context->record;
    SuiteRecord *written = suite_record_new();
    written->runner = g_strdup(suite->runner->name);
    written->version = g_strdup(baseline && baseline->results->version ? baseline->results->version
                                                                       : suite->version);
    written->root = g_strdup(*suite->root ? suite->root : ".");
    strings_extend(written->tests, strings_vector(baseline && suite->search_folder ? baseline->units
                                                                                   : suite->units));
    if (baseline) {
        written->traced = round->traces.units;
        written->baseline_seconds = baseline->results->ending.seconds;
        FOR_EACH (const Test, test, baseline->passed)
            g_ptr_array_add(written->baseline, test_name_of(test));
    }
    g_ptr_array_add(record->suites, written);
    plan_list_files(round->plan, record);
    g_free(record->isolation);
    record->isolation = g_strdup(isolation_names[round->settings.isolation]);
}

/* No watch covers the time that the earlier packages of a gate took. */
static bool check_unedited(const Round *round, GError **error)
{
    const Context *context = round->context;
    if (!context->record->suites->len || !context->repo)
        return true;
    g_autoptr(GHashTable) now = repo_edits(context->repo, error);
    g_autoptr(GPtrArray) changed = now ? repo_edits_between(context->edits, now) : NULL;
    if (changed)
        FOR_EACH (char, path, changed)
            if (path_is_code(path) || path_is_test(path))
                return fail(error, "%s changed in the checkout during the round; run it again",
                            path);
    return changed != NULL;
}

/* In place, the last build was of a mutant or a control, and the user's tools would find it. */
static void await_rebuild(void *data)
{
    Harness *harness = data;
    harness->build_limits.cancel = NULL;
    results_free(harness_await_prepare(harness));
}

void round_run(const Assignment *assignment, const Settings *settings, const Context *context)
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new();
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    FOR_EACH (Trial, trial, assignment->trials)
        g_ptr_array_add(trial->mutant->control ? controls : mutants, trial);
    GPtrArray *earlier =
        settings->cold ? NULL : store_earlier_verdicts(context->store, context->record);
    g_autoptr(GHashTable) parsed = g_hash_table_new(NULL, NULL);
    Round round = {.plan = assignment->plan,
                   .context = context,
                   .settings = *settings,
                   .controls = controls,
                   .mutants = mutants,
                   .hints = hints_new(earlier),
                   .traces.coverages =
                       g_ptr_array_new_with_free_func((GDestroyNotify)coverage_free),
                   .parsed = parsed,
                   .has_baseline = {1},
                   .shortcut_ceiling = G_MAXDOUBLE};
    g_clear_pointer(&earlier, g_ptr_array_unref);

    g_autoptr(GError) error = NULL;
    settings->observe("setting up", 0, mutants->len);
    if (check_unedited(&round, &error) && suite_survey(round.plan->suite, &error))
        round.pool = pool_open(round.plan, mutants->len, &round.settings, &round.cancel,
                               context->record->notes, &error);
    if (round.pool)
        run_attempts(&round);
    else if (!loop_interruption())
        context->record->problem = g_strdup(error->message);
    if (round.pool && settings->isolation == ISOLATION_IN_PLACE && round.plan->spec->run.build) {
        loop_spawn(await_rebuild, round.pool->harnesses->pdata[0]);
        loop_run();
    }
    write_suite(&round);
    g_clear_pointer(&round.pool, pool_free);
    hints_free(round.hints);
    g_ptr_array_unref(round.traces.coverages);
    g_clear_pointer(&round.traces.probes, probes_free);
    g_clear_pointer(&round.baseline, baseline_free);
}
