#include "round/clash.h"

#include "round/judge.h"
#include "round/schedule.h"

typedef struct {
    const Selection *selection;
    bool alone;
    bool failed;
} Experiment;

static void await_clean_run(void *data, void *item)
{
    Worker *worker = data;
    Experiment *experiment = item;
    Attempt *attempt = worker->attempt;
    if (experiment->alone && worker != attempt->workers->pdata[0])
        return;
    bool shortcut = attempt->method.shortcut;
    Run run = {.options = {.selection = experiment->selection,
                           .limits = judge_limits(worker, experiment->selection, false),
                           .shortcut = shortcut},
               .log = "+workers",
               .heading = experiment->alone ? "clean, alone" : "clean, all workers at once"};
    g_autoptr(Results) results = worker_await_run(worker, &run);
    Question question = {.baseline = attempt_baseline(attempt), .selection = experiment->selection};
    g_autoptr(Reading) reading = results ? reading_new(&question, results) : NULL;
    if (!reading || reading->kind == READ_PASSED)
        return;
    experiment->failed = true;
    if (experiment->alone)
        doubts_raise(attempt->doubts, reading, DOUBT_WITHOUT_MUTANT, "on clean code");
}

static bool is_clash(Attempt *attempt, const Incident *incident)
{
    g_autoptr(Selection) selection = selection_new();
    FOR_EACH (char, unit, attempt_baseline(attempt)->units)
        if (!incident->unit || g_str_equal(unit, incident->unit))
            selection_add_unit(selection, unit);
    ClashTally tally = {0};
    ClashStep step;
    while ((step = clash_next(tally)) < CLASH_SHOWN && !attempt_is_over(attempt)) {
        Experiment experiment = {selection, step == CLASH_TRY_ALONE, false};
        schedule_everyone(attempt->workers, await_clean_run, &experiment);
        if (experiment.alone)
            ++*(experiment.failed ? &tally.failed_alone : &tally.passed_alone);
        else
            ++*(experiment.failed ? &tally.failed_together : &tally.passed_together);
    }
    return step == CLASH_SHOWN;
}

void clash_examine(Attempt *attempt)
{
    Doubts *doubts = attempt->doubts;
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    while (doubts_need_examining(doubts) && !attempt_is_over(attempt)) {
        const Incident *incident = doubts->incidents->pdata[doubts->examined++];
        if (attempt->workers->len < 2 || !g_hash_table_add(tried, (char *)incident->unit))
            continue;
        attempt_tell(attempt, "checking whether workers disturb each other");
        if (is_clash(attempt, incident))
            attempt_end(attempt, OUTCOME_GO_ALONE, "%s", incident->story);
    }
}
