#include "runner/results.h"

#include "base/text.h"

static void test_free(void *data)
{
    Test *test = data;
    g_free(test->name);
    g_free(test->message);
    g_free(test);
}

static void load_error_clear(void *data)
{
    g_free(((LoadError *)data)->message);
}

static void execution_clear(void *data)
{
    g_free(((Execution *)data)->name);
    g_array_unref(((Execution *)data)->probes);
}

static guint hash_test(const void *data)
{
    const Test *test = data;
    return (g_str_hash(test->name) * 31 + g_direct_hash(test->unit)) * 31 + test->ordinal;
}

static gboolean same_test(const void *left, const void *right)
{
    const Test *a = left;
    const Test *b = right;
    return test_is_twin(a, b) && a->ordinal == b->ordinal;
}

bool test_is_twin(const Test *test, const Test *other)
{
    return test->unit == other->unit && test->project == other->project &&
           g_str_equal(test->name, other->name);
}

Results *results_new(void)
{
    Results *results = g_new0(Results, 1);
    results->tests = g_ptr_array_new_with_free_func(test_free);
    results->load_errors = g_array_new(FALSE, FALSE, sizeof(LoadError));
    g_array_set_clear_func(results->load_errors, load_error_clear);
    results->casualties = g_array_new(FALSE, FALSE, sizeof(Casualty));
    results->loaded = table_new(g_free);
    results->other_copies = table_new(g_free);
    results->trace = (Trace){g_array_new(FALSE, FALSE, sizeof(Execution)),
                             g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL), NULL};
    g_array_set_clear_func(results->trace.executions, execution_clear);
    results->index = g_hash_table_new(hash_test, same_test);
    return results;
}

void results_free(Results *results)
{
    g_hash_table_unref(results->index);
    g_array_unref(results->trace.executions);
    g_hash_table_unref(results->trace.foreign);
    g_hash_table_unref(results->trace.outside);
    g_free(results->trace.obstacle);
    g_hash_table_unref(results->other_copies);
    g_hash_table_unref(results->loaded);
    g_array_unref(results->casualties);
    g_array_unref(results->load_errors);
    g_ptr_array_unref(results->tests);
    g_free(results->build_error);
    g_free(results->unreadable);
    g_free(results->outside);
    g_free(results->type_error);
    g_free(results->tainted);
    g_free(results->output);
    g_free(results->version);
    g_free(results->interpreter);
    g_free(results);
}

Test *results_add(Results *results, const char *unit, const char *project, const char *name,
                  TestStatus status)
{
    Test *test = g_new0(Test, 1);
    test->unit = intern(unit);
    test->project = intern(project ? project : "");
    test->name = g_strdup(name);
    test->status = status;
    g_ptr_array_add(results->tests, test);
    results->began = true;
    return test;
}

void results_add_load_error(Results *results, const char *unit, const char *message)
{
    LoadError added = {intern(unit), text_first_line(message ? message : "no message")};
    g_array_append_val(results->load_errors, added);
}

void results_note(char **slot, const char *message)
{
    if (!*slot)
        *slot = text_first_line(message ? message : "no message");
}

void results_seal(Results *results)
{
    FOR_EACH (Test, test, results->tests) {
        Test *first = g_hash_table_lookup(results->index, test);
        test->ordinal = first ? first->twins : 0;
        (first ? first : test)->twins++;
        g_hash_table_add(results->index, test);
    }
    FOR_EACH (Test, test, results->tests) {
        Test first = *test;
        first.ordinal = 0;
        if (test->ordinal)
            test->twins = results_find(results, &first)->twins;
    }
}

const Test *results_find(const Results *results, const Test *like)
{
    return g_hash_table_lookup(results->index, like);
}

char *test_label(const Test *test)
{
    GString *label = g_string_new(NULL);
    if (*test->project)
        g_string_append_printf(label, "[%s] ", test->project);
    bool has_unit = *test->unit && !g_str_equal(test->unit, ".");
    if (has_unit && *test->name && !g_str_equal(test->unit, test->name))
        g_string_append_printf(label, "%s > ", test->unit);
    g_string_append(label, *test->name || !has_unit ? test->name : test->unit);
    if (test->ordinal)
        g_string_append_printf(label, " (no. %u of that name)", test->ordinal + 1);
    g_autofree char *raw = g_string_free(label, FALSE);
    return text_one_line(raw);
}
