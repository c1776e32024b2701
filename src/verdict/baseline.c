#include "verdict/baseline.h"

#include "base/text.h"

static bool check_green(const Results *results, GError **error)
{
    g_autofree char *ended = ending_describe(results->ending);
    if (results->build_error)
        return fail(error, "the clean code does not build: %s", results->build_error);
    if (results->ending.kind == END_TIMEOUT)
        return fail(error, "the tests %s; raise --timeout if they are just slow", ended);
    if (results->ending.kind == END_MEMORY)
        return fail(error, "the tests %s; raise --memory", ended);
    FOR_EACH (const Test, test, results->tests) {
        g_autofree char *label = test->status == TEST_FAILED ? test_label(test) : NULL;
        if (label)
            return fail(error, "%s fails%s%s", label, test->message ? ": " : "",
                        test->message ? test->message : "");
    }
    if (results->load_errors->len) {
        const LoadError *first = &g_array_index(results->load_errors, LoadError, 0);
        return fail(error, "%s cannot load: %s", first->unit ? first->unit : "the suite",
                    first->message);
    }
    if (results->unreadable || results->outside)
        return fail(error, "%s", results->unreadable ? results->unreadable : results->outside);
    if (!ending_is_success(results->ending))
        return fail(error, "the runner %s", ended);
    if (results->cut_off || results->casualties->len)
        return fail(error, "the runner %s before its report was complete", ended);
    FOR_EACH (const Test, test, results->tests) {
        g_autofree char *label = test->status == TEST_UNFINISHED ? test_label(test) : NULL;
        if (label)
            return fail(error, "%s has no result", label);
    }
    return true;
}

static void gather(Baseline *baseline)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (Test, test, baseline->results->tests) {
        if (test->status != TEST_PASSED)
            continue;
        g_ptr_array_add(baseline->passed, test);
        baseline->test_seconds += test->seconds;
        if (g_hash_table_add(seen, (char *)test->unit))
            strings_add(baseline->units, test->unit, NULL);
    }
    FOR_EACH (Test, test, baseline->results->tests)
        if (g_hash_table_add(seen, (char *)test->unit))
            strings_add(baseline->left_out, test->unit, NULL);
}

static bool check_units(const Baseline *baseline, const GPtrArray *required, GError **error)
{
    FOR_EACH (char, unit, required) {
        if (strings_have(baseline->left_out, unit))
            return fail(error, "every test in %s is skipped; take it off `tests`", unit);
        if (!strings_have(baseline->units, unit))
            return fail(error, "the runner ran no test in %s; check that its settings include it",
                        unit);
    }
    return baseline->passed->len || fail(error, "no test passed, so nothing could judge a mutant");
}

static Digest digest_set(const Baseline *baseline)
{
    g_autoptr(GPtrArray) labels = strings_new();
    FOR_EACH (const Test, test, baseline->passed)
        g_ptr_array_add(labels, test_label(test));
    strings_sort(labels);
    g_autofree char *text = strings_join(labels, "\n");
    return digest_of(text, strlen(text));
}

Baseline *baseline_of_passes(Results *results)
{
    Baseline *baseline = g_new0(Baseline, 1);
    baseline->results = results;
    baseline->passed = g_ptr_array_new();
    baseline->units = strings_new();
    baseline->left_out = strings_new();
    gather(baseline);
    return baseline;
}

Baseline *baseline_new(Results *results, const GPtrArray *required, GError **error)
{
    g_autoptr(Baseline) baseline = baseline_of_passes(results);
    /* Most runners fail when they find nothing, and then the missing unit is the better news. */
    bool found_nothing = !results->tests->len && !results->load_errors->len && !results->cut_off &&
                         !results->build_error && !results->outside && !results->unreadable &&
                         results->ending.kind == END_EXITED;
    if ((!found_nothing && !check_green(results, error)) || !check_units(baseline, required, error))
        return NULL;
    baseline->digest = digest_set(baseline);
    return g_steal_pointer(&baseline);
}

void baseline_free(Baseline *baseline)
{
    g_ptr_array_unref(baseline->left_out);
    g_ptr_array_unref(baseline->units);
    g_ptr_array_unref(baseline->passed);
    results_free(baseline->results);
    g_free(baseline);
}

static bool has_all(const Baseline *baseline, const Baseline *other)
{
    FOR_EACH (const Test, test, other->passed) {
        const Test *match = results_find(baseline->results, test);
        if (!match || match->status != TEST_PASSED || match->twins != test->twins)
            return false;
    }
    return true;
}

bool baseline_equal(const Baseline *baseline, const Baseline *other)
{
    return baseline->passed->len == other->passed->len && has_all(baseline, other);
}

bool baseline_has_part(const Baseline *baseline, const Baseline *part)
{
    g_autoptr(Selection) units = selection_new();
    FOR_EACH (char, unit, part->units)
        selection_add_unit(units, unit);
    unsigned count = 0;
    FOR_EACH (const Test, test, baseline->passed)
        count += g_hash_table_contains(units->index, test->unit);
    return count == part->passed->len && has_all(baseline, part);
}

GPtrArray *baseline_selected(const Baseline *baseline, const Selection *selection)
{
    if (selection->tests)
        return g_ptr_array_ref(selection->tests);
    GPtrArray *selected = g_ptr_array_new();
    FOR_EACH (Test, test, baseline->passed)
        if (g_hash_table_contains(selection->index, test->unit))
            g_ptr_array_add(selected, test);
    return selected;
}

bool test_is_named(const Test *test, const char *killer)
{
    if (*test->unit && g_str_equal(killer, test->unit))
        return true;
    const char *rest =
        *test->unit && g_str_has_prefix(killer, test->unit) ? killer + strlen(test->unit) : "";
    const char *name = g_str_has_prefix(rest, "::")    ? rest + strlen("::")
                       : g_str_has_prefix(rest, " > ") ? rest + strlen(" > ")
                                                       : killer;
    /* JavaScript's runners print titles with " > " between them, and match them with a space. */
    g_autofree char *spaced = strstr(name, " > ") ? text_replace(name, " > ", " ") : NULL;
    return g_str_equal(test->name, name) || g_strcmp0(test->name, spaced) == 0;
}

const Test *baseline_named(const Baseline *baseline, const char *killer)
{
    FOR_EACH (const Test, test, baseline->passed)
        if (test_is_named(test, killer))
            return test;
    return NULL;
}

const char *baseline_unit_named(const Baseline *baseline, const char *killer)
{
    return killer && strings_have(baseline->units, killer) ? intern(killer) : NULL;
}
