#include "verdict/coverage.h"

typedef struct {
    Part part;
    /* Of unsigned: places among the baseline's passing tests. NULL for all. */
    GArray *tests;
} Audience;

typedef struct {
    const Baseline *baseline;
    /* A GArray of places for each unit and name, and for each unit. */
    GHashTable *places;
    GHashTable *units;
} Index;

static GArray *places_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(unsigned));
}

static const Test *test_at(const Baseline *baseline, unsigned place)
{
    return baseline->passed->pdata[place];
}

static void index_fill(Index *index)
{
    for (unsigned place = 0; place < index->baseline->passed->len; place++) {
        const Test *test = test_at(index->baseline, place);
        GArray *places = g_hash_table_lookup(index->units, test->unit);
        if (!places)
            g_hash_table_insert(index->units, (char *)test->unit, places = places_new());
        g_array_append_val(places, place);
        char *key = g_strconcat(test->unit, "\n", test->name, NULL);
        places = g_hash_table_lookup(index->places, key);
        places = places ? g_array_ref(places) : places_new();
        g_hash_table_insert(index->places, key, g_array_append_val(places, place));
    }
}

static GArray *find_group(const Index *index, const GArray *unit, const char *name)
{
    GArray *places = places_new();
    for (unsigned i = 0; i < unit->len; i++) {
        const char *own = test_at(index->baseline, g_array_index(unit, unsigned, i))->name;
        if (g_str_has_prefix(own, name) && own[strlen(name)] == ' ')
            g_array_append_val(places, g_array_index(unit, unsigned, i));
    }
    return places;
}

static Audience find_audience(const Index *index, const Execution *execution, bool shares_process)
{
    if (!execution->unit)
        return (Audience){PART_LOADS, NULL};
    GArray *unit = g_hash_table_lookup(index->units, execution->unit);
    if (!unit)
        return (Audience){shares_process ? PART_BESIDE : PART_NONE, NULL};
    if (!execution->name)
        return (Audience){PART_LOADS, g_array_ref(unit)};
    g_autofree char *key = g_strconcat(execution->unit, "\n", execution->name, NULL);
    GArray *named = g_hash_table_lookup(index->places, key);
    g_autoptr(GArray) places = execution->is_group ? find_group(index, unit, execution->name)
                               : named             ? g_array_ref(named)
                                                   : NULL;
    return places && places->len ? (Audience){PART_EXECUTES, g_steal_pointer(&places)}
                                 : (Audience){PART_BESIDE, g_array_ref(unit)};
}

static void audience_clear(void *data)
{
    g_clear_pointer(&((Audience *)data)->tests, g_array_unref);
}

Coverage *coverage_new(Baseline *traced, bool shares_process)
{
    g_autoptr(GHashTable) places = table_new((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) units =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    Index index = {traced, places, units};
    index_fill(&index);
    Coverage coverage = {traced, shares_process, g_array_new(FALSE, FALSE, sizeof(Audience))};
    g_array_set_clear_func(coverage.audiences, audience_clear);
    const GArray *executions = traced->results->trace.executions;
    for (unsigned i = 0; i < executions->len; i++) {
        Audience audience =
            find_audience(&index, &g_array_index(executions, Execution, i), shares_process);
        g_array_append_val(coverage.audiences, audience);
    }
    return g_memdup2(&coverage, sizeof coverage);
}

Coverage *coverage_of_run(Results *results, bool shares_process, GError **error)
{
    const char *obstacle = results->tainted ? results->tainted : results->trace.obstacle;
    if (obstacle) {
        fail(error, "%s", obstacle);
        results_free(results);
        return NULL;
    }
    g_autoptr(GPtrArray) none = strings_new();
    g_autoptr(Baseline) traced = baseline_new(results, none, error);
    if (!traced)
        return g_prefix_error(error, "with probes in the code, "), NULL;
    if (!results->trace.executions->len)
        return fail(error, "the runner did not say which tests it was running"), NULL;
    return coverage_new(g_steal_pointer(&traced), shares_process);
}

void coverage_free(Coverage *coverage)
{
    g_array_unref(coverage->audiences);
    baseline_free(coverage->baseline);
    g_free(coverage);
}

static bool fires(const Execution *execution, unsigned first, unsigned end)
{
    unsigned low = 0;
    for (unsigned high = execution->probes->len; low < high;) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(execution->probes, unsigned, middle) < first)
            low = middle + 1;
        else
            high = middle;
    }
    return low < execution->probes->len && g_array_index(execution->probes, unsigned, low) < end;
}

guint8 *coverage_parts(const Coverage *coverage, unsigned first, unsigned end)
{
    const GArray *executions = coverage->baseline->results->trace.executions;
    unsigned count = coverage->baseline->passed->len;
    guint8 *parts = g_new0(guint8, count);
    Part of_all = PART_NONE;
    for (unsigned i = 0; i < executions->len; i++) {
        const Execution *execution = &g_array_index(executions, Execution, i);
        const Audience *audience = &g_array_index(coverage->audiences, Audience, i);
        Part part = fires(execution, first, end) ? audience->part
                    : execution->reads           ? MIN(audience->part, PART_READS)
                                                 : PART_NONE;
        if (!audience->tests)
            of_all = MAX(of_all, part);
        for (unsigned k = 0; part && audience->tests && k < audience->tests->len; k++) {
            guint8 *own = &parts[g_array_index(audience->tests, unsigned, k)];
            *own = MAX(*own, part);
        }
    }
    for (unsigned place = 0; of_all && place < count; place++)
        parts[place] = MAX(parts[place], of_all);
    return parts;
}

guint8 *coverage_parts_in(const Coverage *coverage, const Site *site)
{
    guint8 *parts = coverage_parts(coverage, site->probe, site->probe + 1);
    if (site->probe != site->load)
        return parts;
    g_autofree guint8 *in_file = coverage_parts(coverage, site->load, site->end);
    for (unsigned place = 0; place < coverage->baseline->passed->len; place++)
        parts[place] = MAX(parts[place], MIN(in_file[place], PART_LOADS));
    return parts;
}

bool coverage_knows(const Coverage *coverage, const Site *site)
{
    return !g_hash_table_contains(coverage->baseline->results->trace.outside,
                                  GUINT_TO_POINTER(site->load));
}

static bool any_fires(const Coverage *coverage, unsigned first, unsigned end)
{
    const GArray *executions = coverage->baseline->results->trace.executions;
    for (unsigned i = 0; i < executions->len; i++)
        if (g_array_index(coverage->audiences, Audience, i).part &&
            fires(&g_array_index(executions, Execution, i), first, end))
            return true;
    return false;
}

bool coverage_loads(const Coverage *coverage, const Site *site)
{
    return any_fires(coverage, site->load, site->end);
}

bool coverage_has_executor(const Coverage *coverage, const Site *site)
{
    return any_fires(coverage, site->probe,
                     site->probe == site->load ? site->end : site->probe + 1);
}

bool coverage_is_in_process(const Coverage *coverage, const Site *site)
{
    GHashTable *foreign = coverage->baseline->results->trace.foreign;
    for (unsigned probe = site->load; g_hash_table_size(foreign) && probe < site->end; probe++)
        if (g_hash_table_contains(foreign, GUINT_TO_POINTER(probe)))
            return false;
    return true;
}

bool coverage_executes(const Coverage *coverage, const Site *site, const Test *test)
{
    g_autofree guint8 *parts = coverage_parts_in(coverage, site);
    for (unsigned place = 0; place < coverage->baseline->passed->len; place++) {
        const Test *each = test_at(coverage->baseline, place);
        if (parts[place] >= PART_LOADS &&
            (!test ||
             (test->name ? test_is_twin(each, test) : !*test->unit || each->unit == test->unit)))
            return true;
    }
    return false;
}

bool coverage_is_kept(const Coverage *coverage, const Coverage *other, const Site *site)
{
    g_autofree guint8 *parts_there = coverage_parts_in(other, site);
    g_autoptr(GHashTable) there = g_hash_table_new(NULL, NULL);
    for (unsigned place = 0; place < other->baseline->passed->len; place++)
        if (parts_there[place] >= PART_BESIDE)
            g_hash_table_add(there, (Test *)results_find(coverage->baseline->results,
                                                         test_at(other->baseline, place)));
    g_autofree guint8 *parts = coverage_parts_in(coverage, site);
    for (unsigned place = 0; place < coverage->baseline->passed->len; place++)
        if (parts[place] == PART_EXECUTES &&
            !g_hash_table_contains(there, test_at(coverage->baseline, place)))
            return false;
    return g_hash_table_size(there);
}
