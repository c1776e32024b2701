#include "round/opening.h"

#include "round/controls.h"
#include "round/mutants.h"
#include "round/resume.h"
#include "round/run.h"
#include "runner/shortcut.h"

typedef struct {
    Queue mutants;
    bool provisional_begun;
    /* It opens when there is a baseline of either kind. */
    Latch can_judge;
    /* It opens when every worker has run its controls. */
    Latch controlled;
    /* The others had taken every mutant before the baseline ended. */
    bool first_worker_leaves;
} Opening;

static Results *await_clean_run(Worker *worker, bool shortcut, bool alone)
{
    Attempt *attempt = worker->attempt;
    g_autoptr(Selection) selection = suite_selection(worker->harness->suite);
    Limits limits = worker_limits(worker, shortcut);
    /* The baseline is worth finishing even if there is to be another attempt. */
    if (!shortcut)
        limits.cancel = &attempt->round->cancel;
    Run run = {.options = {.selection = selection, .limits = limits, .shortcut = shortcut},
               .alone = alone,
               .log = "+baseline",
               .heading = shortcut ? "clean, shortcut" : "baseline"};
    Results *results = worker_await_run(worker, &run);
    worker_rejoin(worker);
    if (results && !ending_was_forced(results->ending))
        pace_note(shortcut ? &attempt->shortcut_pace : &attempt->round->cold_pace, results->ending);
    return results;
}

/* Takes over the results. */
static Baseline *accept(const Suite *suite, Results *results, GError **error)
{
    g_autoptr(GPtrArray) none = strings_new();
    bool listed = !suite->search_folder && suite->runner->units != UNITS_ARE_OPAQUE;
    return baseline_new(results, listed ? suite->units : none, error);
}

static bool adopt_test_files(const Round *round, const Harness *harness, GError **error)
{
    FOR_EACH (char, path, harness->test_sources)
        if (!plan_add_file(round->plan, path, error))
            return false;
    if (harness->suite->runner->units == UNITS_ARE_FILES)
        FOR_EACH (char, unit, round->baseline->units)
            if (!plan_add_file(round->plan, unit, error))
                return false;
    return true;
}

static bool check_killers(const Round *round, GError **error)
{
    g_autoptr(Problems) problems = problems_new(round->plan->name);
    const Test *sample = round->baseline->passed->pdata[0];
    FOR_EACH (const Trial, trial, round->mutants) {
        const char *killer = trial->mutant->killer;
        if (killer && !baseline_named(round->baseline, killer))
            problem(problems, trial->mutant->killer_place,
                    "no passing test is named `%s`; give its full name, as in `%s`", killer,
                    sample->name);
    }
    g_autofree char *text = problems_text(problems);
    return !*text || fail(error, "%s", g_strchomp(text));
}

static void compare_baselines(Attempt *attempt)
{
    const Baseline *baseline = attempt->round->baseline;
    if (baseline && attempt->provisional && !baseline_equal(baseline, attempt->provisional))
        attempt_end(attempt, OUTCOME_GO_COLD, "it does not run the same tests as a cold run");
}

/* Sets the round's baseline, or `error` and the runner's `output`, unless the run is cancelled. */
static void await_baseline_run(Worker *worker, bool alone, GError **error, char **output)
{
    Round *round = worker->attempt->round;
    Results *results = await_clean_run(worker, false, alone);
    if (!results)
        return;
    *output = harness_localise(worker->harness, results->output);
    round->baseline = accept(round->plan->suite, results, error);
}

static void await_baseline(Worker *worker, const Opening *opening)
{
    Attempt *attempt = worker->attempt;
    Round *round = attempt->round;
    g_autoptr(GError) error = NULL;
    g_autofree char *output = NULL;
    await_baseline_run(worker, false, &error, &output);
    if (error && opening->provisional_begun && round->cold_pace.most_seconds) {
        /* The other worker's run may have disturbed it. */
        g_autofree char *detail = g_strdup(error->message);
        doubts_raise(attempt->doubts, &(Reading){.kind = READ_CRASH, .detail = detail},
                     DOUBT_WITHOUT_MUTANT, "in the first baseline");
        g_clear_error(&error);
        g_clear_pointer(&output, g_free);
        await_baseline_run(worker, true, &error, &output);
    }
    if (error) {
        g_prefix_error(&error, "the baseline is not green: ");
        attempt_void_with_output(attempt, error->message, output);
    } else if (round->baseline && (!adopt_test_files(round, worker->harness, &error) ||
                                   !check_killers(round, &error))) {
        attempt_end(attempt, OUTCOME_VOID, "%s", error->message);
    } else if (round->baseline) {
        round->shortcut_ceiling = pace_shortcut_ceiling(&round->cold_pace, round->baseline);
        latch_count_down(&round->has_baseline);
        compare_baselines(attempt);
        resume_begin(attempt);
    }
}

static void await_provisional(Worker *worker, Opening *opening)
{
    Attempt *attempt = worker->attempt;
    const Suite *suite = worker->harness->suite;
    if (!suite->runner->shortcut->reuses_process || attempt->round->settings.resume ||
        attempt_baseline(attempt) || opening->provisional_begun)
        return;
    opening->provisional_begun = true;
    Results *results = await_clean_run(worker, true, false);
    if (results && results->ending.kind == END_TIMEOUT)
        attempt_end(attempt, OUTCOME_GO_COLD, "it had not run the tests after %.0f s",
                    results->ending.seconds);
    /* If it fails, the controls will find out whether the shortcut is the cause. */
    g_autoptr(Baseline) provisional = results ? accept(suite, results, NULL) : NULL;
    if (!attempt->round->baseline)
        attempt->provisional = g_steal_pointer(&provisional);
}

static void note_baseline(const Attempt *attempt, Opening *opening)
{
    if (attempt_baseline(attempt))
        latch_count_down(&opening->can_judge);
}

/* Returns once there is a baseline to judge by, or false if this worker has nothing to do. */
static bool await_ready(Worker *worker, Opening *opening)
{
    Attempt *attempt = worker->attempt;
    if (!worker_await_prepared(worker))
        return false;
    if (worker->number == 0 && !attempt->round->baseline) {
        await_baseline(worker, opening);
        opening->first_worker_leaves = queue_is_empty(&opening->mutants) &&
                                       !doubts_need_examining(attempt->doubts) &&
                                       controls_spare_first_worker(attempt);
    }
    note_baseline(attempt, opening);
    if (worker->number == 0 && opening->first_worker_leaves)
        return false;
    if (attempt->method.shortcut && !attempt_is_over(attempt) && worker_await_shortcut(worker))
        await_provisional(worker, opening);
    note_baseline(attempt, opening);
    return latch_await(&opening->can_judge, &attempt->cancel);
}

static void await_opening(void *data, void *item)
{
    Worker *worker = data;
    Opening *opening = item;
    bool ready = await_ready(worker, opening);
    if (ready)
        controls_await_share(worker);
    latch_count_down(&opening->controlled);
    if (!ready)
        return;
    if (!worker->attempt->provisional)
        latch_await(&opening->controlled, &worker->attempt->cancel);
    mutants_await_judged(worker, &opening->mutants);
}

void opening_run(Attempt *attempt)
{
    Opening opening = {.mutants = {attempt->round->mutants, &attempt->cancel, 0},
                       .can_judge = {1},
                       .controlled = {attempt->method.jobs}};
    attempt_tell(attempt, "running the baseline and the controls");
    schedule_everyone(attempt->workers, await_opening, &opening);
    if (opening.first_worker_leaves)
        g_ptr_array_remove_index(attempt->workers, 0);
}
