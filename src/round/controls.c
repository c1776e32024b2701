#include "round/controls.h"

#include "language/edits.h"
#include "round/judge.h"
#include "round/schedule.h"
#include "verdict/choice.h"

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

static bool is_witness(const Test *test, const void *witnesses)
{
    g_autofree char *label = test_label(test);
    return g_hash_table_contains((GHashTable *)witnesses, intern(label));
}

/* One that a person wrote may change what some test sees, and then it must die. */
static void add_own_tests(Choice *choice, const Mutant *control, const Site *site)
{
    if (!language_is_remark(control))
        choice_add_parts(choice, site, PART_LOADS);
    choice_add_readers(choice);
}

/* The tests that have given evidence to this worker, and one that loads each control. NULL if all
 * tests must judge. */
static Selection *select_tests(const Worker *worker, const GPtrArray *controls)
{
    const Attempt *attempt = worker->attempt;
    const Coverage *coverage = attempt_coverage(attempt);
    if (!coverage)
        return NULL;
    bool is_last = worker->number + 1 == attempt->method.jobs;
    g_auto(Choice) choice = choice_new(coverage);
    FOR_EACH (const Trial, trial, controls) {
        const Site *site = attempt_site(attempt, trial->mutant);
        if (!site && attempt->tracing.whole)
            return NULL;
        if (site)
            choice_add_loader(&choice, site);
        if (site && is_last && !attempt->round->context->record->gate)
            add_own_tests(&choice, trial->mutant, site);
    }
    choice_add_if(&choice, is_witness, worker->witnesses);
    choice.chosen[0] |= !choice_count(&choice);
    return choice_tests(&choice, NULL);
}

static void share_verdict(const Entry *entry, Entry *other)
{
    entry_reset(other);
    other->verdict = entry->verdict;
    other->method = g_strdup(entry->method);
    strings_extend(other->runs, strings_vector(entry->runs));
    g_free(other->log);
    other->log = g_strdup(entry->log);
}

static void await_each(Worker *worker, const GPtrArray *controls, unsigned first, unsigned step);

/* All in one run. Only if that fails is each tried by itself, to name the cause. */
static void await_together(Worker *worker, const GPtrArray *controls)
{
    const Trial *trial = controls->pdata[0];
    g_autoptr(GPtrArray) companions = g_ptr_array_copy((GPtrArray *)controls, NULL, NULL);
    g_ptr_array_remove_index(companions, 0);
    g_autoptr(Selection) first = select_tests(worker, controls);
    g_auto(Judgement) judgement = {0};
    if (!judge_await(worker, trial, &(Brief){SUBJECT_CONTROL, companions, .first = first},
                     &judgement))
        return;
    Outcome outcome = outcome_of_control(&judgement.decision);
    if (outcome == OUTCOME_VOID && companions->len)
        await_each(worker, controls, 0, 1);
    else if (outcome == OUTCOME_VOID)
        reject(worker->attempt, trial->entry);
    else
        FOR_EACH (const Trial, companion, companions)
            share_verdict(trial->entry, companion->entry);
    if (outcome != OUTCOME_GO_COLD)
        return;
    const Reading *run = judgement.decision.against_shortcut;
    g_autofree char *label = run->kind == READ_FAILED ? test_label(run->test) : NULL;
    attempt_end(worker->attempt, outcome,
                "only through it, the control `%s` differs from the baseline (%s%s%s)",
                trial->entry->id, label ? label : "", label ? " fails: " : "",
                run->detail ? run->detail : "more tests ran");
}

/* With fewer controls than steps, it repeats one. */
static void await_each(Worker *worker, const GPtrArray *controls, unsigned first, unsigned step)
{
    for (unsigned i = first; i < MAX(controls->len, step) && !attempt_is_over(worker->attempt);
         i += step) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, controls->pdata[i % controls->len]);
        await_together(worker, one);
    }
}

static bool can_be_together(const Round *round)
{
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Trial, trial, round->controls)
        if (!g_hash_table_add(sources, (Source *)trial->mutant->source))
            return false;
    return !round->settings.cold;
}

void controls_await_share(Worker *worker)
{
    const Attempt *attempt = worker->attempt;
    unsigned jobs = attempt->method.jobs;
    if (attempt_is_over(attempt))
        return;
    if (can_be_together(attempt->round))
        await_together(worker, attempt->round->controls);
    else if (attempt->method.traces)
        await_each(worker, attempt->round->controls, 0, 1);
    else /* The first worker, which runs the baseline, has the last share. */
        await_each(worker, attempt->round->controls, (worker->number + jobs - 1) % jobs, jobs);
}

bool controls_spare_first_worker(const Attempt *attempt)
{
    return (can_be_together(attempt->round) ? 1 : attempt->round->controls->len) <
           attempt->method.jobs;
}

bool controls_need_whole_trace(const Round *round)
{
    FOR_EACH (const Trial, trial, round->controls)
        if (!language_is_remark(trial->mutant))
            return true;
    return false;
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
