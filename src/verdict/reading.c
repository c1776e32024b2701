#include "verdict/reading.h"

#include "base/text.h"

const char *const reading_names[] = {"passed", "failed", "unloaded", "unbuilt", "silent", "timeout",
                                     "memory", "crash",  "outside",  "missing", "retried"};

typedef struct {
    const Question *question;
    const Results *results;
    const GPtrArray *expected;
    Reading *reading;
} Reader;

static bool conclude(Reading *reading, ReadingKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
static bool conclude(Reading *reading, ReadingKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reading->kind = kind;
    reading->detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return true;
}

/* The same test in another run. Where the number of twins differs, an ordinal names nobody. */
static const Test *counterpart(const Results *results, const Test *test)
{
    const Test *found = results_find(results, test);
    return found && found->twins == test->twins ? found : NULL;
}

static const Test *in_baseline(const Reader *reader, const Test *test)
{
    const Test *own = counterpart(reader->question->baseline->results, test);
    return own && own->status == TEST_PASSED ? own : NULL;
}

static const Test *casualty_in_baseline(const Reader *reader, Casualty casualty)
{
    FOR_EACH (const Test, test, reader->question->baseline->results->tests)
        if (test->unit == casualty.unit && casualty.finished-- == 0)
            return test->status == TEST_PASSED ? test : NULL;
    return NULL;
}

static void weigh_failure(const Reader *reader, const Test *test, const char *message)
{
    Reading *reading = reader->reading;
    const Question *question = reader->question;
    bool named = question->killer && test_is_named(test, question->killer);
    if (reading->test && test != question->test && (!named || reading->killer_failed))
        return;
    g_free(reading->detail);
    conclude(reading, READ_FAILED, "%s", message ? message : "");
    reading->test = test;
    reading->killer_failed = named;
}

static bool read_failures(const Reader *reader)
{
    const Results *results = reader->results;
    const char *killer = reader->question->killer;
    FOR_EACH (const Test, test, results->tests) {
        const Test *own = test->status == TEST_FAILED || killer ? in_baseline(reader, test) : NULL;
        if (own && test->status == TEST_FAILED)
            weigh_failure(reader, own, test->message);
        else if (own && test->status == TEST_PASSED && !test->retried && test_is_named(own, killer))
            reader->reading->killer_passed = true;
        else if (test->status == TEST_FAILED)
            reader->reading->stranger_failed = true;
    }
    for (unsigned i = 0; i < results->casualties->len; i++) {
        const Test *own =
            casualty_in_baseline(reader, g_array_index(results->casualties, Casualty, i));
        if (own)
            weigh_failure(reader, own, "the test program ended in this case");
    }
    Reading *reading = reader->reading;
    if (reading->test && results->type_error) {
        g_free(reading->detail);
        reading->is_type_error = conclude(reading, READ_FAILED, "%s", results->type_error);
    }
    return reading->test != NULL;
}

static bool read_load_errors(const Reader *reader)
{
    const Question *question = reader->question;
    const GArray *errors = reader->results->load_errors;
    const char *killer = baseline_unit_named(question->baseline, question->killer);
    const LoadError *chosen = NULL;
    for (unsigned i = 0; i < errors->len; i++) {
        const LoadError *each = &g_array_index(errors, LoadError, i);
        bool judges = !each->unit || strings_have(question->baseline->units, each->unit);
        if (judges && (!chosen || each->unit == (killer ? killer : question->unit)))
            chosen = each;
    }
    if (!chosen)
        return false;
    Reading *reading = reader->reading;
    reading->unit = chosen->unit;
    reading->killer_failed = killer && (!chosen->unit || chosen->unit == killer);
    const char *type_error = reader->results->type_error;
    reading->is_type_error = type_error != NULL;
    return conclude(reading, READ_UNLOADED, "%s", type_error ? type_error : chosen->message);
}

static bool is_part_of(const Test *test, const GPtrArray *suspects)
{
    FOR_EACH (const Test, suspect, suspects)
        if (test->unit == suspect->unit && g_str_has_prefix(test->name, suspect->name) &&
            test->name[strlen(suspect->name)] == '/')
            return true;
    return false;
}

/* A test that the run never came to might still kill the mutant. */
static void find_rest(const Reader *reader)
{
    Reading *reading = reader->reading;
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    FOR_EACH (Test, test, reader->results->tests)
        if (test->status == TEST_UNFINISHED)
            g_ptr_array_add(suspects, test);
    if (suspects->len == 1)
        reading->test = in_baseline(reader, suspects->pdata[0]);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    FOR_EACH (Test, test, reader->expected)
        if (suspects->len && !results_find(reader->results, test) && !is_part_of(test, suspects))
            g_ptr_array_add(rest, test);
    if (rest->len)
        reading->rest = g_steal_pointer(&rest);
}

static bool has_unfinished(const Results *results)
{
    FOR_EACH (const Test, test, results->tests)
        if (test->status == TEST_UNFINISHED)
            return true;
    return false;
}

static bool read_cut(const Reader *reader)
{
    const Results *results = reader->results;
    Reading *reading = reader->reading;
    Ending ending = results->ending;
    g_autofree char *ended = results->runaway ? g_strdup("was stopped in a loop that did not end")
                                              : ending_describe(ending);
    bool forced = ending_was_forced(ending);
    if (!forced && !results->began)
        return conclude(reading, READ_SILENT, "no test began, and the runner %s%s%s", ended,
                        results->outside ? ": " : "", results->outside ? results->outside : "");
    /* A run that stops at a failure leaves tests unfinished too. */
    bool stopped = reading->stranger_failed && ending.kind == END_EXITED && !results->cut_off;
    if (!forced &&
        (stopped || (!results->cut_off && !has_unfinished(results) && ending.kind == END_EXITED)))
        return false;
    find_rest(reader);
    g_autofree char *label = reading->test ? test_label(reading->test) : NULL;
    ReadingKind kind = ending.kind == END_TIMEOUT ? READ_TIMEOUT
                       : forced                   ? READ_MEMORY
                                                  : READ_CRASH;
    return conclude(reading, kind, "the run %s%s%s%s", ended,
                    forced ? "" : " before its tests ended", label ? ", in " : "",
                    label ? label : "");
}

static bool read_outside(const Reader *reader)
{
    const Results *results = reader->results;
    FOR_EACH (const Test, test, results->tests) {
        const Test *namesake = results_find(reader->question->baseline->results, test);
        bool lost_twin = namesake && namesake->twins > test->twins;
        g_autofree char *label =
            test->status == TEST_FAILED && !lost_twin ? test_label(test) : NULL;
        if (label)
            return conclude(reader->reading, READ_OUTSIDE, "%s fails, but is no baseline test",
                            label);
    }
    const char *message = results->load_errors->len
                              ? g_array_index(results->load_errors, LoadError, 0).message
                              : results->outside;
    return message && conclude(reader->reading, READ_OUTSIDE, "%s", message);
}

static const Test *first_newcomer(const Reader *reader)
{
    FOR_EACH (const Test, test, reader->results->tests)
        if (test->status == TEST_PASSED && !results_find(reader->question->baseline->results, test))
            return test;
    return NULL;
}

static bool read_missing(const Reader *reader)
{
    const Test *first = NULL;
    unsigned count = 0;
    FOR_EACH (const Test, test, reader->expected) {
        const Test *found = counterpart(reader->results, test);
        if ((!found || found->status != TEST_PASSED) && !count++)
            first = test;
    }
    if (!first)
        return false;
    g_autofree char *label = test_label(first);
    const Test *newcomer = first_newcomer(reader);
    g_autofree char *new_label = newcomer ? test_label(newcomer) : NULL;
    if (new_label)
        return conclude(reader->reading, READ_MISSING,
                        "%s did not run, and %s is new; a test's name must not change between runs",
                        label, new_label);
    return conclude(reader->reading, READ_MISSING, "%u baseline test%s did not run, first %s",
                    count, plural(count), label);
}

static bool read_retries(const Reader *reader)
{
    FOR_EACH (const Test, test, reader->results->tests) {
        g_autofree char *label =
            test->retried && in_baseline(reader, test) ? test_label(test) : NULL;
        if (label)
            return conclude(reader->reading, READ_RETRIED, "%s passed only when retried", label);
    }
    return false;
}

static bool read_status(const Reader *reader)
{
    g_autofree char *ended = ending_describe(reader->results->ending);
    return (!ending_is_success(reader->results->ending) || reader->results->casualties->len) &&
           conclude(reader->reading, READ_OUTSIDE, "every test passed, but the runner %s", ended);
}

/* Nothing in such a report can be believed, not even a failure. */
static bool read_untrustworthy(const Reader *reader)
{
    const Results *results = reader->results;
    if (results->stale)
        return conclude(reader->reading, READ_CRASH,
                        "the runner served another version of a target");
    return results->unreadable && !ending_was_forced(results->ending) &&
           conclude(reader->reading, READ_CRASH, "%s", results->unreadable);
}

static bool read_build(const Reader *reader)
{
    const Results *results = reader->results;
    return results->build_error && !ending_was_forced(results->ending) &&
           conclude(reader->reading,
                    results->ending.kind == END_EXITED ? READ_UNBUILT : READ_SILENT, "%s",
                    results->build_error);
}

static bool has_more_tests(const Reader *reader)
{
    FOR_EACH (const Test, test, reader->results->tests)
        if (test->status == TEST_PASSED && !in_baseline(reader, test))
            return true;
    return false;
}

Reading *reading_new(const Question *question, const Results *results)
{
    static bool (*const rules[])(const Reader *) = {
        read_untrustworthy, read_build,   read_failures, read_load_errors, read_cut,
        read_outside,       read_missing, read_retries,  read_status,
    };
    g_autoptr(GPtrArray) expected = baseline_selected(question->baseline, question->selection);
    Reading *reading = g_new0(Reading, 1);
    Reader reader = {question, results, expected, reading};
    for (size_t i = 0; i < G_N_ELEMENTS(rules) && !rules[i](&reader); i++)
        continue;
    reading->began = results->began;
    reading->green = ending_is_success(results->ending);
    reading->loaded =
        !question->must_load || g_hash_table_contains(results->loaded, question->must_load);
    reading->tainted = results->tainted != NULL;
    reading->faithful = reading->kind == READ_PASSED && !has_more_tests(&reader);
    reading->counted = question->selection->watch == WATCH_COUNTED;
    reading->parsed = results->parsed && !reading->counted;
    reading->runaway = results->runaway;
    if (question->doubts)
        reading->doubt =
            GPOINTER_TO_UINT(g_hash_table_lookup(question->doubts, reading_subject(reading)));
    return reading;
}

const void *reading_subject(const Reading *reading)
{
    /* By name, since a round may have several runs of clean code to judge by. */
    g_autofree char *label = reading->test ? test_label(reading->test) : NULL;
    return intern(label ? label : reading->unit ? reading->unit : "");
}

bool reading_is_failure(const Reading *reading)
{
    return reading->kind == READ_FAILED || reading->kind == READ_UNLOADED;
}

void reading_free(Reading *reading)
{
    g_clear_pointer(&reading->rest, g_ptr_array_unref);
    g_free(reading->detail);
    g_free(reading);
}
