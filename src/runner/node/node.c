/* node --test, one file at a time, since its events say only where a test was defined. */
#include "base/text.h"
#include "language/list.h"
#include "runner/common/javascript.h"
#include "runner/list.h"
#include "runner/server.h"

static bool claims(const char *folder)
{
    return file_mentions(folder, "package.json", " --test");
}

/* Puts in place of each folder the files that node takes for tests when it is given none. */
static void find_tests(Suite *suite)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "((^|/)test/.*|(^|/)test(-[^/]*)?|[._-]test)\\.[cm]?[jt]s$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) places = suite->units;
    suite->units = strings_new();
    strings_add(places, places->len ? NULL : suite->search_folder, NULL);
    FOR_EACH (char, place, places) {
        g_autoptr(GPtrArray) files = tree_files(suite->sources->root, place);
        FOR_EACH (char, file, files)
            if (g_str_equal(file, place) ||
                g_regex_match(pattern, file + strlen(suite->root), 0, NULL))
                strings_add(suite->units, file, NULL);
    }
}

static bool survey(Suite *suite, GError **error)
{
    if (suite->search_folder)
        find_tests(suite);
    suite->version = suite_ask(suite, WORDS("node", "--print", "process.versions.node"), NULL);
    return suite->units->len || fail(error, "there is no test file to be found; list `tests`");
}

/* Our own script in place of `node --test`, which would have to start anew for each file. */
static GPtrArray *server(Harness *harness, GError **error)
{
    if (harness->suite->keys->command)
        return fail(error, "the spec has a `command`"), NULL;
    g_autoptr(GPtrArray) argv = harness_launcher(harness, WORDS("node"));
    harness_add_args(harness, argv);
    FOR_EACH (char, word, argv)
        if (text_matches(word, "^--(experimental-)?test"))
            return fail(error, "only `node --test` itself can apply %s", word), NULL;
    strings_add_printf(argv, "%s/node/server.mjs", harness->inside);
    return g_steal_pointer(&argv);
}

static void await_run_file(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(Selection) one = selection_new();
    selection_add_unit(one, unit);
    one->watch = selection->watch;
    one->patience = selection->patience;
    g_autoptr(GPtrArray) argv = harness_launcher(harness, WORDS("node"));
    harness_add_args(harness, argv);
    if (selection->watch >= WATCH_COUNTED)
        strings_add_printf(argv, "--require=%s/node/follow.cjs", harness->inside);
    strings_add(argv, "--test", NULL);
    strings_add_printf(argv, "--test-reporter=%s/node/reporter.mjs", harness->inside);
    /* Its name filter differs from version to version, so a file is run whole or not at all. */
    if (selection->tests && !selection->tests->len)
        strings_add(argv, "--test-name-pattern=^mutate_selects_no_test$", NULL);
    events_add_files(harness, one, argv);
    javascript_await_run(harness, argv, one, NULL);
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = selection->units->len > 1 ? server(harness, NULL) : NULL;
    if (argv)
        javascript_await_run(harness, argv, selection, NULL);
    else
        harness_await_each_unit(harness, selection, await_run_file);
}

static const ServerShortcut shortcut = {
    .shortcut = SERVER_SHORTCUT(false),
    .command = server,
    .after_run = javascript_find_type_error,
};

const Runner node_runner = {
    .name = "node",
    .manifests = WORDS("package.json"),
    .claims = claims,
    .language = &javascript_language,
    .traces = true,
    .survey = survey,
    .await_configure = javascript_configure,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
