#include "round/blind.h"

#include "round/judge.h"
#include "round/schedule.h"
#include "verdict/choice.h"

enum {
    /* One in this many of the mutants that load and build. */
    SHARE = 4
};

/* One that loads the mutant, where that is known. */
static const char *unit_for(const Attempt *attempt, const Trial *trial)
{
    const Site *site = attempt_site(attempt, trial->mutant);
    if (!site)
        return attempt_baseline(attempt)->units->pdata[0];
    g_auto(Choice) choice = choice_new(attempt_coverage(attempt));
    choice_add_loader(&choice, site);
    g_autoptr(Selection) units = choice_units(&choice, NULL);
    return (units->units->len ? units->units : attempt_baseline(attempt)->units)->pdata[0];
}

static void await_blind_run(void *data, void *item)
{
    Worker *worker = data;
    const Trial *trial = item;
    const Entry *entry = trial->entry;
    const Baseline *baseline = attempt_baseline(worker->attempt);
    g_autoptr(Selection) nothing = selection_new();
    selection_add_unit(nothing, entry->killed_by ? entry->killed_by->file
                                                 : unit_for(worker->attempt, trial));
    nothing->tests = g_ptr_array_new();
    bool shortcut = worker->attempt->method.shortcut && !g_str_equal(entry->method, "cold");
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    g_ptr_array_add(mutants, (Mutant *)trial->mutant);
    g_autoptr(GArray) edits = edits_of(mutants);
    Run run = {
        .edits = edits,
        .options = {.selection = nothing,
                    .limits = judge_limits(worker, nothing, shortcut),
                    .shortcut = shortcut},
        .log = entry->id,
        .heading = "mutant, no test",
    };
    g_autoptr(Results) results = worker_await_run(worker, &run);
    if (!results)
        return;
    g_autoptr(Reading) reading =
        reading_new(&(Question){.baseline = baseline, .selection = nothing}, results);
    strings_add_printf(entry->runs, "%s: %s", run.heading, reading_names[reading->kind]);
    attempt_end(worker->attempt, outcome_of_blind_run(reading),
                "%s reads as a kill with no test selected, so no kill can be trusted; check that "
                "`command` passes its arguments on to the runner",
                entry->id);
}

void blind_control_run(Attempt *attempt)
{
    const Round *round = attempt->round;
    if (round->plan->suite->runner->units == UNITS_ARE_OPAQUE)
        return;
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    unsigned seen = 0;
    FOR_EACH (Trial, trial, round->mutants)
        if ((trial->entry->by == BY_TEST || trial->entry->reach) && seen++ % SHARE == 0)
            g_ptr_array_add(chosen, trial);
    attempt_tell(attempt, "running the blind control");
    schedule_queue(attempt->workers, await_blind_run, &(Queue){chosen, &attempt->cancel, 0});
}
