#include "runner/formats/testlog.h"

#include "base/json.h"
#include "base/text.h"
#include "runner/formats/tap.h"

static bool has_failure_from(const Results *results, unsigned first)
{
    for (unsigned i = first; i < results->tests->len; i++)
        if (((const Test *)results->tests->pdata[i])->status == TEST_FAILED)
            return true;
    return false;
}

void testlog_add(Results *results, const char *unit, const Outcome *outcome)
{
    unsigned first = results->tests->len;
    TapSummary cases = tap_parse(outcome->output, unit, results);
    if (!cases.planned) {
        g_ptr_array_set_size(results->tests, (int)first);
        Test *test = results_add(results, unit, NULL, unit, outcome->status);
        g_autofree char *output = text_from_bytes(outcome->output);
        test->message = text_error_line(*outcome->errors ? outcome->errors : output);
        test->seconds = outcome->seconds;
        return;
    }
    bool failed = has_failure_from(results, first);
    if (outcome->status == TEST_UNFINISHED)
        results_add(results, unit, NULL, unit, TEST_UNFINISHED);
    else if (!cases.complete && outcome->status == TEST_FAILED)
        g_array_append_vals(results->casualties,
                            &(Casualty){intern(unit), results->tests->len - first}, 1);
    else if (!cases.complete)
        results->cut_off = results->began = true;
    else if (outcome->status == TEST_FAILED && !failed)
        results_note(&results->outside, "a test program failed, though each of its cases passed");
    /* A case that fails in a program that passes leaves the project's own suite green. */
    for (unsigned i = first; outcome->status == TEST_PASSED && i < results->tests->len; i++) {
        Test *test = results->tests->pdata[i];
        test->status = test->status == TEST_FAILED ? TEST_SKIPPED : test->status;
    }
}

typedef struct {
    Results *results;
    const GPtrArray *units;
} LogReader;

static void take_log_line(const Json *line, void *data)
{
    const LogReader *reader = data;
    const char *name = json_string(line, "name");
    const char *result = json_string(line, "result");
    const char *unit = NULL;
    /* The name follows "project:suite / ", or in later versions "suite - project:". */
    FOR_EACH (char, each, reader->units) {
        const char *start =
            g_str_has_suffix(name, each) ? name + strlen(name) - strlen(each) : NULL;
        if (start && (start == name || strchr(" :", start[-1])) &&
            (!unit || strlen(each) > strlen(unit)))
            unit = each;
    }
    const char *text = json_string(line, "stdout");
    g_autoptr(GBytes) output = g_bytes_new_static(text, strlen(text));
    Outcome outcome = {
        .status = g_strv_contains(WORDS("OK", "EXPECTEDFAIL"), result) ? TEST_PASSED
                  : g_str_equal(result, "SKIP")                        ? TEST_SKIPPED
                  : g_str_equal(result, "INTERRUPT")                   ? TEST_UNFINISHED
                                                                       : TEST_FAILED,
        .output = output,
        .errors = json_string(line, "stderr"),
        .seconds = json_number(line, "duration"),
    };
    if (unit)
        testlog_add(reader->results, unit, &outcome);
}

bool testlog_parse(GBytes *lines, const GPtrArray *units, Results *results, GError **error)
{
    return json_parse_lines(lines, take_log_line, &(LogReader){results, units}, error);
}
