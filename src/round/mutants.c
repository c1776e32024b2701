#include "round/mutants.h"

#include "round/clash.h"
#include "round/judge.h"
#include "round/resume.h"

void mutants_await_judged(Worker *worker, Queue *queue)
{
    Attempt *attempt = worker->attempt;
    Subject subject = attempt->round->context->record->gate ? SUBJECT_GENERATED : SUBJECT_AIMED;
    for (const Trial *trial;
         !doubts_need_examining(attempt->doubts) && (trial = queue_take(queue));) {
        g_auto(Judgement) judgement = {0};
        if (trial->entry->verdict != VERDICT_VOID ||
            !judge_await(worker, trial, subject, &judgement))
            continue;
        doubts_note_witness(attempt->doubts, trial, &judgement.decision);
        resume_note(attempt, trial->entry);
        attempt->progress.judged++;
        attempt_tell(attempt, "judging mutants");
    }
}

bool mutants_reconsider(Attempt *attempt)
{
    clash_examine(attempt);
    unsigned withdrawn = attempt_is_over(attempt) ? 0 : doubts_withdraw_verdicts(attempt->doubts);
    attempt->progress.judged -= withdrawn;
    if (withdrawn)
        resume_note_anew(attempt);
    return withdrawn;
}

static void await_queue(void *worker, void *queue)
{
    mutants_await_judged(worker, queue);
}

void mutants_judge_rest(Attempt *attempt)
{
    const GPtrArray *mutants = attempt->round->mutants;
    for (mutants_reconsider(attempt);
         attempt->progress.judged < mutants->len && !attempt_is_over(attempt);
         mutants_reconsider(attempt))
        schedule_everyone(attempt->workers, await_queue, &(Queue){mutants, &attempt->cancel, 0});
}
