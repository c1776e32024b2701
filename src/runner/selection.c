#include "runner/selection.h"

Selection *selection_new(void)
{
    Selection *selection = g_new0(Selection, 1);
    selection->units = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    selection->index = g_hash_table_new(NULL, NULL);
    return selection;
}

void selection_free(Selection *selection)
{
    g_hash_table_unref(selection->index);
    g_ptr_array_unref(selection->units);
    g_clear_pointer(&selection->tests, g_ptr_array_unref);
    g_free(selection);
}

void selection_add_unit(Selection *selection, const char *unit)
{
    unit = intern(unit);
    if (g_hash_table_add(selection->index, (char *)unit))
        g_ptr_array_add(selection->units, (char *)unit);
}

void selection_add_test(Selection *selection, const Test *test)
{
    if (!selection->tests)
        selection->tests = g_ptr_array_new();
    g_ptr_array_add(selection->tests, (Test *)test);
    selection_add_unit(selection, test->unit);
}

bool selection_has_unit(const Selection *selection, const char *unit)
{
    return g_hash_table_contains(selection->index, intern(unit));
}

void selection_extend(Selection *selection, const Selection *other, bool with_tests)
{
    FOR_EACH (char, unit, other->units)
        selection_add_unit(selection, unit);
    if (with_tests && other->tests)
        FOR_EACH (const Test, test, other->tests)
            selection_add_test(selection, test);
}

GPtrArray *selection_names(const Selection *selection, const char *unit)
{
    GPtrArray *names = strings_new();
    FOR_EACH (const Test, test, selection->tests)
        if (!unit || g_str_equal(test->unit, unit))
            strings_add(names, test->name, NULL);
    if (!names->len)
        strings_add(names, "mutate_selects_no_test", NULL);
    return names;
}

char *names_pattern(const GPtrArray *names)
{
    GString *pattern = g_string_new("^(");
    FOR_EACH (char, name, names) {
        g_autofree char *escaped = g_regex_escape_string(name, -1);
        g_string_append_printf(pattern, "%s|", escaped);
    }
    g_string_truncate(pattern, pattern->len - 1);
    return g_string_free(g_string_append(pattern, ")$"), FALSE);
}
