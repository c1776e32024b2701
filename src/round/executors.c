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

void executors_write(const Attempt *attempt)
{
    const GPtrArray *trials = attempt->round->mutants;
    FOR_EACH (const Trial, trial, trials) {
        const Site *site = attempt_site(attempt, trial->mutant);
        if (site)
            write_entry(attempt_coverage(attempt), site,
                        MAX(NAMES_IN_ALL / trials->len, LEAST_NAMES), trial->entry);
    }
}
