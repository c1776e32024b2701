#include "round/reach.h"

#include "language/edits.h"
#include "round/judge.h"
#include "round/schedule.h"
#include "verdict/reach.h"

/* One canary, and the trials that it speaks for. */
typedef struct {
    Mutant *mutant;
    GPtrArray *trials;
    /* A canary for several files has shown already that no test loads this one. */
    bool is_unloaded;
} Canary;

static void canary_free(void *data)
{
    Canary *canary = data;
    mutant_free(canary->mutant);
    g_ptr_array_unref(canary->trials);
    g_free(canary);
}

/* `fact` is the other copy's path, or why the canary got no verdict. */
static char *explain(const Round *round, const Mutant *mutant, Reach reach, const char *fact)
{
    const Language *language = language_of(mutant->file);
    if (reach == REACH_UNKNOWN)
        return g_strconcat("its canary got no verdict: ", fact, NULL);
    if (reach == REACH_OTHER_COPY)
        return g_strdup_printf(
            "the tests load %s in place of this file; point them at the source, %s", fact,
            language->copy_advice ? language->copy_advice : "or give `build`");
    if (language->is_compiled)
        return mutant->condition ? g_strdup_printf("this line is not compiled: it is behind %s",
                                                   mutant->condition)
                                 : g_strdup("this line is not compiled for the tests");
    if (round->context->record->gate)
        return g_strdup("no test loads this file");
    return g_strconcat(
        "the tests do not load this file: they load another copy, such as an "
        "installed package or a built folder, or none",
        round->settings.isolation == ISOLATION_COPY
            ? "; if they load the checkout by its path, use --isolation overlay or in-place"
            : "",
        NULL);
}

static void settle(const Round *round, const Trial *trial, Reach reach, const char *fact)
{
    Entry *entry = trial->entry;
    entry->verdict = reach_verdict(reach, round->context->record->gate != NULL,
                                   entry->equivalent != NULL, &entry->reason);
    g_clear_pointer(&entry->reach, g_free);
    static const char *const proofs[] = {
        [REACH_BY_KILL] = "kill", [REACH_BY_TRACE] = "trace", [REACH_BY_CANARY] = "canary"};
    if (reach < REACH_NONE) {
        entry->reach = g_strdup(proofs[reach]);
    } else {
        g_free(entry->detail);
        entry->detail = explain(round, trial->mutant, reach, fact);
    }
}

/* What the tests load in place of a file that they do not load, as far as that can be found. */
static char *await_other_copy(Worker *worker, const Mutant *canary)
{
    const Baseline *baseline = worker->attempt->round->baseline;
    const char *seen = g_hash_table_lookup(baseline->results->other_copies, canary->file);
    if (seen)
        return harness_localise(worker->harness, seen);
    const Suite *suite = worker->harness->suite;
    const Language *language = language_of(canary->file);
    g_autofree char *path =
        language->find_built_copy
            ? language->find_built_copy(suite->sources->root, suite->root, canary->file)
            : NULL;
    g_autoptr(Sources) elsewhere = sources_new(suite->sources->root);
    const Source *source = path ? sources_add(elsewhere, path, NULL) : NULL;
    if (!source)
        return NULL;
    g_autoptr(Mutant) place = mutant_new(source, 0, 0, "");
    place->id = g_strdup(canary->id);
    g_autoptr(Mutant) second = language_canary(place);
    g_autoptr(Entry) entry = entry_new();
    g_auto(Judgement) judgement = {0};
    bool noticed = judge_await(worker, &(Trial){second, entry}, &(Brief){.subject = SUBJECT_CANARY},
                               &judgement) &&
                   reach_of_canary(&judgement.decision, true) == REACH_BY_CANARY;
    return noticed ? g_steal_pointer(&path) : NULL;
}

static void await_canary(void *data, void *item)
{
    Worker *worker = data;
    const Canary *canary = item;
    g_autoptr(Entry) found = entry_new();
    g_auto(Judgement) judgement = {0};
    if (!canary->is_unloaded && !judge_await(worker, &(Trial){canary->mutant, found},
                                             &(Brief){.subject = SUBJECT_CANARY}, &judgement))
        return;
    Reach reach =
        canary->is_unloaded
            ? REACH_NONE
            : reach_of_canary(&judgement.decision, language_canary_builds(canary->mutant->file));
    g_autofree char *copy = reach == REACH_NONE ? await_other_copy(worker, canary->mutant) : NULL;
    FOR_EACH (const Trial, trial, canary->trials) {
        strings_add_printf(trial->entry->runs, "canary: %s",
                           reach == REACH_BY_CANARY ? "noticed" : "not noticed");
        settle(worker->attempt->round, trial, copy ? REACH_OTHER_COPY : reach,
               copy ? copy : found->detail);
    }
}

/* Survivors whose canaries are the same edit share one. */
static void add_canary(GPtrArray *canaries, GHashTable *by_place, Trial *trial, bool is_unloaded)
{
    const Mutant *mutant = trial->mutant;
    g_autoptr(Mutant) edit =
        language_of(mutant->file)->is_compiled ? language_canary(mutant) : NULL;
    g_autofree char *place = g_strdup_printf("%zu %s", edit ? edit->offset : 0, mutant->file);
    Canary *canary = g_hash_table_lookup(by_place, place);
    if (!canary) {
        edit = edit ? edit : language_canary(mutant);
        canary = g_memdup2(&(Canary){g_steal_pointer(&edit), g_ptr_array_new(), is_unloaded},
                           sizeof *canary);
        g_ptr_array_add(canaries, canary);
        g_hash_table_insert(by_place, g_steal_pointer(&place), canary);
    }
    g_ptr_array_add(canary->trials, trial);
}

void reach_prove(Attempt *attempt)
{
    const Round *round = attempt->round;
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Trial, trial, round->mutants)
        if (reach_follows_from(trial->entry->verdict,
                               language_of(trial->mutant->file)->is_compiled))
            g_hash_table_add(reached, (void *)trial->mutant->source);
    g_autoptr(GPtrArray) canaries = g_ptr_array_new_with_free_func(canary_free);
    g_autoptr(GHashTable) by_place = table_new(NULL);
    FOR_EACH (Trial, trial, round->mutants) {
        const Entry *entry = trial->entry;
        bool passed = entry->verdict == VERDICT_SURVIVED || entry->verdict == VERDICT_EQUIVALENT;
        if (!passed || g_strcmp0(entry->reach, "canary") == 0)
            continue;
        const Site *site = attempt->tracing.whole ? attempt_site(attempt, trial->mutant) : NULL;
        if (g_hash_table_contains(reached, trial->mutant->source))
            settle(round, trial, REACH_BY_KILL, NULL);
        else if (site && coverage_loads(attempt->tracing.whole, site))
            settle(round, trial, REACH_BY_TRACE, NULL);
        else
            add_canary(canaries, by_place, trial, site != NULL);
    }
    if (canaries->len)
        attempt_tell(attempt, "checking that the tests reach the survivors");
    schedule_queue(attempt->workers, await_canary, &(Queue){canaries, &attempt->cancel, 0});
}
