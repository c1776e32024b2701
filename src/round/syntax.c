#include "round/syntax.h"

#include "round/run.h"
#include "round/schedule.h"
#include "runner/syntax.h"

enum {
    BATCH_MUTANTS = 500
};
static const size_t BATCH_SIZE = MEGABYTES(4);

/* The trials that one run of a parser checks. */
typedef struct {
    GPtrArray *trials;
    size_t size;
} Batch;

static void batch_free(void *data)
{
    g_ptr_array_unref(((Batch *)data)->trials);
    g_free(data);
}

static void settle(const Baseline *baseline, const Trial *trial, const char *message)
{
    Entry *entry = trial->entry;
    const char *killer = trial->mutant->killer;
    entry->verdict = verdict_if_unparsed(entry->verdict, entry->by,
                                         killer && baseline_unit_named(baseline, killer));
    if (entry->verdict != VERDICT_UNVIABLE)
        return;
    entry->by = BY_NOTHING;
    entry->reason = REASON_NONE;
    entry->effect = EFFECT_UNKNOWN;
    g_clear_pointer(&entry->killed_by, test_name_free);
    g_free(entry->detail);
    entry->detail = g_strconcat("it does not parse\n", message, NULL);
}

static void await_batch(void *data, void *item)
{
    const Worker *worker = data;
    const Batch *batch = item;
    const Baseline *baseline = worker->attempt->round->baseline;
    g_autoptr(GPtrArray) mutants = g_ptr_array_new();
    FOR_EACH (const Trial, trial, batch->trials)
        g_ptr_array_add(mutants, (Mutant *)trial->mutant);
    const Mutant *first = mutants->pdata[0];
    bool is_runners = language_of(first->file) == worker->harness->suite->runner->language;
    Limits limits = worker_limits(worker, false);
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) messages = harness_await_syntax_errors(
        worker->harness, mutants, is_runners ? baseline->results->interpreter : NULL, &limits,
        &error);
    if (!messages && !attempt_is_over(worker->attempt))
        attempt_end(worker->attempt, OUTCOME_VOID, "cannot check that the mutants of %s parse: %s",
                    first->file, error->message);
    if (!messages)
        return;
    FOR_EACH (const Trial, trial, batch->trials)
        if (g_hash_table_contains(messages, trial->mutant))
            settle(baseline, trial, g_hash_table_lookup(messages, trial->mutant));
}

static void check_here(const Baseline *baseline, const Grammar *grammar, const Trial *trial)
{
    g_autoptr(GBytes) mutated = mutant_apply(trial->mutant);
    g_autoptr(GError) error = NULL;
    if (!grammar->parses(mutated, &error) && grammar->parses(trial->mutant->source->bytes, NULL))
        settle(baseline, trial, error->message);
}

void syntax_check(Attempt *attempt)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(batch_free);
    g_autoptr(GHashTable) filling = g_hash_table_new(NULL, NULL);
    FOR_EACH (Trial, trial, attempt->round->mutants) {
        const Grammar *grammar = grammar_of_source(trial->mutant->source);
        const Site *site = attempt_site(attempt, trial->mutant);
        bool is_known =
            (site && site->parses) || g_hash_table_contains(attempt->round->parsed, trial->mutant);
        if (!grammar || attempt_is_over(attempt) || !verdict_needs_parse(trial->entry->verdict) ||
            is_known)
            continue;
        if (grammar->parses)
            check_here(attempt->round->baseline, grammar, trial);
        if (!grammar->checker)
            continue;
        Batch *batch = g_hash_table_lookup(filling, grammar);
        if (!batch || batch->size > BATCH_SIZE || batch->trials->len == BATCH_MUTANTS) {
            batch = g_memdup2(&(Batch){g_ptr_array_new(), 0}, sizeof *batch);
            g_ptr_array_add(batches, batch);
            g_hash_table_insert(filling, (Grammar *)grammar, batch);
        }
        g_ptr_array_add(batch->trials, trial);
        batch->size += trial->mutant->source->size;
    }
    schedule_queue(attempt->workers, await_batch, &(Queue){batches, &attempt->cancel, 0});
}
