#include "round/executors.h"

enum {
    /* Code that runs at load time is executed by every test, so a list must be bounded. */
    NAMES_IN_ALL = 20000,
    LEAST_NAMES = 3,
};

static void write_entry(const Coverage *coverage, const Site *site, unsigned most, Entry *entry)
{
    const GPtrArray *tests = coverage->baseline->passed;
    g_autofree guint8 *parts = coverage_parts_in(coverage, site);
    entry->executed_by = g_ptr_array_new_with_free_func((GDestroyNotify)test_name_free);
    for (Part part = PART_EXECUTES; part >= PART_LOADS; part--)
        for (unsigned place = 0; place < tests->len; place++) {
            if (parts[place] == part && entry->executors++ < most)
                g_ptr_array_add(entry->executed_by, test_name_of(tests->pdata[place]));
        }
    entry->unconfined = site->probe == site->load;
}

static const char *why_unknown(const Attempt *attempt, const Mutant *mutant)
{
    const Traces *traces = &attempt->round->traces;
    if (g_hash_table_contains(attempt->tracing.unknown, mutant->source))
        return "no test loads it, though some test minds what it holds";
    if (probes_site(traces->probes, mutant))
        return "it runs outside of the test files";
    const char *problem = probes_problem(traces->probes, mutant->source);
    return problem ? problem : "it takes no probes under this runner";
}

static void note_unknown(const Attempt *attempt)
{
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Trial, trial, attempt->round->mutants)
        if (!attempt_site(attempt, trial->mutant) &&
            g_hash_table_add(told, (Source *)trial->mutant->source))
            strings_add_printf(attempt->round->context->record->notes,
                               "All tests judged the mutants in %s, since %s.", trial->mutant->file,
                               why_unknown(attempt, trial->mutant));
}

void executors_write(const Attempt *attempt)
{
    const GPtrArray *trials = attempt->round->mutants;
    if (attempt_coverage(attempt))
        note_unknown(attempt);
    FOR_EACH (const Trial, trial, trials) {
        const Site *site = attempt_site(attempt, trial->mutant);
        if (site)
            write_entry(attempt_coverage(attempt), site,
                        MAX(NAMES_IN_ALL / trials->len, LEAST_NAMES), trial->entry);
    }
}
