#include "round/state.h"

#include "base/text.h"
#include "process/loop.h"

Selection *opening_selection(const Round *round)
{
    const Suite *suite = round->plan->suite;
    Selection *selection = selection_new();
    FOR_EACH (char, unit, suite->units)
        selection_add_unit(selection, unit);
    if (!suite->units->len && suite->scope && suite->runner->units == UNITS_ARE_FILES)
        selection_add_unit(selection, suite->scope);
    return selection;
}

void pace_note(Pace *pace, Ending ending)
{
    double cpu_seconds = MAX(ending.cpu_seconds, ending.seconds);
    bool first = !pace->most_seconds;
    pace->least_seconds = first ? ending.seconds : MIN(pace->least_seconds, ending.seconds);
    pace->least_cpu_seconds = first ? cpu_seconds : MIN(pace->least_cpu_seconds, cpu_seconds);
    pace->most_seconds = MAX(pace->most_seconds, ending.seconds);
    pace->most_cpu_seconds = MAX(pace->most_cpu_seconds, cpu_seconds);
}

static Results *run_clean(Worker *worker, bool quick)
{
    Round *round = worker->round;
    g_autoptr(Selection) selection = opening_selection(round);
    /* The plain run is worth finishing even if the round is to be played again. */
    Limits limits = {round->settings.timeout, G_MAXDOUBLE, round->settings.memory,
                     quick ? &round->cancelled : &round->halted};
    Run run = {.order = {.selection = selection, .limits = limits, .quick = quick},
               .log = "+baseline",
               .heading = quick ? "clean, warm" : "baseline"};
    Results *results = worker_run(worker, &run);
    if (results)
        pace_note(quick ? &round->quick_pace : &round->cold_pace, results->ending);
    return results;
}

/* Takes over the results. */
static Baseline *accept(const Round *round, Results *results, GError **error)
{
    const Suite *suite = round->plan->suite;
    g_autoptr(GPtrArray) none = strings_new();
    bool listed = !suite->scope && suite->runner->units != UNITS_ARE_OPAQUE;
    return baseline_new(results, listed ? suite->units : none, error);
}

static bool adopt_test_files(const Worker *worker, GError **error)
{
    Round *round = worker->round;
    FOR_EACH (char, path, worker->site->test_sources)
        if (!plan_add_file(round->plan, path, error))
            return false;
    if (round->plan->suite->runner->units == UNITS_ARE_FILES)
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

static Digest digest_set(const Baseline *baseline)
{
    g_autoptr(GPtrArray) labels = strings_new();
    FOR_EACH (const Test, test, baseline->passed)
        g_ptr_array_add(labels, test_label(test));
    strings_sort(labels);
    g_autofree char *text = strings_join(labels, "\n");
    return digest_of(text, strlen(text));
}

static void compare_with_stand_in(Round *round)
{
    if (round->baseline && round->stand_in && !baseline_equal(round->baseline, round->stand_in))
        round_go_cold(round, "a runner that stays alive does not run the same tests");
}

static void run_baseline(Worker *worker)
{
    Round *round = worker->round;
    Results *results = run_clean(worker, false);
    if (!results)
        return;
    g_autofree char *output = worker_scrub(worker, results->output);
    bool may_be_clash = round->stand_in_begun && !ending_was_forced(results->ending);
    g_autoptr(GError) error = NULL;
    round->baseline = accept(round, results, &error);
    g_autofree char *cause = error ? worker_scrub(worker, error->message) : NULL;
    if (cause && may_be_clash)
        round_go_alone(round);
    else if (cause)
        round_halt(round, output, "the baseline is not green: %s", cause);
    else if (!adopt_test_files(worker, &error) || !check_killers(round, &error))
        round_halt(round, NULL, "%s", error->message);
    if (error)
        return;
    round->baseline_digest = digest_set(round->baseline);
    compare_with_stand_in(round);
    round_take_up_progress(round);
}

static void run_stand_in(Worker *worker)
{
    Round *round = worker->round;
    round->stand_in_begun = true;
    Results *results = run_clean(worker, true);
    if (!results)
        return;
    round->stand_in = accept(round, results, NULL);
    if (!round->stand_in)
        round_go_cold(round, "the tests do not pass in a runner that stays alive");
    compare_with_stand_in(round);
}

bool opening_establish(Worker *worker)
{
    Round *round = worker->round;
    if (!worker_prepare(worker))
        return false;
    if (worker->number == 0 && !round->baseline) {
        run_baseline(worker);
        worker->excused = round->taken == round->queue->len && round->controls->len < round->jobs;
    }
    loop_announce();
    if (worker->excused)
        return false;
    bool warm = round->quick && !round_is_over(round) && worker_warm(worker);
    if (warm && round->plan->suite->runner->server && !round->settings.resume &&
        !round_standard(round) && !round->stand_in_begun)
        run_stand_in(worker);
    loop_announce();
    while (!round_standard(round) && !round_is_over(round))
        loop_await_news();
    return !round_is_over(round);
}
