#include "round/state.h"

#include "base/text.h"
#include "process/loop.h"

enum {
    /* One in this many of a gate's mutants is also run with no test. */
    BLIND_SHARE = 4,
    OUTPUT_LINES_SHOWN = 40,
};

bool round_is_over(const Round *round)
{
    return round->cancelled || loop_interruption();
}

static char *last_lines(const char *text)
{
    g_autofree char *plain = g_strchomp(text_without_colour(text));
    size_t start = strlen(plain);
    for (int i = 0; i < OUTPUT_LINES_SHOWN && start; i++)
        start = text_line_start(plain, start - 1);
    return *plain ? text_printable(plain + start, -1) : NULL;
}

void round_halt(Round *round, const char *output, const char *format, ...)
{
    Record *record = round->ledger->record;
    if (!record->problem) {
        va_list arguments;
        va_start(arguments, format);
        g_autofree char *message = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        record->problem = round->workers->len ? worker_scrub(round->workers->pdata[0], message)
                                              : g_steal_pointer(&message);
        record->problem_output = output ? last_lines(output) : NULL;
    }
    round->halted = round->cancelled = true;
    loop_announce();
}

static void play_again(Round *round)
{
    round->play_again = round->cancelled = true;
    store_forget_progress(round->ledger->store, round->baseline_digest.hex);
    loop_announce();
}

void round_go_cold(Round *round, const char *why)
{
    if (!round->why_cold)
        round->why_cold = g_strdup(why);
    play_again(round);
}

void round_go_alone(Round *round)
{
    round->clashed = true;
    play_again(round);
}

const Baseline *round_standard(const Round *round)
{
    return round->stand_in ? round->stand_in : round->baseline;
}

static void tell(const Round *round, const char *activity)
{
    round->settings.observe(activity, round->judged, round->mutants->len);
}

void *round_take(Round *round)
{
    return round->taken < round->queue->len && !round_is_over(round)
               ? round->queue->pdata[round->taken++]
               : NULL;
}

void round_share_out(Round *round, const char *activity, GPtrArray *queue,
                     void (*task)(void *worker))
{
    round->queue = queue;
    round->taken = 0;
    if (queue->len && !round_is_over(round))
        tell(round, activity);
    crew_run(round, task);
}

static void note_progress(const Round *round, const Entry *entry)
{
    if (round->baseline && !round->cancelled && entry->verdict != VERDICT_VOID &&
        entry->reason != REASON_REFUSED)
        store_note_progress(round->ledger->store, round->baseline_digest.hex, entry);
}

void round_take_up_progress(Round *round)
{
    const Ledger *ledger = round->ledger;
    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) entries =
        round->settings.resume
            ? store_earlier_progress(ledger->store, ledger->record, round->baseline_digest.hex)
            : g_ptr_array_new();
    FOR_EACH (Entry, entry, entries)
        g_hash_table_insert(earlier, entry->id, entry);
    FOR_EACH (const Trial, trial, round->mutants) {
        Entry *carried = g_hash_table_lookup(earlier, trial->entry->id);
        if (carried)
            entry_adopt(trial->entry, carried);
        round->resumed += carried != NULL;
        note_progress(round, trial->entry);
    }
    round->judged += round->resumed;
}

static void reject_control(Round *round, const Trial *trial)
{
    const Entry *entry = trial->entry;
    g_autofree char *killer = entry->killed_by ? test_name_label(entry->killed_by) : NULL;
    const char *detail = entry->detail ? entry->detail : "no message";
    if (killer)
        round_halt(round, NULL,
                   "the control `%s` was killed by %s (%s); a test sees more than behaviour, or "
                   "the control changes some",
                   entry->id, *killer ? killer : "the suite", detail);
    else
        round_halt(round, NULL, "the control `%s` did not survive (%s): %s", entry->id,
                   entry->reason ? reason_names[entry->reason] : verdict_names[entry->verdict],
                   detail);
}

/* Each worker runs a control, so that controls meet the same load and shortcuts as mutants. The
 * baseline's worker has the last share, which is a repeat if there are fewer controls than jobs. */
static void run_controls(void *data)
{
    Worker *worker = data;
    Round *round = worker->round;
    unsigned count = round->controls->len;
    unsigned share = (worker->number + round->jobs - 1) % round->jobs;
    for (unsigned i = share; i < MAX(count, round->jobs); i += round->jobs) {
        const Trial *trial = round->controls->pdata[i % count];
        g_auto(Judgement) judgement = {0};
        if (!judge(worker, trial->mutant, trial->entry, &judgement))
            return;
        const Decision *decision = &judgement.decision;
        bool survived = decision->verdict == VERDICT_SURVIVED;
        bool tried_alone = decision->reason == REASON_REFUSED || decision->reason == REASON_FLAKY;
        const Reading *first = judgement.readings->pdata[0];
        g_autofree char *detail =
            worker_scrub(worker, first->detail ? first->detail : "more tests ran");
        g_autofree char *why =
            g_strdup_printf("through them, the control differs from the baseline (%s)", detail);
        if (round->quick && !judgement.faithful && !tried_alone)
            round_go_cold(round, why);
        else if (round->jobs > 1 && (survived ? decision->unsteady : !tried_alone))
            round_go_alone(round);
        else if (!survived)
            reject_control(round, trial);
    }
}

static void run_mutant(Worker *worker, const Trial *trial)
{
    Round *round = worker->round;
    g_auto(Judgement) judgement = {0};
    if (trial->entry->verdict != VERDICT_VOID ||
        !judge(worker, trial->mutant, trial->entry, &judgement))
        return;
    /* If other workers could fail a harmless mutant once, they may have done so twice. */
    if (round->jobs > 1 && judgement.decision.unsteady && trial->entry->verdict == VERDICT_SURVIVED)
        round_go_alone(round);
    note_progress(round, trial->entry);
    round->judged++;
    tell(round, "judging mutants");
}

static void open_and_judge(void *data)
{
    Worker *worker = data;
    Round *round = worker->round;
    if (!opening_establish(worker))
        return;
    run_controls(worker);
    round->workers_controlled++;
    loop_announce();
    while (!round->stand_in && round->workers_controlled < round->jobs && !round_is_over(round))
        loop_await_news();
    for (const Trial *trial; (trial = round_take(round));)
        run_mutant(worker, trial);
}

static void take_blind_runs(void *data)
{
    Worker *worker = data;
    for (const Trial *trial; (trial = round_take(worker->round));)
        judge_blind(worker, trial);
}

static void run_blind_control(Round *round)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    unsigned seen = 0;
    FOR_EACH (Trial, trial, round->mutants) {
        const Entry *entry = trial->entry;
        if ((entry->by == BY_TEST || entry->reach) && seen++ % BLIND_SHARE == 0)
            g_ptr_array_add(chosen, trial);
    }
    round_share_out(round, "running the blind control", chosen, take_blind_runs);
}

static void play(Round *round)
{
    round_share_out(round, "running the baseline and the controls", round->mutants, open_and_judge);
    reach_prove(round);
    if (round->ledger->record->gate && round->plan->suite->runner->units != UNITS_ARE_OPAQUE)
        run_blind_control(round);
    round_share_out(round, "running the controls again", round->controls, run_controls);
}

static bool has_shortcuts(const Round *round)
{
    const Runner *runner = round->plan->suite->runner;
    return !round->settings.cold && (runner->server || runner->run_built);
}

/* Each new play has fewer workers or no shortcuts, so there are at most four. */
static void clear_for_play(Round *round)
{
    if (round->clashed && round->jobs > 1) {
        round->jobs = 1;
        /* The clash may be what spoke against the shortcuts. */
        g_clear_pointer(&round->why_cold, g_free);
    }
    if (round->play_again)
        crew_cool(round);
    round->quick = has_shortcuts(round) && !round->why_cold;
    round->play_again = round->cancelled = round->stand_in_begun = false;
    g_clear_pointer(&round->stand_in, baseline_free);
    round->judged = round->resumed = round->workers_controlled = 0;
    round->alone = NULL;
    FOR_EACH (Worker, worker, round->workers)
        worker->excused = false;
    FOR_EACH (const Trial, trial, round->mutants)
        entry_reset(trial->entry);
}

static void add_notes(const Round *round)
{
    GPtrArray *notes = round->ledger->record->notes;
    if (round->why_cold)
        strings_add_printf(notes, "The round ran cold, without shortcuts: %s.", round->why_cold);
    if (round->clashed)
        strings_add(notes,
                    "Tests failed in a way that went away when they ran alone, as when "
                    "workers disturb each other over a fixed port or path. Every mutant "
                    "was judged by one worker.",
                    NULL);
    if (round->resumed)
        strings_add_printf(notes, "Resumed: %u verdict%s came from the interrupted round.",
                           round->resumed, plural(round->resumed));
    else if (round->settings.resume)
        strings_add_once(
            notes, "Nothing was resumed: no interrupted round on this same tree has a verdict.");
    FOR_EACH (char, unit, round->baseline->left_out)
        strings_add_printf(notes, "%s has no passing test, and was left out.", unit);
}

static void write_suite(const Round *round)
{
    const Suite *suite = round->plan->suite;
    const Baseline *baseline = round->baseline;
    Record *record = round->ledger->record;
    SuiteRecord *written = suite_record_new();
    written->runner = g_strdup(suite->runner->name);
    written->version = g_strdup(baseline && baseline->results->version ? baseline->results->version
                                                                       : suite->version);
    written->root = g_strdup(*suite->root ? suite->root : ".");
    strings_extend(written->tests,
                   strings_vector(baseline && suite->scope ? baseline->units : suite->units));
    if (baseline) {
        written->baseline_seconds = baseline->results->ending.seconds;
        FOR_EACH (const Test, test, baseline->passed)
            g_ptr_array_add(written->baseline, test_name_of(test));
    }
    g_ptr_array_add(record->suites, written);
    round_list_files(round->plan, record);
    record->jobs = MAX(record->jobs, round->jobs);
    g_free(record->isolation);
    record->isolation = g_strdup(isolation_names[round->settings.isolation]);
    if (baseline && !record->problem)
        add_notes(round);
}

/* In place, the last build was of a mutant or a control, and the user's tools would find it. */
static void rebuild(void *data)
{
    Worker *worker = data;
    worker->site->build_limits.cancelled = NULL;
    results_free(site_prepare(worker->site));
}

void round_run(const Assignment *assignment, const Settings *settings, const Ledger *ledger)
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new();
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    g_autoptr(GPtrArray) workers = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (Trial, trial, assignment->trials)
        g_ptr_array_add(trial->mutant->control ? controls : mutants, trial);
    Record *earlier = settings->cold ? NULL : store_earlier_record(ledger->store, ledger->record);
    Round round = {.plan = assignment->plan,
                   .ledger = ledger,
                   .settings = *settings,
                   .controls = controls,
                   .mutants = mutants,
                   .workers = workers,
                   .hints = hints_new(earlier)};
    g_clear_pointer(&earlier, record_free);

    g_autoptr(GError) error = NULL;
    tell(&round, "setting up");
    if (suite_survey(round.plan->suite, &error) && crew_hire(&round, &error)) {
        do {
            clear_for_play(&round);
            play(&round);
        } while (round.play_again && !round.halted && !loop_interruption());
    } else if (!loop_interruption()) {
        round_halt(&round, NULL, "%s", error->message);
    }
    if (workers->len && settings->isolation == ISOLATION_IN_PLACE && round.plan->spec->run.build) {
        loop_spawn(rebuild, workers->pdata[0]);
        loop_run();
    }
    write_suite(&round);
    crew_dismiss(&round);
    hints_free(round.hints);
    g_clear_pointer(&round.stand_in, baseline_free);
    g_clear_pointer(&round.baseline, baseline_free);
    g_free(round.why_cold);
}
