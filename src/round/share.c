#include "round/share.h"

static void assignment_free(void *data)
{
    g_ptr_array_unref(((Assignment *)data)->trials);
    g_free(data);
}

/* Mutants are dealt to the shards in turn, so that each gets some of every file. */
static void choose_mutants(const Share *share, const Plan *plan, GHashTable *chosen,
                           unsigned *dealt)
{
    FOR_EACH (Mutant, mutant, plan->spec->mutants)
        if (!mutant->control && (!share->only->len || strings_have(share->only, mutant->id)) &&
            (*dealt)++ % share->shards == share->shard - 1)
            g_hash_table_add(chosen, mutant);
}

/* A control runs with the mutants of its file. Of a file with none, it runs in the first shard.
 * A round always has one. */
static void choose_controls(const Share *share, const Plan *plan, GHashTable *chosen)
{
    g_autoptr(GHashTable) mutated = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) judged = g_hash_table_new(NULL, NULL);
    FOR_EACH (Mutant, mutant, plan->spec->mutants) {
        if (!mutant->control)
            g_hash_table_add(mutated, (Source *)mutant->source);
        if (g_hash_table_contains(chosen, mutant))
            g_hash_table_add(judged, (Source *)mutant->source);
    }
    unsigned before = g_hash_table_size(chosen);
    bool takes_rest = share->shard == 1 && !share->only->len;
    FOR_EACH (Mutant, mutant, plan->spec->mutants)
        if (mutant->control && (g_hash_table_contains(judged, mutant->source) ||
                                (takes_rest && !g_hash_table_contains(mutated, mutant->source))))
            g_hash_table_add(chosen, mutant);
    FOR_EACH (Mutant, mutant, plan->spec->mutants)
        if (mutant->control && g_hash_table_size(chosen) == before)
            g_hash_table_add(chosen, mutant);
}

GPtrArray *share_assign(const Share *share, const GPtrArray *plans, Record *record)
{
    GPtrArray *assignments = g_ptr_array_new_with_free_func(assignment_free);
    FOR_EACH (Plan, plan, plans) {
        g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
        unsigned dealt_before = record->total;
        choose_mutants(share, plan, chosen, &record->total);
        if (share->only->len && record->total == dealt_before)
            continue;
        choose_controls(share, plan, chosen);
        Assignment assignment = {plan, g_ptr_array_new_with_free_func(g_free)};
        FOR_EACH (const Mutant, mutant, plan->spec->mutants)
            if (g_hash_table_contains(chosen, mutant))
                g_ptr_array_add(assignment.trials, trial_new(mutant, record));
        g_ptr_array_add(assignments, g_memdup2(&assignment, sizeof assignment));
        plan_list_files(plan, record);
    }
    return assignments;
}
