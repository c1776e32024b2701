#include "verdict/reading.h"
#include "unit.h"

static Reading *read_against(const Baseline *baseline, const char *script)
{
    g_autoptr(Selection) selection = selection_new();
    FOR_EACH (char, unit, baseline->units)
        selection_add_unit(selection, unit);
    g_autoptr(Results) results = results_of(script);
    return reading_new(&(Question){.baseline = baseline, .selection = selection}, results);
}

TEST(each_run_reads_as_it_should)
{
    static const char *const table[][3] = {
        {"a+ b+", "a+ b+", "passed"},
        {"a+ b+", "b+ a+ new+", "passed"},
        {"a+ b~", "a+", "passed"},
        {"a+ b+", "a+ b- !exit", "failed"},
        {"a+ b+", "a- b? !timeout", "failed"},
        {"a+ b+", "a- !outside !unloadable !cut", "failed"},
        {"a+ b+", "a+ !casualty !exit", "failed"},
        {"a+ b~ c+", "a+ !casualty !exit", "missing"},
        {"a+ a+", "a+ a- !exit", "failed"},
        {"a+ a+", "a- !exit", "missing"},
        {"a+ a+", "a+", "missing"},
        {"a+", "a+ a+", "missing"},
        {"a+ other/a~", "a+ other/a- !exit", "outside"},
        {"t@one/a+ t@two/a~", "t@one/a+ t@two/a- !exit", "outside"},
        {"t@one/a+ t@two/a+", "t@two/a+ t@two/a+", "missing"},
        {"a+ b~", "a+ b- !exit", "outside"},
        {"a+", "a+ !outside", "outside"},
        {"a+", "a+ !exit", "outside"},
        {"a+", "a+ !unloadable:unlisted", "outside"},
        {"a+", "!unloadable:t !exit", "unloaded"},
        {"a+", "!unloadable !exit", "unloaded"},
        {"a+", "!unbuilt !exit", "unbuilt"},
        {"a+", "!unbuilt !signal", "silent"},
        {"a+", "!unbuilt !timeout", "timeout"},
        {"a+", "", "silent"},
        {"a+", "!exit", "silent"},
        {"a+", "!timeout", "timeout"},
        {"a+", "a+ !memory", "memory"},
        {"a+", "a+ !cut", "crash"},
        {"a+", "a+ !signal", "crash"},
        {"a+ b+", "a+ b?", "crash"},
        {"a+", "a+ !unreadable", "crash"},
        {"a+", "a- !unreadable", "crash"},
        {"a+", "a- !stale", "crash"},
        {"a+ b+", "a+", "missing"},
        {"a+ b+", "a+ b~", "missing"},
        {"a+ b+", "a+ b*", "retried"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(Baseline) baseline = baseline_of(table[i][0]);
        g_autoptr(Reading) reading = read_against(baseline, table[i][1]);
        g_autofree char *found =
            g_strdup_printf("%s: %s", table[i][1], reading_names[reading->kind]);
        g_autofree char *wanted = g_strdup_printf("%s: %s", table[i][1], table[i][2]);
        assert_string_equal(found, wanted);
    }
}

TEST(a_failure_names_the_baselines_own_test)
{
    g_autoptr(Baseline) baseline = baseline_of("a+ b+ b+");
    g_autoptr(Reading) twin = read_against(baseline, "a+ b+ b-");
    g_autoptr(Reading) casualty = read_against(baseline, "a+ !casualty");
    assert_ptr_equal(twin->test, baseline->passed->pdata[2]);
    assert_ptr_equal(casualty->test, baseline->passed->pdata[1]);
}

TEST(a_hang_leaves_the_tests_that_never_began_but_not_its_own_subtests)
{
    g_autoptr(Baseline) baseline = baseline_of("a+ b+ t/b/inner+ c+");
    g_autoptr(Reading) reading = read_against(baseline, "a+ b? !timeout");
    assert_int_equal(reading->rest->len, 1);
    assert_ptr_equal(reading->rest->pdata[0], baseline->passed->pdata[3]);
}

TEST(a_baseline_must_be_green_and_hold_a_pass_in_each_unit)
{
    static const char *const table[][2] = {
        {"a+ b-", "b fails"},           {"a+ b?", "has no result"},
        {"a+ !exit", "exited with"},    {"a+ !cut", "before its report"},
        {"a+ !outside", "outside"},     {"a+ !unloadable", "cannot load"},
        {"!unbuilt", "does not build"}, {"a+ !timeout", "--timeout"},
        {"a~ other/b+", "is skipped"},  {"other/b+", "no test in t"},
    };
    g_autoptr(GPtrArray) required = strings_new();
    strings_add(required, "t", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(baseline_new(results_of(table[i][0]), required, &error));
        assert_says(error->message, table[i][1]);
    }
}

TEST(baselines_are_equal_only_test_for_test)
{
    g_autoptr(Baseline) baseline = baseline_of("a+ b+ c~");
    for (const char *const *script = WORDS("b+ a+", "a+ b~ c+", "a+ b+ c+", "a+"); *script;
         script++) {
        g_autoptr(Baseline) other = baseline_of(*script);
        assert_int_equal(baseline_equal(baseline, other), g_str_equal(*script, "b+ a+"));
    }
}

TEST(a_killer_is_a_full_name_with_or_without_its_file)
{
    Test test = {.unit = "a.js", .name = (char[]){"group adds"}};
    assert_true(test_is_named(&test, "group adds"));
    assert_true(test_is_named(&test, "a.js > group > adds"));
    assert_true(test_is_named(&test, "a.js::group adds"));
    assert_false(test_is_named(&test, "adds"));
    assert_false(test_is_named(&test, "b.js::group adds"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_run_reads_as_it_should),
        cmocka_unit_test(a_failure_names_the_baselines_own_test),
        cmocka_unit_test(a_hang_leaves_the_tests_that_never_began_but_not_its_own_subtests),
        cmocka_unit_test(a_baseline_must_be_green_and_hold_a_pass_in_each_unit),
        cmocka_unit_test(baselines_are_equal_only_test_for_test),
        cmocka_unit_test(a_killer_is_a_full_name_with_or_without_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
