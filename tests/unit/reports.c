#include "base/json.h"
#include "base/text.h"
#include "runner/events.h"
#include "runner/formats/junit.h"
#include "runner/formats/tap.h"
#include "unit.h"
#include "verdict/reading.h"

#include <stdlib.h>

static Results *read_recorded(const char *name)
{
    g_autofree char *path = path_join(FIXTURES "/reports", name);
    Ending ending = {.kind = END_EXITED, .code = (int)strtol(strrchr(name, '-') + 1, NULL, 10)};
    Harness harness = {.top = (char[]){"/project"}, .report_path = path, .results = results_new()};
    harness.results->ending = ending;
    g_autoptr(Selection) everything = selection_new();
    selection_add_unit(everything, "");
    g_autoptr(GBytes) text = harness_read(&harness, path);
    assert_non_null(text);
    if (g_str_has_prefix(name, "cmocka"))
        harness.results->cut_off = !tap_parse(text, "t", harness.results).complete;
    else
        events_read(&harness, everything, ending);
    results_seal(harness.results);
    return harness.results;
}

TEST(reports_of_real_runners_read_as_they_should)
{
    static const char *const table[][3] = {
        {"vitest-clean-0", "vitest-clean-0", "passed"},
        {"vitest-clean-0", "vitest-boundary-1", "failed"},
        {"vitest-clean-0", "vitest-twin-1", "failed"},
        {"vitest-clean-0", "vitest-broken-1", "unloaded"},
        {"vitest-clean-0", "vitest-retry-0", "retried"},
        {"vitest-clean-0", "vitest-skipped-0", "missing"},
        {"vitest-clean-0", "vitest-crash-1", "crash"},
        {"vitest-clean-0", "vitest-rejection-1", "outside"},
        {"pytest-clean-0", "pytest-boundary-1", "failed"},
        {"pytest-clean-0", "pytest-twin-1", "failed"},
        {"pytest-clean-0", "pytest-broken-1", "unloaded"},
        {"pytest-clean-0", "pytest-retry-0", "retried"},
        {"pytest-clean-0", "pytest-skipped-0", "missing"},
        {"pytest-clean-0", "pytest-exit-0", "crash"},
        {"cmocka-clean-0", "cmocka-boundary-1", "failed"},
        {"cmocka-clean-0", "cmocka-twin-1", "failed"},
        {"cmocka-clean-0", "cmocka-exit-0", "silent"},
    };
    g_autoptr(GPtrArray) none = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(Baseline) baseline = baseline_new(read_recorded(table[i][0]), none, NULL);
        g_autoptr(Selection) all = selection_new();
        selection_add_unit(all, baseline->units->pdata[0]);
        g_autoptr(Results) results = read_recorded(table[i][1]);
        g_autoptr(Reading) reading =
            reading_new(&(Question){.baseline = baseline, .selection = all}, results);
        assert_string_equal(reading_names[reading->kind], table[i][2]);
    }
}

static void assert_tests(const Results *results, const char *wanted)
{
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const Test, test, results->tests)
        g_string_append_printf(found, "%s%c%s;", test->name,
                               test->retried ? '*' : "+-~?"[test->status],
                               test -> message ? test -> message : "");
    assert_string_equal(found->str, wanted);
}

TEST(tap_of_each_version_and_of_cmocka_is_read)
{
    static const char *const table[][3] = {
        {"1..2\r\nok\r\nnot ok\r\n# why\r\n", "test 1+;test 2-why;", "complete"},
        {"ok 1 - a # SKIP\nnot ok 2 - b # TODO\nok 3 c \\# SKIP\n1..3\n", "a~;b~;c # SKIP+;",
         "complete"},
        {"1..1\nnot ok 1 - a\n  ---\n  message: why\n  out: |\n    ok 2\n  ...\n", "a-why;",
         "complete"},
        {"TAP version 14\n    not ok 1 - in\n    1..1\nnot ok 1 - out\nok 2 - b\n1..2\n",
         "out in-;out-;b+;", "complete"},
        {"1..1\nok 1 - a\n1..2\nnot ok 1 # SKIP b\nnot ok 2 - c Could not run test: setup\n",
         "a+;b~;c-;", "complete"},
        {"1..1\nok 1 - a\nnot ok 1 - a\n", "a-;", "complete"},
        {"1..2\nok 1 - a\nokay\n", "a+;", "cut"},
        {"1..2\nok 1 - a\nok 3 - c\n", "a+;", "cut"},
        {"ok 1 - a\n", "a+;", "cut"},
        {"1..1\nok 1 - a\nBail out! down\n", "a+;", "cut"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(Results) results = results_new();
        g_autoptr(GBytes) text = bytes_of(table[i][0]);
        assert_string_equal(tap_parse(text, "t", results).complete ? "complete" : "cut",
                            table[i][2]);
        assert_tests(results, table[i][1]);
    }
}

static void take_case(const JunitCase *each, void *results)
{
    g_autofree char *name = junit_full_name(each);
    junit_add(results, "t", name, each);
}

TEST(junit_cases_are_read)
{
    g_autoptr(GBytes) xml = bytes_of(
        "<testsuites><testsuite><testcase classname='k' name='a'/>"
        "<testcase name='b'><failure message='why'/></testcase><testcase "
        "name='c'><error>text</error></testcase>"
        "<testcase name='d'><skipped/><failure/></testcase><testcase name='e' status='disabled'/>"
        "<testcase name='f'><flakyFailure/></testcase></testsuite></testsuites>");
    g_autoptr(Results) results = results_new();
    assert_true(junit_parse(xml, take_case, results, NULL));
    assert_tests(results, "k.a+;b-why;c-text;d~;e~;f*;");
}

TEST(json_keeps_names_apart_that_cjson_would_cut_or_refuse)
{
    static const char text[] = "[\"a\\u0000b\", \"\\ud83d\", \"\\ud83c\\udf82\", \"\\\\u0000\"]";
    g_autoptr(Json) json = json_parse(text, strlen(text), NULL);
    g_autoptr(GPtrArray) strings = json_strings(json, NULL);
    g_autofree char *joined = strings_join(strings, " ");
    assert_string_equal(joined, "a\\u0000b \\ud83d \U0001f382 \\u0000");
    assert_null(json_parse("{} {}", 5, NULL));
}

TEST(text_is_made_safe_for_a_terminal)
{
    g_autofree char *text = text_printable("a\033[2J\xff\0\xc2\x9b\n", 10);
    assert_string_equal(text, "a\\x1b[2J\\xff\\x00\\u009b\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_of_real_runners_read_as_they_should),
        cmocka_unit_test(tap_of_each_version_and_of_cmocka_is_read),
        cmocka_unit_test(junit_cases_are_read),
        cmocka_unit_test(json_keeps_names_apart_that_cjson_would_cut_or_refuse),
        cmocka_unit_test(text_is_made_safe_for_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
