#include "unit.h"

static void add_test(Results *results, char *word)
{
    static const char marks[] = "+-~?*";
    char *mark = word + strlen(word) - 1;
    ptrdiff_t index = strchr(marks, *mark) - marks;
    *mark = '\0';
    g_auto(GStrv) parts = g_strsplit(word, "/", 2);
    g_auto(GStrv) place = g_strsplit(parts[1] ? parts[0] : "t", "@", 2);
    Test *test = results_add(results, place[0], place[1], parts[1] ? parts[1] : parts[0],
                             marks[index] == '*' ? TEST_PASSED : (TestStatus)index);
    test->retried = marks[index] == '*';
}

static void add_fact(Results *results, const char *fact)
{
    static const char *const endings[] = {[END_EXITED] = "exit",
                                          [END_SIGNALLED] = "signal",
                                          [END_TIMEOUT] = "timeout",
                                          [END_MEMORY] = "memory"};
    for (EndKind kind = 0; kind < G_N_ELEMENTS(endings); kind++)
        if (g_strcmp0(fact, endings[kind]) == 0)
            results->ending = (Ending){.kind = kind, .code = 1};
    results->cut_off |= g_str_equal(fact, "cut");
    results->runaway |= g_str_equal(fact, "runaway");
    results->stale |= g_str_equal(fact, "stale");
    if (g_str_equal(fact, "unbuilt"))
        results_note(&results->build_error, fact);
    if (g_str_equal(fact, "unreadable"))
        results_note(&results->unreadable, fact);
    if (g_str_equal(fact, "types"))
        results_note(&results->type_error, fact);
    if (g_str_equal(fact, "tainted"))
        results_note(&results->tainted, fact);
    if (g_str_equal(fact, "outside"))
        results_note(&results->outside, fact);
    if (g_str_has_prefix(fact, "unloadable"))
        results_add_load_error(results, strchr(fact, ':') ? strchr(fact, ':') + 1 : NULL, fact);
    if (g_str_equal(fact, "casualty"))
        g_array_append_vals(results->casualties, &(Casualty){intern("t"), results->tests->len}, 1);
    if (g_str_equal(fact, "port"))
        results_note(&((Test *)results->tests->pdata[0])->message, "listen EADDRINUSE");
}

Results *results_of(const char *script)
{
    Results *results = results_new();
    g_auto(GStrv) words = g_strsplit(script, " ", -1);
    for (char **word = words; *word; word++)
        **word == '!' ? add_fact(results, *word + 1) : add_test(results, *word);
    results_seal(results);
    return results;
}

Baseline *baseline_of(const char *script)
{
    g_autoptr(GPtrArray) none = strings_new();
    Baseline *baseline = baseline_new(results_of(script), none, NULL);
    assert_non_null(baseline);
    return baseline;
}
