#include "round/attempt.h"

#include "base/text.h"

enum {
    OUTPUT_LINES_SHOWN = 40
};

static void worker_free(void *worker)
{
    g_hash_table_unref(((Worker *)worker)->witnesses);
    g_free(worker);
}

Attempt *attempt_new(Round *round, Method method)
{
    Attempt *attempt = g_new(Attempt, 1);
    *attempt = (Attempt){.round = round, .method = method, .cancel = {.parent = &round->cancel}};
    attempt->doubts = doubts_new();
    attempt->workers = g_ptr_array_new_with_free_func(worker_free);
    attempt->tracing = (Tracing){.early = g_hash_table_new(NULL, NULL),
                                 .unfinished = g_hash_table_new(NULL, NULL),
                                 .unknown = g_hash_table_new(NULL, NULL)};
    for (unsigned number = 0; number < method.jobs; number++) {
        Worker worker = {attempt, number, round->pool->harnesses->pdata[number],
                         g_hash_table_new(NULL, NULL)};
        g_ptr_array_add(attempt->workers, g_memdup2(&worker, sizeof worker));
    }
    FOR_EACH (const Trial, trial, round->mutants)
        entry_reset(trial->entry);
    return attempt;
}

void attempt_free(Attempt *attempt)
{
    FOR_EACH (Harness, harness, attempt->round->pool->harnesses)
        harness_close_shortcut(harness);
    g_hash_table_unref(attempt->tracing.unknown);
    g_hash_table_unref(attempt->tracing.unfinished);
    g_hash_table_unref(attempt->tracing.early);
    g_ptr_array_unref(attempt->workers);
    doubts_free(attempt->doubts);
    g_free(attempt->why);
    g_free(attempt);
}

bool attempt_is_over(const Attempt *attempt)
{
    return cancel_is_set(&attempt->cancel);
}

void attempt_end(Attempt *attempt, Outcome outcome, const char *format, ...)
{
    if (!outcome || attempt->outcome == OUTCOME_VOID ||
        (attempt->outcome && outcome != OUTCOME_VOID))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *why = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(attempt->why);
    attempt->why = harness_localise(attempt->round->pool->harnesses->pdata[0], why);
    attempt->outcome = outcome;
    cancel_set(outcome == OUTCOME_VOID ? &attempt->round->cancel : &attempt->cancel);
}

static char *last_lines(const char *text)
{
    g_autofree char *plain = g_strchomp(text_without_colour(text));
    size_t start = strlen(plain);
    for (int i = 0; i < OUTPUT_LINES_SHOWN && start; i++)
        start = text_line_start(plain, start - 1);
    return *plain ? text_printable(plain + start, -1) : NULL;
}

void attempt_void_with_output(Attempt *attempt, const char *cause, const char *output)
{
    if (attempt->outcome != OUTCOME_VOID)
        attempt->round->context->record->problem_output = last_lines(output);
    attempt_end(attempt, OUTCOME_VOID, "%s", cause);
}

const Baseline *attempt_baseline(const Attempt *attempt)
{
    const Coverage *coverage = attempt_coverage(attempt);
    return attempt->round->baseline ? attempt->round->baseline
           : coverage               ? coverage->baseline
                                    : NULL;
}

const Coverage *attempt_coverage(const Attempt *attempt)
{
    return attempt->tracing.whole ? attempt->tracing.whole : attempt->tracing.partial;
}

const Site *attempt_site(const Attempt *attempt, const Mutant *mutant)
{
    const Coverage *coverage = attempt_coverage(attempt);
    const Site *site = coverage ? probes_site(attempt->round->traces.probes, mutant) : NULL;
    return site && coverage_knows(coverage, site) &&
                   !g_hash_table_contains(attempt->tracing.unknown, mutant->source)
               ? site
               : NULL;
}

bool attempt_holds_open(const Attempt *attempt, const Trial *trial)
{
    return g_hash_table_contains(attempt->tracing.early, trial) ||
           g_hash_table_contains(attempt->tracing.unfinished, trial);
}

void attempt_withdraw(Attempt *attempt, const Trial *trial)
{
    attempt->progress.judged -= trial->entry->verdict != VERDICT_VOID;
    entry_reset(trial->entry);
    g_hash_table_remove(attempt->doubts->witnesses, trial);
    g_hash_table_remove(attempt->tracing.early, trial);
    g_hash_table_remove(attempt->tracing.unfinished, trial);
}

void attempt_tell(const Attempt *attempt, const char *activity)
{
    const Round *round = attempt->round;
    if (!attempt_is_over(attempt))
        round->settings.observe(activity, attempt->progress.judged, round->mutants->len);
}
