#include "round/controls.h"

#include "round/judge.h"
#include "round/schedule.h"

static void reject(Attempt *attempt, const Entry *entry)
{
    g_autofree char *killer = entry->killed_by ? test_name_label(entry->killed_by) : NULL;
    const char *detail = entry->detail ? entry->detail : "no message";
    if (killer)
        attempt_end(attempt, OUTCOME_VOID,
                    "the control `%s` was killed by %s (%s); a test sees more than behaviour, or "
                    "the control changes some",
                    entry->id, *killer ? killer : "the suite", detail);
    else
        attempt_end(attempt, OUTCOME_VOID, "the control `%s` did not survive (%s): %s", entry->id,
                    entry->reason ? reason_names[entry->reason] : verdict_names[entry->verdict],
                    detail);
}

static void await_control(Worker *worker, const Trial *trial)
{
    g_auto(Judgement) judgement = {0};
    if (!judge_await(worker, trial, SUBJECT_CONTROL, &judgement))
        return;
    Outcome outcome = outcome_of_control(&judgement.decision);
    if (outcome == OUTCOME_VOID)
        reject(worker->attempt, trial->entry);
    if (outcome != OUTCOME_GO_COLD)
        return;
    const Reading *run = judgement.decision.against_shortcut;
    g_autofree char *label = run->kind == READ_FAILED ? test_label(run->test) : NULL;
    attempt_end(worker->attempt, outcome,
                "only through it, the control `%s` differs from the baseline (%s%s%s)",
                trial->entry->id, label ? label : "", label ? " fails: " : "",
                run->detail ? run->detail : "more tests ran");
}

/* The first worker, which runs the baseline, has the last share. That is a repeat if there are
 * fewer controls than jobs. */
void controls_await_share(Worker *worker)
{
    const Attempt *attempt = worker->attempt;
    const GPtrArray *controls = attempt->round->controls;
    unsigned jobs = attempt->method.jobs;
    for (unsigned i = (worker->number + jobs - 1) % jobs;
         i < MAX(controls->len, jobs) && !attempt_is_over(attempt); i += jobs)
        await_control(worker, controls->pdata[i % controls->len]);
}

bool controls_spare_first_worker(const Attempt *attempt)
{
    return attempt->round->controls->len < attempt->method.jobs;
}

static void await_share(void *worker, G_GNUC_UNUSED void *item)
{
    controls_await_share(worker);
}

void controls_run_again(Attempt *attempt)
{
    attempt_tell(attempt, "running the controls again");
    schedule_everyone(attempt->workers, await_share, NULL);
}
