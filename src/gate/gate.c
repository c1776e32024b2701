#include "gate/internal.h"

/* Even a file with no mutant must be as it is in HEAD, or "no mutant" would be said of other text.
 */
static bool hold_to_head(const Gate *gate, GError **error)
{
    FOR_EACH (const Source, source, gate->sources->list)
        if (!gate->options->allow_dirty && !plan_is_committed(gate->repo, source, error))
            return false;
    return true;
}

static bool is_in_scope(const Scope *scope, const Exemption *exemption)
{
    const ChangedFile *file = g_hash_table_lookup(scope->by_source, exemption->source);
    return file && !memchr(&g_array_index(file->changed, bool, exemption->first_line), false,
                           exemption->last_line - exemption->first_line + 1);
}

static void apply_exemptions(const Gate *gate, const Scope *scope, const GPtrArray *mutants)
{
    FOR_EACH (const Exemption, exemption, gate->config->exemptions) {
        if (!g_hash_table_contains(scope->by_source, exemption->source))
            continue;
        g_autoptr(GPtrArray) ids = strings_new();
        FOR_EACH (Mutant, mutant, mutants) {
            if (!exemption_covers(exemption, mutant))
                continue;
            strings_add(ids, mutant->id, NULL);
            if (!mutant->equivalent)
                mutant->equivalent = g_strdup(exemption->reason);
        }
        bool partial = !is_in_scope(scope, exemption);
        if (partial && !ids->len)
            continue;
        ExemptionRecord noted = {g_strdup_printf("%s:%u:%u", gate->config->path,
                                                 exemption->place.line, exemption->place.column),
                                 g_steal_pointer(&ids), partial};
        g_ptr_array_add(gate->record->gate->exemptions, g_memdup2(&noted, sizeof noted));
    }
}

static void note_omissions(const Gate *gate, const Scope *scope, const Generated *generated)
{
    for (Standing standing = 0; standing < STANDING_COUNT; standing++) {
        GPtrArray *files =
            standing == STANDING_UNREAD ? generated->unread : scope->left_out[standing];
        if (files->len)
            g_ptr_array_add(
                gate->record->gate->omissions,
                g_memdup2(&(Omission){standing, g_ptr_array_ref(files)}, sizeof(Omission)));
    }
}

static void note_dropped(const Gate *gate, GHashTable *counts)
{
    g_autoptr(GList) rules = g_list_sort(g_hash_table_get_keys(counts), (GCompareFunc)strcmp);
    for (const GList *rule = rules; rule; rule = rule->next) {
        Dropped dropped = {g_strdup(rule->data),
                           GPOINTER_TO_UINT(g_hash_table_lookup(counts, rule->data))};
        g_ptr_array_add(gate->record->gate->dropped, g_memdup2(&dropped, sizeof dropped));
    }
}

GPtrArray *gate_plan(const char *root, Repo *repo, const GateOptions *options, Record *record,
                     Problems **problems, GError **error)
{
    g_autofree char *absolute = path_join(root, options->path);
    bool one_file = !g_file_test(absolute, G_FILE_TEST_IS_DIR);
    record->gate = gate_record_new();
    record->gate->path = g_strdup(*options->path ? options->path : ".");
    record->gate->folder = one_file ? path_folder(options->path) : g_strdup(options->path);

    g_autofree char *config_path = config_find(root, record->gate->folder);
    *problems = problems_new(config_path ? config_path : CONFIG_NAME);
    g_autoptr(Sources) sources = sources_new(root);
    g_autoptr(Config) config = config_read(config_path, record->gate->folder, sources, *problems);
    if (problems_count(*problems))
        return NULL;
    Gate gate = {options, repo, record, sources, config, *problems};
    g_autoptr(Scope) scope = scope_new(sources, config, options->path);
    if (!gate_fill_scope(&gate, scope, error) || !hold_to_head(&gate, error))
        return NULL;
    g_autoptr(Generated) generated = generate(root, scope->files, config->rules, error);
    if (!generated)
        return NULL;
    apply_exemptions(&gate, scope, generated->mutants);
    note_omissions(&gate, scope, generated);
    note_dropped(&gate, generated->dropped);
    g_autoptr(GPtrArray) plans = gate_make_plans(&gate, generated);
    return problems_count(*problems) || !gate_check_committed(&gate, plans, error)
               ? NULL
               : g_steal_pointer(&plans);
}

void gate_draft_exemptions(const GPtrArray *assignments)
{
    FOR_EACH (const Assignment, assignment, assignments)
        FOR_EACH (const Trial, trial, assignment->trials)
            if (assignment->plan->config_folder && !trial->mutant->control &&
                !trial->entry->equivalent &&
                (trial->entry->verdict == VERDICT_SURVIVED ||
                 trial->entry->effect == EFFECT_PASSES))
                trial->entry->exemption =
                    exemption_draft(assignment->plan->config_folder, trial->mutant);
}
