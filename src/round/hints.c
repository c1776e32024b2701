#include "round/hints.h"

enum {
    /* Mutants come roughly in the order of their files, so old kills are seldom near. */
    KILLS_REMEMBERED = 256
};

typedef struct {
    const Source *source;
    size_t offset;
    TestName *killer;
} Kill;

struct Hints {
    /* The TestName that killed each id in an earlier round. */
    GHashTable *earlier;
    GArray *kills;
};

static void kill_clear(void *data)
{
    test_name_free(((Kill *)data)->killer);
}

Hints *hints_new(GPtrArray *earlier)
{
    Hints *hints = g_new(Hints, 1);
    hints->earlier = table_new((GDestroyNotify)test_name_free);
    hints->kills = g_array_new(FALSE, FALSE, sizeof(Kill));
    g_array_set_clear_func(hints->kills, kill_clear);
    if (earlier)
        FOR_EACH (Entry, entry, earlier)
            if (entry->by == BY_TEST && entry->killed_by && entry->killed_by->name)
                g_hash_table_insert(hints->earlier, g_strdup(entry->id),
                                    g_steal_pointer(&entry->killed_by));
    return hints;
}

void hints_free(Hints *hints)
{
    g_array_unref(hints->kills);
    g_hash_table_unref(hints->earlier);
    g_free(hints);
}

void hints_learn(Hints *hints, const Mutant *mutant, const Test *killer)
{
    Kill kill = {mutant->source, mutant->offset, test_name_of(killer)};
    g_array_prepend_val(hints->kills, kill);
    if (hints->kills->len > KILLS_REMEMBERED)
        g_array_set_size(hints->kills, KILLS_REMEMBERED);
}

static const Test *look_up(const Baseline *baseline, const TestName *name)
{
    if (!name)
        return NULL;
    Test like = {.unit = intern(name->file), .name = name->name, .ordinal = name->ordinal};
    like.project = intern(name->project ? name->project : "");
    const Test *test = results_find(baseline->results, &like);
    return test && test->status == TEST_PASSED ? test : NULL;
}

static size_t distance(const Kill *kill, const Mutant *mutant)
{
    if (kill->source != mutant->source)
        return G_MAXSIZE;
    return MAX(kill->offset, mutant->offset) - MIN(kill->offset, mutant->offset);
}

static int compare_distances(const void *left, const void *right, void *mutant)
{
    size_t a = distance(left, mutant);
    size_t b = distance(right, mutant);
    return (a > b) - (a < b);
}

/* A test file is often named after the file that it tests. */
static bool is_namesake(const char *unit, const Mutant *mutant)
{
    const char *name = path_name(mutant->file);
    g_autofree char *stem = g_strndup(name, strcspn(name, "."));
    return *stem && strstr(path_name(unit), stem);
}

Selection *hints_order(const Hints *hints, const Mutant *mutant, const Baseline *baseline)
{
    Selection *order = selection_new();
    const Test *likeliest =
        mutant->killer ? baseline_named(baseline, mutant->killer)
                       : look_up(baseline, g_hash_table_lookup(hints->earlier, mutant->id));
    if (likeliest)
        selection_add_unit(order, likeliest->unit);
    g_autoptr(GArray) nearest = g_array_new(FALSE, FALSE, sizeof(Kill));
    g_array_append_vals(nearest, hints->kills->data, hints->kills->len);
    g_array_sort_with_data(nearest, compare_distances, (void *)mutant);
    for (unsigned i = 0; i < nearest->len; i++) {
        const Kill *kill = &g_array_index(nearest, Kill, i);
        const Test *test = kill->source == mutant->source ? look_up(baseline, kill->killer) : NULL;
        if (test)
            selection_add_unit(order, test->unit);
    }
    FOR_EACH (char, unit, baseline->units)
        if (is_namesake(unit, mutant))
            selection_add_unit(order, unit);
    return order;
}

void hints_add_earlier(const Hints *hints, Selection *units)
{
    g_autoptr(GList) killers = g_hash_table_get_values(hints->earlier);
    for (const GList *each = killers; each; each = each->next)
        selection_add_unit(units, ((const TestName *)each->data)->file);
}
