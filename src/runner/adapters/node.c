/* node --test, once for each file, since its events say only where a test was defined. */
#include "runner/adapters.h"
#include "runner/adapters/javascript.h"

static bool claims(const char *folder)
{
    return file_mentions(folder, "package.json", " --test");
}

/* The files that node takes for tests when it is given none. */
static void find_tests(Suite *suite, const char *folder)
{
    static const char pattern[] =
        "((^|/)test/.*|(^|/)test(-[^/]*)?|[._-]test)\\.[cm]?[jt]s$";
    g_autofree char *absolute = path_join(suite->sources->root, folder);
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, absolute);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(folder, name);
        g_autofree char *entry = path_join(absolute, name);
        if (*name == '.' || g_str_equal(name, "node_modules") ||
            g_file_test(entry, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (g_regex_match_simple(pattern, path_below(suite->root, path), G_REGEX_RAW, 0))
            strings_add(suite->units, path, NULL);
        else
            find_tests(suite, path);
    }
}

static bool survey(Suite *suite, GError **error)
{
    if (suite->scope)
        find_tests(suite, suite->scope);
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
