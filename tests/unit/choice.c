#include "verdict/choice.h"
#include "unit.h"

#define TESTS "t/a+ t/b+ t/x~ u/c+ u/d+ v/e+"

/* Probe 0 fires as the file loads, and 1 as the function of the sites 2 and 3 begins. */
static const Site in_function = {.probe = 2, .function = 1, .end = 5};
static const Site unconfined = {.end = 5};

/* Each word is a scope, a colon and probes, as in "t/a:12". A scope may be a unit, or nothing.
 * `r` in place of a probe says that the code was read. */
static Coverage *coverage_of(const char *script, bool shares_process)
{
    Results *results = results_of(TESTS);
    g_auto(GStrv) words = g_strsplit(script, " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) sides = g_strsplit(*word, ":", 2);
        g_auto(GStrv) scope = g_strsplit(sides[0], "/", 2);
        Execution execution = {.unit = intern(scope[0]),
                               .name = g_strdup(scope[0] ? scope[1] : NULL)};
        execution.probes = g_array_new(FALSE, FALSE, sizeof(unsigned));
        execution.reads = *sides[1] == 'r';
        for (const char *digit = sides[1] + execution.reads; *digit; digit++)
            g_array_append_vals(execution.probes, &(unsigned){*digit - '0'}, 1);
        g_array_append_val(results->trace.executions, execution);
    }
    return coverage_of_run(results, shares_process, NULL);
}

static void assert_chose(const Choice *choice, const char *names)
{
    g_autoptr(Selection) selection = choice_tests(choice, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Test, test, selection->tests)
        g_string_append(found, test->name);
    assert_string_equal(found->str, names);
}

TEST(a_mutant_gets_its_executors_first_and_a_survivor_all_that_can_see_it)
{
    static const struct {
        const char *trace;
        bool shares_process;
        const Site *site;
        const char *first;
        const char *witnesses;
    } table[] = {
        {":0 t/b:12 u/d:13", true, &in_function, "b", "bcde"},
        {"t:0 u:0 t/b:12 u/d:13", false, &in_function, "b", "b"},
        {":0 u/d:13", true, &in_function, "d", ""},
        {":0 t/a:r u/d:12", true, &in_function, "d", "ade"},
        {":012", true, &in_function, "abcde", "abcde"},
        {"t:0 u:012", false, &in_function, "cd", "cd"},
        {"t:0 t/x:12", false, &in_function, "a", "ab"},
        {"t:0 t/b:1 v/e:0", false, &unconfined, "abe", "abe"},
        {"u/c:4", false, &unconfined, "c", "c"},
    };
    FOR_ROWS (row, table) {
        g_autoptr(Coverage) coverage = coverage_of(row->trace, row->shares_process);
        g_auto(Choice) first = choice_new(coverage);
        choice_add_first(&first, row->site, NULL);
        assert_chose(&first, row->first);
        g_auto(Choice) witnesses = choice_new(coverage);
        choice_add_witnesses(&witnesses, row->site, false);
        assert_chose(&witnesses, row->witnesses);
    }
}

TEST(slow_tests_that_only_load_a_site_wait_for_the_shared_run)
{
    g_autoptr(Coverage) coverage = coverage_of(":0 u/c:1", true);
    FOR_EACH (Test, test, coverage->baseline->passed)
        test->seconds = 0.2;
    g_auto(Choice) first = choice_new(coverage);
    choice_add_first(&first, &unconfined, NULL);
    assert_chose(&first, "c");
}

TEST(a_site_is_kept_only_if_each_executor_still_executes_it)
{
    g_autoptr(Coverage) clean = coverage_of("t/a:2 t/b:2", true);
    g_autoptr(Coverage) at_load = coverage_of(":2", true);
    g_autoptr(Coverage) fewer = coverage_of("t/a:2", true);
    g_autoptr(Coverage) none = coverage_of("t/a:1", true);
    assert_true(coverage_is_kept(clean, clean, &in_function));
    assert_true(coverage_is_kept(fewer, clean, &in_function));
    assert_false(coverage_is_kept(clean, fewer, &in_function));
    assert_false(coverage_is_kept(at_load, none, &in_function));
}

TEST(a_run_that_is_red_or_silent_gives_no_coverage)
{
    g_autoptr(GError) red = NULL;
    assert_null(coverage_of_run(results_of("a+ b-"), true, &red));
    assert_says(red->message, "with probes in the code, t > b fails");
    assert_null(coverage_of_run(results_of("a+"), true, NULL));
}

TEST(a_part_of_the_baseline_has_all_the_tests_of_its_units)
{
    g_autoptr(Baseline) baseline = baseline_of(TESTS);
    static const char *const parts[] = {"u/c+ u/d+", "u/c+", "u/c+ u/new+", "w/c+"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(Baseline) part = baseline_of(parts[i]);
        assert_int_equal(baseline_has_part(baseline, part), i == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mutant_gets_its_executors_first_and_a_survivor_all_that_can_see_it),
        cmocka_unit_test(slow_tests_that_only_load_a_site_wait_for_the_shared_run),
        cmocka_unit_test(a_site_is_kept_only_if_each_executor_still_executes_it),
        cmocka_unit_test(a_run_that_is_red_or_silent_gives_no_coverage),
        cmocka_unit_test(a_part_of_the_baseline_has_all_the_tests_of_its_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
