#include "round/state.h"

#include "spec/language.h"

/* One canary, and the trials that it speaks for. */
typedef struct {
    Mutant *canary;
    GPtrArray *trials;
} Probe;

static void probe_free(void *data)
{
    Probe *probe = data;
    mutant_free(probe->canary);
    g_ptr_array_unref(probe->trials);
    g_free(probe);
}

static char *explain_unreached(const Round *round, const Mutant *mutant, const char *other_copy)
{
    if (other_copy)
        return g_strdup_printf(
            "the tests load %s in place of this file; point them at the source%s", other_copy,
            g_str_has_suffix(mutant->file, ".py")
                ? ", with an editable install or PYTHONPATH in `env`"
                : ", or give `build`");
    if (language_is_compiled(mutant->file))
        return mutant->condition ? g_strdup_printf("this line is not compiled: it is behind %s",
                                                   mutant->condition)
                                 : g_strdup("this line is not compiled for the tests");
    if (round->ledger->record->gate)
        return g_strdup("no test loads this file");
    return g_strconcat(
        "the tests do not load this file: they load another copy, such as an "
        "installed package or a built folder, or none",
        round->settings.isolation == ISOLATION_COPY
            ? "; if they load the checkout by its path, use --isolation overlay or in-place"
            : "",
        NULL);
}

static void settle(const Round *round, const Trial *trial, const char *proof,
                   const char *other_copy)
{
    Entry *entry = trial->entry;
    /* To a gate, code that no test loads is as untested as code can be. */
    bool counts = proof || (round->ledger->record->gate && !other_copy);
    entry->verdict = verdict_of_survivor(counts, trial->mutant->equivalent != NULL, &entry->reason);
    entry->reach = g_strdup(proof);
    if (!proof) {
        g_free(entry->detail);
        entry->detail = explain_unreached(round, trial->mutant, other_copy);
    }
}

static bool fly(Worker *worker, const Mutant *canary, Entry *entry, bool *noticed)
{
    g_auto(Judgement) judgement = {0};
    if (!judge(worker, canary, entry, &judgement))
        return false;
    *noticed = verdict_canary_noticed(&judgement.decision);
    return true;
}

/* A file of the same name in the folders where JavaScript packages are built to. */
static char *find_built_copy(const Suite *suite, const char *path)
{
    const char *inside = path_below(suite->root, path);
    const char *rest = inside && strchr(inside, '/') ? strchr(inside, '/') + 1 : inside;
    const char *dot = rest ? strrchr(rest, '.') : NULL;
    for (const char *const *folder = WORDS("dist", "build", "lib", "out"); dot && *folder; folder++)
        for (const char *const *suffix = WORDS(".js", ".mjs", ".cjs"); *suffix; suffix++) {
            g_autofree char *name =
                g_strdup_printf("%s/%.*s%s", *folder, (int)(dot - rest), rest, *suffix);
            g_autofree char *copy = path_join(suite->root, name);
            if (!g_str_equal(copy, path) && file_exists(suite->sources->root, copy))
                return g_steal_pointer(&copy);
        }
    return NULL;
}

/* What the tests load in place of a file that they do not load, as far as that can be found. */
static char *find_other_copy(Worker *worker, const Mutant *canary)
{
    Round *round = worker->round;
    const char *seen = g_hash_table_lookup(round->baseline->results->other_copies, canary->file);
    if (seen)
        return worker_scrub(worker, seen);
    g_autofree char *path = find_built_copy(round->plan->suite, canary->file);
    g_autoptr(Sources) elsewhere = sources_new(round->plan->sources->root);
    const Source *source = path ? sources_add(elsewhere, path, NULL) : NULL;
    if (!source)
        return NULL;
    g_autoptr(Mutant) place = mutant_new(source, 0, 0, "");
    place->id = g_strdup(canary->id);
    g_autoptr(Mutant) second = language_canary(place);
    g_autoptr(Entry) entry = entry_new();
    bool noticed = false;
    return fly(worker, second, entry, &noticed) && noticed ? g_steal_pointer(&path) : NULL;
}

static void probe(Worker *worker, const Probe *each)
{
    Round *round = worker->round;
    g_autoptr(Entry) found = entry_new();
    bool noticed;
    if (!fly(worker, each->canary, found, &noticed))
        return;
    bool unclear = !noticed && found->verdict != VERDICT_SURVIVED;
    g_autofree char *other_copy = noticed || unclear ? NULL : find_other_copy(worker, each->canary);
    FOR_EACH (const Trial, trial, each->trials) {
        Entry *entry = trial->entry;
        strings_add_printf(entry->runs, "canary: %s", noticed ? "noticed" : "not noticed");
        settle(round, trial, noticed ? "canary" : NULL, other_copy);
        if (unclear) {
            entry->verdict = VERDICT_INCONCLUSIVE;
            entry->reason = found->reason;
            g_free(entry->detail);
            entry->detail = g_strconcat("its canary got no verdict: ", found->detail, NULL);
        }
    }
}

static void take_probes(void *data)
{
    Worker *worker = data;
    for (const Probe *each; (each = round_take(worker->round));)
        probe(worker, each);
}

void reach_prove(Round *round)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Trial, trial, round->mutants)
        if (trial->entry->verdict == VERDICT_KILLED && !language_is_compiled(trial->mutant->file))
            g_hash_table_add(reached, (void *)trial->mutant->source);
    g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func(probe_free);
    g_autoptr(GHashTable) by_place = table_new(NULL);
    FOR_EACH (Trial, trial, round->mutants) {
        const Mutant *mutant = trial->mutant;
        if (trial->entry->verdict != VERDICT_SURVIVED)
            continue;
        if (g_hash_table_contains(reached, mutant->source)) {
            settle(round, trial, "kill", NULL);
            continue;
        }
        g_autoptr(Mutant) canary = language_canary(mutant);
        g_autofree char *place = g_strdup_printf("%zu %s", canary->offset, canary->file);
        Probe *each = g_hash_table_lookup(by_place, place);
        if (!each) {
            each = g_memdup2(&(Probe){g_steal_pointer(&canary), g_ptr_array_new()}, sizeof *each);
            g_ptr_array_add(probes, each);
            g_hash_table_insert(by_place, g_steal_pointer(&place), each);
        }
        g_ptr_array_add(each->trials, trial);
    }
    round_share_out(round, "checking that the tests reach the survivors", probes, take_probes);
}
