#include "round/group.h"

static const Candidate *first_of(const GPtrArray *group)
{
    return group->pdata[0];
}

static bool can_join(const GPtrArray *group, const GArray *edits, const Candidate *candidate)
{
    const Candidate *first = first_of(group);
    if (group->len >= MIN(first->most, candidate->most) ||
        first->is_executed != candidate->is_executed || first->is_careful != candidate->is_careful)
        return false;
    Edit edit = mutant_edit(candidate->trial->mutant);
    for (unsigned i = 0; i < edits->len; i++)
        if (edits_overlap(edit, g_array_index(edits, Edit, i)))
            return false;
    return true;
}

GPtrArray *group_take(GPtrArray *waiting)
{
    GPtrArray *group = g_ptr_array_new();
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    unsigned left = 0;
    FOR_EACH (Candidate, candidate, waiting) {
        if (group->len && !can_join(group, edits, candidate)) {
            waiting->pdata[left++] = candidate;
            continue;
        }
        Edit edit = mutant_edit(candidate->trial->mutant);
        g_array_append_val(edits, edit);
        g_ptr_array_add(group, candidate);
    }
    g_ptr_array_set_size(waiting, (int)left);
    return group;
}

bool group_await_run(Worker *worker, const GPtrArray *group, const Selection *selection,
                     Judgement *judgement)
{
    g_autoptr(GPtrArray) companions = g_ptr_array_new();
    for (unsigned i = 1; i < group->len; i++)
        g_ptr_array_add(companions, (Trial *)((const Candidate *)group->pdata[i])->trial);
    const Candidate *first = first_of(group);
    g_autoptr(Entry) entry = entry_new();
    Brief brief = {SUBJECT_GROUP, companions, .all = selection, .is_cold = first->is_careful};
    return judge_await(worker, &(Trial){first->trial->mutant, entry}, &brief, judgement);
}

/* Adds to `probed` those whose probes fit. NULL if there is none, or the run was not green. */
static Coverage *await_probed_run(Worker *worker, const GPtrArray *group, GPtrArray *probed)
{
    const Attempt *attempt = worker->attempt;
    const Coverage *coverage = attempt->tracing.whole;
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    FOR_EACH (const Candidate, candidate, group)
        g_ptr_array_add(mutants, (Mutant *)candidate->trial->mutant);
    g_auto(Probing) probing =
        probing_new(attempt->round->traces.probes, worker->harness->hits_path, mutants);
    g_auto(Choice) choice = choice_new(coverage);
    FOR_EACH (Candidate, candidate, group) {
        const Site *site = candidate->site;
        if (site->probe == site->load ||
            !probing_add(&probing, site, site->probe, coverage_is_in_process(coverage, site)))
            continue;
        g_ptr_array_add(probed, candidate);
        choice_add_executors(&choice, site);
    }
    /* In whole units, as the shared run will have them. */
    g_autoptr(Selection) selection = choice_units(&choice, NULL);
    selection->watch = WATCH_TRACED;
    /* Mutants that each end may hang together. */
    selection->patience = pace_patience(coverage->baseline, selection, true);
    bool shortcut = attempt->method.shortcut && !first_of(group)->is_careful;
    Limits limits = judge_limits(worker, selection, shortcut);
    limits.cpu_seconds = MIN(limits.cpu_seconds, pace_haste(coverage->baseline, selection,
                                                            coverage->shares_process, false));
    Run run = {.edits = probing.edits,
               .options = {selection, limits, .shortcut = shortcut},
               .log = "+survivors",
               .heading = "survivors together, traced"};
    Results *results = probed->len ? worker_await_run(worker, &run) : NULL;
    return results ? coverage_of_run(results, coverage->shares_process, NULL) : NULL;
}

static void send_back(GPtrArray *group, unsigned kept, GPtrArray *waiting)
{
    while (group->len > kept)
        g_ptr_array_add(waiting, g_ptr_array_steal_index(group, kept));
}

/* Whether nothing could keep a site from being executed. */
static bool needs_no_check(const Coverage *coverage, const GPtrArray *group)
{
    const Candidate *first = first_of(group);
    return !first->is_executed ||
           (group->len == 1 && (first->is_careful || !coverage->shares_process));
}

void group_await_unmasked(Worker *worker, GPtrArray *group, GPtrArray *waiting)
{
    const Coverage *coverage = worker->attempt->tracing.whole;
    if (needs_no_check(coverage, group))
        return;
    g_autoptr(GPtrArray) probed = g_ptr_array_new();
    g_autoptr(Coverage) together = await_probed_run(worker, group, probed);
    if (!probed->len || attempt_is_over(worker->attempt))
        return;
    g_autoptr(GPtrArray) masked = g_ptr_array_new();
    FOR_EACH (Candidate, candidate, probed)
        if (together && !coverage_is_kept(coverage, together, candidate->site))
            g_ptr_array_add(masked, candidate);
    if (together && masked->len < group->len) {
        FOR_EACH (Candidate, candidate, masked)
            g_ptr_array_remove(group, candidate);
        g_ptr_array_extend(waiting, masked, NULL, NULL);
    } else if (group->len == 1) {
        ((Candidate *)group->pdata[0])->is_careful = true;
    } else {
        send_back(group, group->len / 2, waiting);
        group_await_unmasked(worker, group, waiting);
    }
}
