/* node --test, once for each file, since its events say only where a test was defined. */
#include "runner/adapters.h"
#include "runner/adapters/javascript.h"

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
    strings_add(places, places->len ? NULL : suite->scope, NULL);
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
    if (suite->scope)
        find_tests(suite);
    suite->version = suite_ask(suite, WORDS("node", "--print", "process.versions.node"), NULL);
    return suite->units->len || fail(error, "there is no test file to be found; list `tests`");
}

static void run_file(Site *site, const char *unit, const Selection *selection)
{
    g_autoptr(Selection) one = selection_new();
    selection_add_unit(one, unit);
    g_autoptr(GPtrArray) argv = site_launcher(site, WORDS("node"));
    site_add_args(site, argv);
    strings_add(argv, "--test", NULL);
    strings_add_printf(argv, "--test-reporter=%s/node-reporter.mjs", site->inside);
    /* Its name filter differs from version to version, so a file is run whole or not at all. */
    if (selection->tests && !selection->tests->len)
        strings_add(argv, "--test-name-pattern=^mutate_selects_no_test$", NULL);
    events_add_files(site, one, argv);
    events_run(site, argv, one);
}

static void run(Site *site, const Selection *selection)
{
    site_each_unit(site, selection, run_file);
}

const Runner node_runner = {
    .name = "node",
    .manifests = WORDS("package.json"),
    .claims = claims,
    .suffixes = javascript_suffixes,
    .survey = survey,
    .run = run,
};
