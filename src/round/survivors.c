#include "round/survivors.h"

#include "language/edits.h"
#include "round/group.h"
#include "round/mutants.h"
#include "round/resume.h"

typedef struct {
    /* Of Candidate. */
    GPtrArray *waiting;
    /* Of Trial: those in files that no test loads. */
    GPtrArray *unloaded;
} Work;

static void let_stand(Attempt *attempt, const Trial *trial, const char *run)
{
    strings_add(trial->entry->runs, run, NULL);
    g_hash_table_remove(attempt->tracing.unfinished, trial);
    resume_note(attempt, trial);
}

/* If no test minds that these files cannot be read, none can mind a mutant in them. */
static void await_unloaded(Worker *worker, const GPtrArray *trials)
{
    Attempt *attempt = worker->attempt;
    g_autoptr(GPtrArray) canaries = mutants_new();
    g_autoptr(GPtrArray) planted = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Trial, trial, trials)
        if (g_hash_table_add(sources, (Source *)trial->mutant->source)) {
            Mutant *canary = language_gibberish(trial->mutant->source);
            canary->id = g_strdup("+canary");
            g_ptr_array_add(canaries, canary);
            g_ptr_array_add(planted, g_memdup2(&(Trial){canary, NULL}, sizeof(Trial)));
        }
    g_autofree Trial *first = g_ptr_array_steal_index(planted, 0);
    g_autoptr(Entry) found = first->entry = entry_new();
    g_auto(Judgement) judgement = {0};
    if (!judge_await(worker, first, &(Brief){SUBJECT_GROUP, .companions = planted}, &judgement))
        return;
    FOR_EACH (const Trial, trial, trials)
        if (found->verdict == VERDICT_SURVIVED) {
            trial->entry->method = g_strdup(found->method);
            let_stand(attempt, trial, NULL);
        } else {
            g_hash_table_add(attempt->tracing.unknown, (Source *)trial->mutant->source);
            attempt_withdraw(attempt, trial);
        }
}

static bool is_at_fault(const Test *test, const void *data)
{
    const Reading *failure = data;
    return failure->test ? test_is_twin(test, failure->test) : test->unit == failure->unit;
}

/* What failed, after the tests that run these mutants first. */
static Selection *select_for_blame(const Attempt *attempt, const GPtrArray *group,
                                   const Reading *failure)
{
    g_auto(Choice) choice = choice_new(attempt->tracing.whole);
    FOR_EACH (const Candidate, candidate, group)
        choice_add_parts(&choice, candidate->site, PART_EXECUTES);
    choice_add_if(&choice, is_at_fault, failure);
    g_autoptr(Selection) first = selection_new();
    selection_add_unit(first, failure->test ? failure->test->unit : failure->unit);
    return choice_tests(&choice, first);
}

/* Halves the group on a few tests, and judges by those each mutant that fails them alone. */
static void await_blame(Worker *worker, const GPtrArray *group, const Reading *failure)
{
    g_autoptr(Selection) selection = select_for_blame(worker->attempt, group, failure);
    if (group->len == 1) {
        const Candidate *candidate = group->pdata[0];
        attempt_withdraw(worker->attempt, candidate->trial);
        mutant_await_judged(worker, candidate->trial,
                            (Brief){.first = selection, .site = candidate->site});
        return;
    }
    g_auto(Judgement) judgement = {0};
    if (!group_await_run(worker, group, selection, &judgement) ||
        judgement.decision.verdict == VERDICT_SURVIVED)
        return;
    for (unsigned half = 0; half < 2; half++) {
        g_autoptr(GPtrArray) part = g_ptr_array_new();
        for (unsigned i = half; i < group->len; i += 2)
            g_ptr_array_add(part, group->pdata[i]);
        await_blame(worker, part, failure);
    }
}

/* Each step is dearer than the last: find the cause by the test that failed; run the group with
 * more care; halve it; judge a mutant by all tests. */
static void await_split(Worker *worker, const GPtrArray *group, const Reading *failure,
                        GPtrArray *waiting)
{
    Attempt *attempt = worker->attempt;
    if (failure->test || failure->unit)
        await_blame(worker, group, failure);
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    FOR_EACH (Candidate, candidate, group)
        if (g_hash_table_contains(attempt->tracing.unfinished, candidate->trial))
            g_ptr_array_add(left, candidate);
    bool is_unexplained = left->len == group->len;
    if (is_unexplained && group->len == 1) {
        const Trial *trial = ((const Candidate *)group->pdata[0])->trial;
        attempt_withdraw(attempt, trial);
        mutant_await_judged(worker, trial, (Brief){0});
        return;
    }
    FOR_EACH (Candidate, candidate, left) {
        if (is_unexplained && candidate->is_careful)
            candidate->most = (group->len + 1) / 2;
        candidate->is_careful |= is_unexplained;
    }
    g_ptr_array_extend(waiting, left, NULL, NULL);
}

static void await_group(Worker *worker, GPtrArray *waiting)
{
    Attempt *attempt = worker->attempt;
    g_autoptr(GPtrArray) group = group_take(waiting);
    group_await_unmasked(worker, group, waiting);
    g_auto(Choice) choice = choice_new(attempt->tracing.whole);
    FOR_EACH (const Candidate, candidate, group)
        choice_add_witnesses(&choice, candidate->site,
                             candidate->is_careful && candidate->is_executed);
    g_autoptr(Selection) witnesses = choice_units(&choice, NULL);
    g_auto(Judgement) judgement = {0};
    if (witnesses->units->len && !group_await_run(worker, group, witnesses, &judgement))
        return;
    if (witnesses->units->len && judgement.decision.verdict != VERDICT_SURVIVED) {
        await_split(worker, group, judgement.decision.evidence, waiting);
        return;
    }
    g_autofree char *planted =
        group->len > 1 ? g_strdup_printf("%u mutants", group->len) : g_strdup("mutant");
    g_autofree char *run = g_strdup_printf("%s, later tests, %s: passed", planted,
                                           judgement.decision.shortcut ? "shortcut" : "cold");
    FOR_EACH (const Candidate, candidate, group)
        let_stand(attempt, candidate->trial, witnesses->units->len ? run : NULL);
}

static void await_work(void *data, void *item)
{
    Worker *worker = data;
    Work *work = item;
    g_autoptr(GPtrArray) unloaded = g_steal_pointer(&work->unloaded);
    if (unloaded && unloaded->len)
        await_unloaded(worker, unloaded);
    while (work->waiting->len && !attempt_is_over(worker->attempt))
        await_group(worker, work->waiting);
}

/* Those that need the most tests come first, so that they fall into the same few groups. */
static int compare_needs(const void *left, const void *right, void *needs)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(needs, *(void *const *)right)) -
           GPOINTER_TO_INT(g_hash_table_lookup(needs, *(void *const *)left));
}

bool survivors_settle(Attempt *attempt)
{
    const Coverage *coverage = attempt->tracing.whole;
    if (!g_hash_table_size(attempt->tracing.unfinished) || attempt_is_over(attempt))
        return false;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) needs = g_hash_table_new(NULL, NULL);
    Work work = {.unloaded = g_ptr_array_new()};
    FOR_EACH (Trial, trial, attempt->round->mutants) {
        if (!g_hash_table_contains(attempt->tracing.unfinished, trial))
            continue;
        const Site *site = attempt_site(attempt, trial->mutant);
        if (!coverage_loads(coverage, site)) {
            g_ptr_array_add(work.unloaded, trial);
            continue;
        }
        Candidate *candidate = g_new(Candidate, 1);
        *candidate =
            (Candidate){trial, site, coverage_has_executor(coverage, site), false, G_MAXUINT};
        g_auto(Choice) choice = choice_new(coverage);
        choice_add_witnesses(&choice, site, false);
        g_hash_table_insert(needs, candidate, GINT_TO_POINTER(choice_count(&choice)));
        g_ptr_array_add(candidates, candidate);
    }
    g_autoptr(GPtrArray) waiting = work.waiting = g_ptr_array_new();
    g_ptr_array_extend(waiting, candidates, NULL, NULL);
    g_ptr_array_sort_with_data(waiting, compare_needs, needs);
    attempt_tell(attempt, "running the later tests on the survivors");
    schedule_everyone(attempt->workers, await_work, &work);
    return !attempt_is_over(attempt) && attempt->progress.judged < attempt->round->mutants->len;
}
