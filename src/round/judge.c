#include "round/judge.h"

#include "process/loop.h"
#include "runner/shortcut.h"

typedef struct {
    Worker *worker;
    const Mutant *mutant;
    const Brief *brief;
    const Baseline *baseline;
    Entry *entry;
    GPtrArray *readings;
} Case;

void judgement_clear(Judgement *judgement)
{
    g_clear_pointer(&judgement->readings, g_ptr_array_unref);
}

Limits judge_limits(const Worker *worker, const Selection *selection, bool shortcut)
{
    const Attempt *attempt = worker->attempt;
    const Pace *cold = &attempt->round->cold_pace;
    Allowance allowance = pace_allowance(shortcut ? &attempt->shortcut_pace : cold, cold,
                                         attempt_baseline(attempt), selection);
    Limits limits = worker_limits(worker, false);
    limits.seconds = MIN(limits.seconds, allowance.seconds);
    limits.cpu_seconds = allowance.cpu_seconds;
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

static void select_all(Selection *selection, const Case *at_hand, bool shortcut)
{
    const Suite *suite = at_hand->worker->harness->suite;
    const Selection *given = at_hand->brief->all;
    g_autoptr(Selection) judges = selection_new();
    FOR_EACH (char, unit, given ? given->units : at_hand->baseline->units)
        selection_add_unit(judges, unit);
    bool any_order = shortcut && !suite->runner->shares_process;
    g_autoptr(Selection) likely = any_order ? hints_order(at_hand->worker->attempt->round->hints,
                                                          at_hand->mutant, at_hand->baseline)
                                            : NULL;
    FOR_EACH (char, unit, likely ? likely->units : suite->units)
        if (selection_has_unit(judges, unit))
            selection_add_unit(selection, unit);
    selection_extend(selection, judges, false);
    if (given)
        selection_extend(selection, given, true);
}

static Selection *select_for(const Case *at_hand, Request request)
{
    Selection *selection = selection_new();
    selection->bail = request.bail;
    const Reading *basis = request.basis;
    if (request.extent == EXTENT_REST) {
        FOR_EACH (const Test, test, basis->rest)
            selection_add_test(selection, test);
    } else if (request.extent == EXTENT_FAILURE && basis->test) {
        select_with_twins(selection, at_hand->baseline, basis->test);
    } else if (request.extent == EXTENT_FAILURE && basis->unit) {
        selection_add_unit(selection, basis->unit);
    } else if (request.breadth != BREADTH_ALL) {
        selection_extend(selection, at_hand->brief->first, request.breadth == BREADTH_FIRST);
    } else {
        select_all(selection, at_hand, request.shortcut);
    }
    selection->watch = request.watch;
    selection->patience =
        request.watch ? pace_patience(at_hand->baseline, selection, request.patient) : 0;
    if (request.extent == EXTENT_BUILD)
        selection->tests = g_ptr_array_new();
    return selection;
}

static char *describe(const Brief *brief, Request request)
{
    static const char *const breadths[] = {[BREADTH_ALL] = "all tests",
                                           [BREADTH_FIRST] = "executing tests",
                                           [BREADTH_UNITS] = "their whole files"};
    static const char *const extents[] = {[EXTENT_FAILURE] = "failed test",
                                          [EXTENT_REST] = "remaining tests",
                                          [EXTENT_BUILD] = "build only"};
    bool is_evidence = brief->subject == SUBJECT_CONTROL && request.breadth == BREADTH_FIRST;
    return g_strdup_printf("%s, %s, %s%s", request.clean ? "clean" : "mutant",
                           request.extent ? extents[request.extent]
                           : is_evidence  ? "judging tests"
                                          : breadths[request.breadth],
                           request.shortcut ? "shortcut" : "cold",
                           request.alone ? " and alone" : "");
}

/* With the time that the baseline gives. A counted run has the runner's patience to stop it. */
static bool is_patient(Request request)
{
    return request.patient && request.watch != WATCH_COUNTED;
}

static bool await_ready(const Case *at_hand, Request request)
{
    Attempt *attempt = at_hand->worker->attempt;
    if (request.wait) {
        attempt_tell(attempt, "no test begins, so waiting to retry");
        await_seconds(attempt->round->settings.retry_wait, &attempt->cancel);
    }
    /* These take their time limit from the baseline. */
    return (request.shortcut && !is_patient(request)) || request.watch == WATCH_HASTY ||
           at_hand->mutant->control || latch_await(&attempt->round->has_baseline, &attempt->cancel);
}

static Limits limits_for(const Case *at_hand, Request request, const Selection *selection)
{
    if (at_hand->mutant->control)
        return worker_limits(at_hand->worker, request.shortcut);
    Limits limits = is_patient(request)
                        ? judge_limits(at_hand->worker, &(Selection){0}, false)
                        : judge_limits(at_hand->worker, selection, request.shortcut);
    bool shares_process = at_hand->worker->harness->suite->runner->shares_process;
    if (request.breadth == BREADTH_FIRST)
        limits.cpu_seconds =
            MIN(limits.cpu_seconds, pace_haste(at_hand->baseline, selection, shares_process,
                                               request.watch != WATCH_HASTY));
    return limits;
}

/* The mutants unless the run is clean, and the probes of a counted run. */
static GArray *edits_for(const Case *at_hand, Request request)
{
    const Brief *brief = at_hand->brief;
    const Attempt *attempt = at_hand->worker->attempt;
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    if (!request.clean)
        g_ptr_array_add(mutants, (Mutant *)at_hand->mutant);
    if (!request.clean && brief->companions)
        FOR_EACH (const Trial, trial, brief->companions)
            g_ptr_array_add(mutants, (Mutant *)trial->mutant);
    if (request.watch != WATCH_COUNTED)
        return edits_of(mutants);
    const Coverage *coverage = attempt_coverage(attempt);
    g_auto(Probing) probing =
        probing_new(attempt->round->traces.probes, at_hand->worker->harness->hits_path, mutants);
    probing_add_counters(&probing, brief->site,
                         coverage && coverage_is_in_process(coverage, brief->site));
    return g_array_ref(probing.edits);
}

static Reading *read_run(const Case *at_hand, Request request, const Selection *selection,
                         const Results *results)
{
    const Reading *basis = request.extent == EXTENT_REST ? NULL : request.basis;
    const Shortcut *shortcut = at_hand->worker->harness->suite->runner->shortcut;
    const Brief *brief = at_hand->brief;
    /* A group's members have each shown it, and the tests of a control need not load its file. */
    bool must_load = request.shortcut && shortcut->reuses_process &&
                     brief->subject != SUBJECT_GROUP &&
                     (brief->subject != SUBJECT_CONTROL || !brief->first);
    Question question = {
        .baseline = at_hand->baseline,
        .selection = selection,
        .test = basis ? basis->test : NULL,
        .killer = brief->subject == SUBJECT_GROUP ? NULL : at_hand->mutant->killer,
        .unit = basis ? basis->unit : NULL,
        .doubts = at_hand->worker->attempt->doubts->levels,
        .must_load = must_load ? at_hand->mutant->file : NULL,
    };
    return reading_new(&question, results);
}

static bool await_request(const Case *at_hand, Request request)
{
    Worker *worker = at_hand->worker;
    Attempt *attempt = worker->attempt;
    const Mutant *mutant = at_hand->mutant;
    if (!await_ready(at_hand, request))
        return false;
    g_autoptr(Selection) selection = select_for(at_hand, request);
    g_autofree char *heading = describe(at_hand->brief, request);
    g_autoptr(GArray) edits = edits_for(at_hand, request);
    Run run = {
        .edits = edits,
        .options = {selection, limits_for(at_hand, request, selection), request.shortcut,
                    request.kept, request.clean, request.extent == EXTENT_BUILD},
        .alone = request.alone,
        .log = at_hand->brief->subject == SUBJECT_GROUP ? "+survivors" : mutant->id,
        .heading = heading,
    };
    g_autoptr(Results) results = worker_await_run(worker, &run);
    if (!results)
        return false;
    Reading *reading = read_run(at_hand, request, selection, results);
    if (mutant->control && reading->kind == READ_PASSED && request.extent == EXTENT_ALL &&
        request.breadth == BREADTH_ALL)
        pace_note(request.shortcut ? &attempt->shortcut_pace : &attempt->round->cold_pace,
                  results->ending);
    if (reading->parsed && !request.clean && !at_hand->brief->companions)
        g_hash_table_add(attempt->round->parsed, (Mutant *)mutant);
    attempt->progress.refusing &= !reading->began;
    g_ptr_array_add(at_hand->readings, reading);
    strings_add_printf(at_hand->entry->runs, "%s: %s", heading,
                       reading->tainted ? "no evidence" : reading_names[reading->kind]);
    return true;
}

static char *explain(const Case *at_hand, const Decision *decision)
{
    const Reading *evidence = decision->evidence;
    const char *killer = at_hand->mutant->killer;
    g_autofree char *label = evidence->test ? test_label(evidence->test) : NULL;
    if (decision->verdict == VERDICT_SURVIVED && evidence->kind == READ_MISSING)
        return g_strdup_printf("the run is green, though %s", evidence->detail);
    if (decision->effect == EFFECT_SOMETIMES_FAILS)
        return g_strdup_printf("%s fails only sometimes with the mutant, and never without: %s",
                               label ? label : "the run", evidence->detail);
    if (decision->verdict == VERDICT_SURVIVED && label)
        return g_strdup_printf("its killer `%s` passes, and only other tests fail, first %s",
                               killer, label);
    if (decision->reason == REASON_MISSING && killer && evidence->kind != READ_MISSING)
        return g_strdup_printf("its killer `%s` did not run: %s", killer, evidence->detail);
    if (decision->reason == REASON_FLAKY && evidence->kind == READ_FAILED)
        return g_strdup_printf("%s also fails without the mutant: %s", label, evidence->detail);
    return evidence->detail && *evidence->detail ? g_strdup(evidence->detail) : NULL;
}

static void write_verdict(const Case *at_hand, const Decision *decision)
{
    const Reading *evidence = decision->evidence;
    const Harness *harness = at_hand->worker->harness;
    Entry *entry = at_hand->entry;
    entry->verdict = decision->verdict;
    entry->by = decision->by;
    entry->reason = decision->reason;
    entry->effect = decision->effect;
    entry->method =
        g_strdup(decision->shortcut ? harness->suite->runner->shortcut->method : "cold");
    g_autofree char *detail = explain(at_hand, decision);
    entry->detail = detail ? harness_localise(harness, detail) : NULL;
    if (decision->by == BY_TEST) {
        entry->killed_by = test_name_of(evidence->test);
        hints_learn(at_hand->worker->attempt->round->hints, at_hand->mutant, evidence->test);
    } else if (decision->by == BY_FILE) {
        entry->killed_by = g_new0(TestName, 1);
        entry->killed_by->file = g_strdup(evidence->unit ? evidence->unit : "");
    }
}

static void add_witness(const Worker *worker, const Test *test)
{
    g_autofree char *label = test_label(test);
    g_hash_table_add(worker->witnesses, (char *)intern(label));
}

/* The closing control runs these. */
static void note_witnesses(const Case *at_hand, const Decision *decision)
{
    const Selection *first = at_hand->brief->first;
    if (decision->evidence->test)
        add_witness(at_hand->worker, decision->evidence->test);
    else if (first && !at_hand->mutant->control)
        FOR_EACH (const Test, test, first->tests)
            add_witness(at_hand->worker, test);
    else if (decision->by == BY_FILE)
        FOR_EACH (const Test, test, at_hand->baseline->passed)
            if (!decision->evidence->unit || test->unit == decision->evidence->unit)
                add_witness(at_hand->worker, test);
}

bool judge_await(Worker *worker, const Trial *trial, const Brief *brief, Judgement *judgement)
{
    Attempt *attempt = worker->attempt;
    const Round *round = attempt->round;
    const Mutant *mutant = trial->mutant;
    double start = loop_now();
    /* An entry of its own, since several workers may judge one control at once. */
    g_autoptr(Entry) entry = entry_new();
    judgement->readings = g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
    Case at_hand = {worker, mutant, brief, attempt_baseline(attempt), entry, judgement->readings};
    Rules rules = {
        .subject = brief->subject,
        .shortcut = attempt->method.shortcut && !brief->is_cold,
        .has_killer = mutant->killer != NULL,
        .crowded = attempt->method.jobs > 1,
        .retries = attempt->progress.refusing ? 0 : round->settings.retries,
        .has_first = brief->first != NULL,
        .only_loads = brief->only_loads,
        .is_early = brief->is_early,
        .may_loop = brief->site && brief->site->may_loop,
    };
    Decision *decision = &judgement->decision;
    do
        *decision = verdict_decide(&rules, judgement->readings);
    while (decision->verdict == VERDICT_VOID && await_request(&at_hand, decision->request));
    worker_rejoin(worker);
    if (attempt_is_over(attempt) || decision->verdict == VERDICT_VOID)
        return false;
    attempt->progress.refusing = decision->reason == REASON_REFUSED;
    g_autofree char *occasion = g_strdup_printf("while `%s` was judged", mutant->id);
    if (decision->doubt)
        doubts_raise(attempt->doubts, decision->doubted, decision->doubt, occasion);
    write_verdict(&at_hand, decision);
    if (attempt->method.traces)
        note_witnesses(&at_hand, decision);
    entry->seconds = loop_now() - start;
    entry_adopt(trial->entry, entry);
    g_free(trial->entry->log);
    trial->entry->log = store_log_path(mutant->id);
    return true;
}
