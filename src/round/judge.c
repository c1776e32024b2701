#include "round/state.h"

#include "process/loop.h"

/* A mutant's limits are a floor and a multiple of what clean code takes. The floor of waiting
 * lies above the runners' own limit for one test, which is a failure that they can pin down. A
 * loop that spins is told by its processor time, which a busy machine does not stretch. */
static const double WAITING_FLOOR = 7;
static const double SPINNING_FLOOR = 1;
static const double MULTIPLE = 3;

typedef struct {
    Worker *worker;
    const Mutant *mutant;
    const Baseline *baseline;
    Selection *order;
} Case;

void judgement_clear(Judgement *judgement)
{
    g_clear_pointer(&judgement->readings, g_ptr_array_unref);
}

static Limits limits_for(const Case *at_hand, const Selection *selection, bool quick)
{
    Round *round = at_hand->worker->round;
    Limits limits = {round->settings.timeout, G_MAXDOUBLE, round->settings.memory,
                     &round->cancelled};
    Pace pace = quick ? round->quick_pace : round->cold_pace;
    if (at_hand->mutant->control || !pace.most_seconds)
        return limits;
    double skipped = selection->tests ? at_hand->baseline->test_seconds : 0;
    if (selection->tests)
        FOR_EACH (const Test, test, selection->tests)
            skipped -= test->seconds;
    double share = 1 - skipped / MAX(at_hand->baseline->test_seconds, pace.least_seconds);
    limits.seconds =
        MIN(limits.seconds, WAITING_FLOOR + pace.most_seconds * (1 + MULTIPLE * share));
    limits.cpu_seconds =
        SPINNING_FLOOR + pace.most_cpu_seconds + pace.least_cpu_seconds * MULTIPLE * share;
    /* A shortcut may have to load the code anew, as a plain run does. */
    limits.cpu_seconds = MAX(limits.cpu_seconds, round->cold_pace.most_cpu_seconds);
    return limits;
}

/* A name cannot tell twins apart, so they run together. */
static void select_with_twins(Selection *selection, const Baseline *baseline, const Test *test)
{
    Test like = *test;
    for (like.ordinal = 0; like.ordinal < test->twins; like.ordinal++) {
        const Test *twin = results_find(baseline->results, &like);
        if (twin->status == TEST_PASSED)
            selection_add_test(selection, twin);
    }
}

static Selection *select_for(const Case *at_hand, Request request)
{
    Selection *selection = selection_new();
    selection->bail = request.bail;
    const Reading *basis = request.basis;
    if (request.scope == SCOPE_REST) {
        FOR_EACH (const Test, test, basis->rest)
            selection_add_test(selection, test);
    } else if (request.scope == SCOPE_FAILURE && basis->test) {
        select_with_twins(selection, at_hand->baseline, basis->test);
    } else if (request.scope == SCOPE_FAILURE && basis->unit) {
        selection_add_unit(selection, basis->unit);
    } else {
        bool any_order = request.quick && !at_hand->worker->site->suite->runner->shares_process;
        g_autoptr(Selection) listed = opening_selection(at_hand->worker->round);
        if (!any_order)
            FOR_EACH (char, unit, listed->units)
                if (strings_have(at_hand->baseline->units, unit))
                    selection_add_unit(selection, unit);
        FOR_EACH (char, unit, any_order ? at_hand->order->units : at_hand->baseline->units)
            selection_add_unit(selection, unit);
    }
    return selection;
}

static void wait_for_retry(const Round *round)
{
    double until = loop_now() + round->settings.retry_wait;
    round->settings.observe("no test begins, so waiting to retry", round->judged,
                            round->mutants->len);
    while (loop_now() < until && !round_is_over(round))
        loop_wait(NULL, 0, until - loop_now());
}

static char *describe(Request request)
{
    static const char *const scopes[] = {[SCOPE_ALL] = "all tests",
                                         [SCOPE_FAILURE] = "failed test",
                                         [SCOPE_REST] = "remaining tests"};
    return g_strdup_printf("%s, %s, %s", request.clean ? "clean" : "mutant", scopes[request.scope],
                           request.quick   ? "shortcut"
                           : request.alone ? "plain and alone"
                                           : "plain");
}

static unsigned count_passed(const Results *results)
{
    unsigned count = 0;
    FOR_EACH (const Test, test, results->tests)
        count += test->status == TEST_PASSED;
    return count;
}

static bool make_run(const Case *at_hand, Request request, Entry *entry, Judgement *judgement)
{
    Worker *worker = at_hand->worker;
    Round *round = worker->round;
    const Mutant *mutant = at_hand->mutant;
    if (request.wait)
        wait_for_retry(round);
    /* A plain run has no time limit until one of clean code has ended. */
    while (!request.quick && !mutant->control && !round->cold_pace.most_seconds &&
           !round_is_over(round))
        loop_await_news();
    g_autoptr(Selection) selection = select_for(at_hand, request);
    g_autofree char *heading = describe(request);
    Run run = {
        .mutant = request.clean ? NULL : mutant,
        .order = {selection, limits_for(at_hand, selection, request.quick), request.quick,
                  request.kept, request.clean},
        .alone = request.alone,
        .log = mutant->id,
        .heading = heading,
    };
    g_autoptr(Results) results = worker_run(worker, &run);
    if (!results)
        return false;
    const Reading *basis = request.scope == SCOPE_REST ? NULL : request.basis;
    Question question = {at_hand->baseline, selection, basis ? basis->test : NULL, mutant->killer,
                         basis ? basis->unit : NULL};
    Reading *reading = reading_new(&question, results);
    reading->trusted =
        !request.quick || !worker->site->suite->runner->server ||
        (!results->shared_state && g_hash_table_contains(results->loaded, mutant->file));
    if (mutant->control && reading->kind == READ_PASSED && request.scope == SCOPE_ALL)
        pace_note(request.quick ? &round->quick_pace : &round->cold_pace, results->ending);
    if (!judgement->readings->len)
        judgement->faithful = request.quick && reading->kind == READ_PASSED &&
                              count_passed(results) == at_hand->baseline->passed->len;
    round->refusing = round->refusing && !reading->began;
    g_ptr_array_add(judgement->readings, reading);
    strings_add_printf(entry->runs, "%s: %s", heading, reading_names[reading->kind]);
    return true;
}

static char *explain(const Case *at_hand, const Decision *decision)
{
    const Reading *evidence = decision->evidence;
    const char *killer = at_hand->mutant->killer;
    g_autofree char *label = evidence->test ? test_label(evidence->test) : NULL;
    if (decision->verdict == VERDICT_SURVIVED && label)
        return g_strdup_printf("its killer `%s` passes, and only other tests fail, first %s",
                               killer, label);
    if (decision->reason == REASON_MISSING && killer && evidence->kind != READ_MISSING)
        return g_strdup_printf("its killer `%s` did not run: %s", killer, evidence->detail);
    if (decision->reason == REASON_FLAKY && evidence->kind == READ_FAILED)
        return g_strdup_printf("%s fails whether or not the mutant is there: %s", label,
                               evidence->detail);
    return evidence->detail && *evidence->detail ? g_strdup(evidence->detail) : NULL;
}

static void write_verdict(const Case *at_hand, const Decision *decision, Entry *entry)
{
    const Reading *evidence = decision->evidence;
    const Runner *runner = at_hand->worker->site->suite->runner;
    entry->verdict = decision->verdict;
    entry->by = decision->by;
    entry->reason = decision->reason;
    entry->method = g_strdup(!decision->quick ? "cold" : runner->server ? "warm" : "kept-build");
    g_autofree char *detail = explain(at_hand, decision);
    entry->detail = detail ? worker_scrub(at_hand->worker, detail) : NULL;
    if (decision->by == BY_TEST) {
        entry->killed_by = test_name_of(evidence->test);
        hints_learn(at_hand->worker->round->hints, at_hand->mutant, evidence->test);
    } else if (decision->by == BY_FILE) {
        entry->killed_by = g_new0(TestName, 1);
        entry->killed_by->file = g_strdup(evidence->unit ? evidence->unit : "");
    }
}

bool judge(Worker *worker, const Mutant *mutant, Entry *entry, Judgement *judgement)
{
    Round *round = worker->round;
    double start = loop_now();
    Case at_hand = {.worker = worker, .mutant = mutant, .baseline = round_standard(round)};
    g_autoptr(Selection) order = hints_order(round->hints, mutant, at_hand.baseline);
    at_hand.order = order;
    Rules rules = {
        .quick = round->quick,
        .has_killer = mutant->killer != NULL,
        .crowded = round->jobs > 1,
        .retries = round->refusing ? 0 : round->settings.retries,
    };
    g_autoptr(Entry) found = entry_new();
    judgement->readings = g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
    Decision *decision = &judgement->decision;
    do
        *decision = verdict_decide(&rules, judgement->readings);
    while (decision->verdict == VERDICT_VOID &&
           make_run(&at_hand, decision->request, found, judgement));
    worker_rejoin(worker);
    if (round_is_over(round) || decision->verdict == VERDICT_VOID)
        return false;
    round->refusing = decision->reason == REASON_REFUSED;
    write_verdict(&at_hand, decision, found);
    found->seconds = loop_now() - start;
    entry_adopt(entry, found);
    g_free(entry->log);
    entry->log = store_log_path(mutant->id);
    return true;
}

void judge_blind(Worker *worker, const Trial *trial)
{
    Round *round = worker->round;
    const Entry *entry = trial->entry;
    Case at_hand = {.worker = worker, .mutant = trial->mutant, .baseline = round_standard(round)};
    g_autoptr(Selection) nothing = selection_new();
    selection_add_unit(nothing, entry->killed_by ? entry->killed_by->file
                                                 : at_hand.baseline->units->pdata[0]);
    nothing->tests = g_ptr_array_new();
    bool quick = round->quick && !g_str_equal(entry->method, "cold");
    Run run = {
        .mutant = trial->mutant,
        .order = {.selection = nothing,
                  .limits = limits_for(&at_hand, nothing, quick),
                  .quick = quick},
        .log = entry->id,
        .heading = "mutant, no test",
    };
    g_autoptr(Results) results = worker_run(worker, &run);
    g_autoptr(Reading) reading =
        results
            ? reading_new(&(Question){.baseline = at_hand.baseline, .selection = nothing}, results)
            : NULL;
    if (!reading)
        return;
    strings_add_printf(entry->runs, "%s: %s", run.heading, reading_names[reading->kind]);
    if (reading->kind == READ_FAILED || reading->kind == READ_UNLOADED)
        round_halt(round, NULL,
                   "%s reads as a kill with no test selected, so no kill can be trusted; check "
                   "that `command` passes its arguments on to the runner",
                   entry->id);
}
