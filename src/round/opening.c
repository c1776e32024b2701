#include "round/opening.h"

#include "round/controls.h"
#include "round/environment.h"
#include "round/mutants.h"
#include "round/resume.h"
#include "round/tracing.h"

typedef struct {
    Queue mutants;
    bool placing_begun;
    Latch placed;
    bool likeliest_begun;
    /* It opens when there is a run of clean code to judge by. */
    Latch can_judge;
    /* It opens when every worker has run its controls. */
    Latch controlled;
    /* The others had taken every mutant before the baseline ended. */
    bool first_worker_leaves;
} Opening;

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

/* Sets the round's baseline, or `error` and the runner's `output`, unless the run is cancelled. */
static void await_baseline_run(Worker *worker, bool alone, GError **error, char **output)
{
    Round *round = worker->attempt->round;
    const Suite *suite = round->plan->suite;
    g_autoptr(Selection) selection = suite_selection(suite);
    Limits limits = worker_limits(worker, false);
    /* It is worth finishing even if there is to be another attempt. */
    limits.cancel = &round->cancel;
    Run run = {.options = {.selection = selection, .limits = limits},
               .alone = alone,
               .log = "+baseline",
               .heading = "baseline"};
    Results *results = worker_await_run(worker, &run);
    worker_rejoin(worker);
    if (!results)
        return;
    if (!ending_was_forced(results->ending))
        pace_note(&round->cold_pace, results->ending);
    *output = harness_localise(worker->harness, results->output);
    g_autoptr(GPtrArray) none = strings_new();
    bool listed = !suite->search_folder && suite->runner->units != UNITS_ARE_OPAQUE;
    round->baseline = baseline_new(results, listed ? suite->units : none, error);
}

static void await_baseline(Worker *worker, const Opening *opening)
{
    Attempt *attempt = worker->attempt;
    Round *round = attempt->round;
    g_autoptr(GError) error = NULL;
    g_autofree char *output = NULL;
    await_baseline_run(worker, false, &error, &output);
    if (error && opening->placing_begun && round->cold_pace.most_seconds) {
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
        round->environment = environment_digest(round);
        tracing_review(attempt);
        resume_begin(attempt);
    }
}

/* The first worker to come places the probes. It traces all tests if that is sure to be needed, and
 * then the second traces the likeliest. */
static void await_tracing(Worker *worker, Opening *opening)
{
    Attempt *attempt = worker->attempt;
    if (!opening->placing_begun) {
        opening->placing_begun = true;
        attempt->tracing.wants_whole = worker->harness->suite->runner->shares_process ||
                                       controls_need_whole_trace(attempt->round);
        if (tracing_await_placed(worker))
            latch_count_down(&opening->placed);
    }
    if (!latch_await(&opening->placed, &attempt->cancel))
        return;
    tracing_await_whole(worker);
    /* Once the baseline has ended, a trace that began beside it is about to. */
    bool is_late = attempt->tracing.whole_begun && attempt->round->baseline;
    if (!opening->likeliest_begun && !attempt->tracing.whole && !is_late) {
        opening->likeliest_begun = true;
        tracing_await_likeliest(worker);
        if (!attempt_coverage(attempt))
            tracing_await_whole(worker);
    }
}

static bool has_work_left(const Attempt *attempt, const Opening *opening)
{
    return !queue_is_empty(&opening->mutants) || doubts_need_examining(attempt->doubts) ||
           attempt->tracing.wants_whole != (attempt->tracing.whole != NULL) ||
           g_hash_table_size(attempt->tracing.unfinished) ||
           attempt->progress.judged + attempt->method.jobs <= attempt->round->mutants->len;
}

/* Returns once there is a run to judge by, or false if this worker has nothing to do. */
static bool await_ready(Worker *worker, Opening *opening)
{
    Attempt *attempt = worker->attempt;
    const Round *round = attempt->round;
    if (!worker_await_prepared(worker))
        return false;
    if (worker->number == 0 && !round->baseline) {
        await_baseline(worker, opening);
        opening->first_worker_leaves =
            !has_work_left(attempt, opening) && controls_spare_first_worker(attempt);
        if (opening->first_worker_leaves)
            return false;
    }
    if (attempt->method.traces && !attempt_is_over(attempt))
        await_tracing(worker, opening);
    if (attempt->method.traces ? attempt_coverage(attempt) != NULL : round->baseline != NULL)
        latch_count_down(&opening->can_judge);
    /* A shortcut that serves all units at once is opened when it is known which are needed. */
    bool opens_early = !attempt->method.traces || !worker->harness->suite->runner->shares_process;
    if (attempt->method.shortcut && opens_early && !attempt_is_over(attempt))
        worker_await_shortcut(worker);
    return latch_await(&opening->can_judge, &attempt->cancel) &&
           (!round->settings.resume || latch_await(&round->has_baseline, &attempt->cancel));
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
    if (!worker->attempt->method.traces)
        latch_await(&opening->controlled, &worker->attempt->cancel);
    mutants_await_judged(worker, &opening->mutants);
}

void opening_run(Attempt *attempt)
{
    Opening opening = {.mutants = {attempt->round->mutants, &attempt->cancel, 0},
                       .placed = {1},
                       .can_judge = {1},
                       .controlled = {attempt->method.jobs}};
    attempt_tell(attempt, "running the baseline and the controls");
    schedule_everyone(attempt->workers, await_opening, &opening);
    if (opening.first_worker_leaves)
        g_ptr_array_remove_index(attempt->workers, 0);
}
