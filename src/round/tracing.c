#include "round/tracing.h"

#include "round/likely.h"
#include "round/resume.h"
#include "round/run.h"
#include "round/schedule.h"
#include "runner/prober.h"

enum {
    /* A shortcut runs one unit after another, where a cold run would use every core. */
    MOST_JOBS_FOR_SHORTCUT = 3,
    /* So few more units are traced just to complete the record. */
    BRIEF_UNITS = 8,
};
static const double BRIEF_SECONDS = 1;

static bool shares_process(const Attempt *attempt)
{
    return attempt->round->plan->suite->runner->shares_process;
}

static void adopt(Attempt *attempt, const Coverage **slot, const Coverage *coverage)
{
    *slot = coverage;
    attempt->shortcut_pace = (Pace){0};
    pace_note(&attempt->shortcut_pace, attempt_coverage(attempt)->baseline->results->ending);
    tracing_review(attempt);
}

static void await_probes(Worker *worker, GError **error)
{
    Round *round = worker->attempt->round;
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    FOR_EACH (const Trial, trial, round->mutants)
        g_ptr_array_add(mutants, (Mutant *)trial->mutant);
    FOR_EACH (const Trial, trial, round->controls)
        g_ptr_array_add(mutants, (Mutant *)trial->mutant);
    Limits limits = worker_limits(worker, false);
    round->traces.probes = harness_await_probes(worker->harness, mutants, &limits, error);
}

bool tracing_await_placed(Worker *worker)
{
    Attempt *attempt = worker->attempt;
    const Traces *traces = &attempt->round->traces;
    g_autoptr(GError) error = NULL;
    if (!traces->probes)
        await_probes(worker, &error);
    if (attempt_is_over(attempt))
        return false;
    if (error)
        attempt_end(attempt, OUTCOME_GO_UNTRACED, "%s", error->message);
    else if (traces->lasting)
        adopt(attempt, &attempt->tracing.whole, traces->lasting);
    attempt->tracing.whole_begun |= traces->lasting != NULL;
    return !error;
}

/* NULL if the attempt is over. */
static Results *await_traced_run(Worker *worker, Selection *selection, bool shortcut, bool alone)
{
    const Round *round = worker->attempt->round;
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_auto(Probing) probing = probing_new(round->traces.probes, worker->harness->hits_path, none);
    probing_add_traced(&probing);
    selection->watch = WATCH_TRACED;
    Run run = {
        .edits = probing.edits,
        .options = {.selection = selection,
                    .limits = worker_limits(worker, true),
                    .shortcut = shortcut},
        .alone = alone,
        .log = "+trace",
        .heading = shortcut ? "traced, shortcut" : "traced, cold",
    };
    Results *results = worker_await_run(worker, &run);
    worker_rejoin(worker);
    return results;
}

/* Takes over the results. */
static const Coverage *accept(Attempt *attempt, Results *results, GError **error)
{
    Coverage *coverage = coverage_of_run(results, shares_process(attempt), error);
    if (coverage)
        g_ptr_array_add(attempt->round->traces.coverages, coverage);
    return coverage;
}

/* A process that serves all units is no quicker for having started before. */
static bool takes_shortcut(const Attempt *attempt)
{
    return attempt->method.shortcut && !shares_process(attempt) &&
           attempt->method.jobs <= MOST_JOBS_FOR_SHORTCUT;
}

static void add_changed_tests(const GateRecord *gate, Selection *likely)
{
    FOR_EACH (const Omission, omission, gate->omissions)
        if (omission->standing == STANDING_AUXILIARY)
            FOR_EACH (char, path, omission->files)
                selection_add_unit(likely, path);
}

/* NULL unless they are some, and less than half of all. */
static Selection *put_in_order(const GPtrArray *files, const Selection *likely)
{
    g_autoptr(Selection) in_order = selection_new();
    FOR_EACH (char, file, files)
        if (selection_has_unit(likely, file))
            selection_add_unit(in_order, file);
    unsigned count = in_order->units->len;
    return count && 2 * count < files->len ? g_steal_pointer(&in_order) : NULL;
}

static Selection *find_likeliest(const Round *round)
{
    const Suite *suite = round->plan->suite;
    g_autoptr(GPtrArray) files = likely_test_files(suite);
    g_autoptr(Selection) likely = selection_new();
    FOR_EACH (char, target, suite->targets)
        likely_add_namesakes(files, target, likely);
    hints_add_earlier(round->hints, likely);
    if (round->context->record->gate)
        add_changed_tests(round->context->record->gate, likely);
    g_autoptr(Selection) without_importers = put_in_order(files, likely);
    likely_add_importers(suite, files, suite->targets, likely);
    Selection *with_importers = put_in_order(files, likely);
    return with_importers ? with_importers : g_steal_pointer(&without_importers);
}

void tracing_await_likeliest(Worker *worker)
{
    Attempt *attempt = worker->attempt;
    Tracing *tracing = &attempt->tracing;
    g_autoptr(Selection) likely = find_likeliest(attempt->round);
    Results *results =
        likely ? await_traced_run(worker, likely, takes_shortcut(attempt), false) : NULL;
    const Coverage *coverage = results ? accept(attempt, results, NULL) : NULL;
    tracing->wants_whole |= !coverage;
    if (coverage)
        adopt(attempt, &tracing->partial, coverage);
}

/* A cold run is made again alone, since it may have failed by chance, or met the baseline's. */
static const Coverage *await_whole_run(Worker *worker, bool shortcut, bool alone)
{
    Attempt *attempt = worker->attempt;
    g_autoptr(Selection) all = suite_selection(worker->harness->suite);
    Results *results = await_traced_run(worker, all, shortcut, alone);
    if (!results)
        return NULL;
    Ending ending = results->ending;
    bool is_final = alone || ending_was_forced(ending) || results->trace.obstacle;
    g_autoptr(GError) error = NULL;
    const Coverage *coverage = accept(attempt, results, &error);
    if (!shortcut)
        attempt->round->traces.lasting = coverage;
    if (!coverage && shortcut && ending.kind == END_TIMEOUT)
        attempt_end(attempt, OUTCOME_GO_COLD, "it had not run the tests after %.0f s",
                    ending.seconds);
    else if (!coverage && (shortcut || !is_final))
        return await_whole_run(worker, false, !shortcut);
    else if (!coverage)
        attempt_end(attempt, OUTCOME_GO_UNTRACED, "%s", error->message);
    return coverage;
}

void tracing_await_whole(Worker *worker)
{
    Attempt *attempt = worker->attempt;
    Tracing *tracing = &attempt->tracing;
    if (!tracing->wants_whole || tracing->whole_begun || attempt_is_over(attempt))
        return;
    tracing->whole_begun = true;
    const Coverage *coverage = await_whole_run(worker, takes_shortcut(attempt), false);
    if (coverage)
        adopt(attempt, &tracing->whole, coverage);
}

static bool is_borne_out(const Attempt *attempt, const Trial *trial)
{
    const Site *site = attempt_site(attempt, trial->mutant);
    const TestName *killer = trial->entry->killed_by;
    return site &&
           coverage_executes(attempt_coverage(attempt), site,
                             &(Test){.unit = intern(killer->file),
                                     .project = intern(killer->project ? killer->project : ""),
                                     .name = killer->name});
}

static void review_early_kills(Attempt *attempt)
{
    Tracing *tracing = &attempt->tracing;
    /* Where earlier tests can leave state, only the whole can bear out a kill. */
    if (tracing->partial && !tracing->whole && shares_process(attempt))
        return;
    g_autoptr(GList) trials = g_hash_table_get_keys(tracing->early);
    for (const GList *each = trials; each; each = each->next) {
        g_hash_table_remove(tracing->early, each->data);
        if (is_borne_out(attempt, each->data))
            resume_note(attempt, each->data);
        else
            attempt_withdraw(attempt, each->data);
    }
}

void tracing_review(Attempt *attempt)
{
    Tracing *tracing = &attempt->tracing;
    const Round *round = attempt->round;
    if (!round->baseline)
        return;
    if (tracing->whole && !baseline_equal(round->baseline, tracing->whole->baseline)) {
        bool is_cold = tracing->whole == round->traces.lasting;
        attempt_end(attempt, is_cold ? OUTCOME_GO_UNTRACED : OUTCOME_GO_COLD,
                    is_cold ? "the traced run did not have the baseline's tests"
                            : "it does not run the same tests as a cold run");
        return;
    }
    if (tracing->partial && !baseline_has_part(round->baseline, tracing->partial->baseline)) {
        tracing->partial = NULL;
        tracing->wants_whole = true;
    }
    review_early_kills(attempt);
}

static bool is_rest_brief(const Baseline *baseline, const Baseline *traced)
{
    double seconds = baseline->test_seconds;
    FOR_EACH (const Test, test, traced->passed)
        seconds -= results_find(baseline->results, test)->seconds;
    return baseline->units->len - traced->units->len <= BRIEF_UNITS && seconds < BRIEF_SECONDS;
}

static void await_whole(void *worker, G_GNUC_UNUSED void *item)
{
    tracing_await_whole(worker);
}

void tracing_complete(Attempt *attempt)
{
    Tracing *tracing = &attempt->tracing;
    const Round *round = attempt->round;
    if (!attempt->method.traces || attempt_is_over(attempt))
        return;
    tracing_review(attempt);
    tracing->wants_whole |= attempt->progress.judged < round->mutants->len || !tracing->partial ||
                            is_rest_brief(round->baseline, tracing->partial->baseline);
    if (tracing->wants_whole && !tracing->whole)
        attempt_tell(attempt, "tracing which tests execute each mutant");
    schedule_everyone(attempt->workers, await_whole, NULL);
}
