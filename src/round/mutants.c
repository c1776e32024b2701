#include "round/mutants.h"

#include "round/clash.h"
#include "round/resume.h"
#include "round/tracing.h"
#include "verdict/choice.h"

static void note_verdict(Attempt *attempt, const Trial *trial)
{
    attempt->progress.judged++;
    resume_note(attempt, trial);
    attempt_tell(attempt, "judging mutants");
}

void mutant_await_judged(Worker *worker, const Trial *trial, Brief brief)
{
    Attempt *attempt = worker->attempt;
    Tracing *tracing = &attempt->tracing;
    brief.subject = attempt->round->context->record->gate ? SUBJECT_GENERATED : SUBJECT_AIMED;
    g_auto(Judgement) judgement = {0};
    if (!judge_await(worker, trial, &brief, &judgement))
        return;
    const Decision *decision = &judgement.decision;
    if (decision->against_shortcut)
        attempt_end(attempt, OUTCOME_GO_COLD, "only through it, clean code stalls (%s)",
                    decision->against_shortcut->detail);
    if (brief.is_early && decision->verdict != VERDICT_KILLED) {
        entry_reset(trial->entry);
        tracing->wants_whole = true;
        return;
    }
    if (brief.is_early || (decision->is_partial && decision->verdict == VERDICT_SURVIVED))
        g_hash_table_add(brief.is_early ? tracing->early : tracing->unfinished, (Trial *)trial);
    doubts_note_witness(attempt->doubts, trial, decision);
    note_verdict(attempt, trial);
    if (brief.is_early)
        tracing_review(attempt);
}

static bool is_killer(const Test *test, const void *killer)
{
    return test_is_named(test, killer);
}

static void await_traced(Worker *worker, const Trial *trial, const Site *site)
{
    const Attempt *attempt = worker->attempt;
    const Coverage *coverage = attempt_coverage(attempt);
    g_autoptr(Selection) likely =
        hints_order(attempt->round->hints, trial->mutant, coverage->baseline);
    g_auto(Choice) choice = choice_new(coverage);
    choice_add_first(&choice, site, likely);
    if (trial->mutant->killer)
        choice_add_if(&choice, is_killer, trial->mutant->killer);
    g_autoptr(Selection) first = choice_tests(&choice, likely);
    choice_add_witnesses(&choice, site, true);
    g_autoptr(Selection) all = choice_units(&choice, NULL);
    Brief brief = {.first = first,
                   .site = site,
                   .all = all,
                   .only_loads = !coverage_executes(coverage, site, NULL),
                   .is_early = !attempt->tracing.whole};
    mutant_await_judged(worker, trial, brief);
}

static void await_mutant(Worker *worker, const Trial *trial)
{
    Attempt *attempt = worker->attempt;
    Tracing *tracing = &attempt->tracing;
    const Site *site = attempt_site(attempt, trial->mutant);
    if (site && coverage_loads(attempt_coverage(attempt), site)) {
        await_traced(worker, trial, site);
    } else if (attempt->method.traces && !tracing->whole) {
        tracing->wants_whole = true;
    } else if (site) {
        /* No test loads its file. One canary will show that for all such mutants. */
        trial->entry->verdict = VERDICT_SURVIVED;
        g_hash_table_add(tracing->unfinished, (Trial *)trial);
        note_verdict(attempt, trial);
    } else {
        mutant_await_judged(worker, trial, (Brief){0});
    }
}

void mutants_await_judged(Worker *worker, Queue *queue)
{
    for (const Trial *trial;
         !doubts_need_examining(worker->attempt->doubts) && (trial = queue_take(queue));) {
        if (trial->entry->verdict == VERDICT_VOID)
            await_mutant(worker, trial);
        tracing_await_whole(worker);
    }
}

bool mutants_reconsider(Attempt *attempt)
{
    clash_examine(attempt);
    unsigned before = attempt->progress.judged;
    FOR_EACH (const Trial, trial, attempt->round->mutants)
        if (!attempt_is_over(attempt) && doubts_undermine(attempt->doubts, trial))
            attempt_withdraw(attempt, trial);
    if (attempt->progress.judged < before)
        resume_note_anew(attempt);
    return attempt->progress.judged < before;
}

static void await_queue(void *worker, void *queue)
{
    mutants_await_judged(worker, queue);
}

void mutants_judge_rest(Attempt *attempt)
{
    const GPtrArray *mutants = attempt->round->mutants;
    for (;;) {
        mutants_reconsider(attempt);
        tracing_complete(attempt);
        if (attempt->progress.judged == mutants->len || attempt_is_over(attempt))
            return;
        schedule_everyone(attempt->workers, await_queue, &(Queue){mutants, &attempt->cancel, 0});
    }
}
