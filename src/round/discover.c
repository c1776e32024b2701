#include "round/discover.h"

#include "process/loop.h"
#include "runner/site.h"
#include "workspace/scratch.h"

static const double BUILD_SECONDS = 900;

static bool has_content(const char *root, const char *path, const char *pattern)
{
    g_autofree char *absolute = path_join(root, path);
    g_autoptr(GBytes) bytes = file_read(AT_FDCWD, absolute, SPEC_LIMIT, NULL);
    return bytes && g_regex_match_simple(pattern, g_bytes_get_data(bytes, NULL),
                                         G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* The word by which tests would name a file: its stem, or for an index its folder. */
static char *name_of(const char *path)
{
    g_autofree char *folder = path_folder(path);
    g_autofree char *stem = g_strndup(path_name(path), strcspn(path_name(path), "."));
    bool is_index = *folder && g_strv_contains(WORDS("index", "__init__", "mod"), stem);
    return g_regex_escape_string(is_index ? path_name(folder) : stem + (*stem == '_'), -1);
}

/* Those named after the file; else those that import it or their whole package; else all. */
static void find_files(const Suite *suite, const char *path, bool (*is_test)(const char *path),
                       GPtrArray *tests)
{
    const char *root = suite->sources->root;
    g_autofree char *name = name_of(path);
    g_autofree char *namesake = g_strdup_printf("(^|[/_.-])%s[._-][^/]*$", name);
    g_autofree char *importer =
        g_strdup_printf("\\b(import|from|require)\\b.*(\\b_?%s\\b|['\"]\\.\\.[./]*['\"])", name);
    g_autoptr(GPtrArray) files = tree_files(root, suite->root);
    g_autoptr(GPtrArray) all = strings_new();
    FOR_EACH (char, file, files)
        if (is_test(file) &&
            (!suite->runner->suffixes || path_has_suffix(file, suite->runner->suffixes)) &&
            !g_str_has_suffix(file, "conftest.py") &&
            (strstr(file, ".test.") || strstr(file, ".spec.") ||
             has_content(root, file,
                         "^\\s*(async )?def test|^\\s*(await )?(it|test|describe)[.(]")))
            strings_add(all, file, NULL);
    FOR_EACH (char, file, all)
        strings_add(tests, g_regex_match_simple(namesake, file, G_REGEX_RAW, 0) ? file : NULL,
                    NULL);
    if (!tests->len)
        FOR_EACH (char, file, all)
            strings_add(tests, has_content(root, file, importer) ? file : NULL, NULL);
    if (!tests->len)
        strings_extend(tests, strings_vector(all));
}

/* A listed target must hold a test. */
static void find_cargo_targets(const Suite *suite, GPtrArray *tests)
{
    g_autoptr(GPtrArray) files = tree_files(suite->sources->root, suite->root);
    FOR_EACH (char, file, files) {
        const char *inside = path_below(suite->root, file);
        if (!g_str_has_suffix(file, ".rs") ||
            !has_content(suite->sources->root, file, "^\\s*#\\[(\\w+::)?test\\b"))
            continue;
        if (g_str_has_prefix(inside, "src/"))
            strings_add_once(tests, suite->units->pdata[0]);
        else if (g_hash_table_contains(suite->notes, file))
            strings_add(tests, file, NULL);
    }
}

static void prepare(void *data)
{
    Site *site = data;
    site->results = site_prepare(site);
}

/* A build system knows its tests only once it is configured. Nothing is planted or run. */
static bool configure(Suite *suite, GError **error)
{
    loop_catch_signals();
    g_autoptr(Scratch) scratch = scratch_new(suite->sources->root, error);
    Blueprint blueprint = {.sources = suite->sources, .build_folders = suite->build_folders};
    g_autoptr(Workspace) workspace =
        scratch ? workspace_open(ISOLATION_IN_PLACE, &blueprint, scratch->path, error) : NULL;
    Limits limits = {BUILD_SECONDS, G_MAXDOUBLE, G_MAXUINT64, &(const bool){false}};
    Site *site = workspace ? site_new(suite, workspace, scratch->path, 0, limits, error) : NULL;
    if (!site)
        return false;
    loop_spawn(prepare, site);
    loop_run();
    g_autoptr(Results) results = site->results;
    site_free(site);
    return !results->build_error || fail(error, "%s", results->build_error);
}

bool discover_tests(const Spec *keys, const char *root, const char *path,
                    bool (*is_test)(const char *path), GPtrArray *tests, GError **error)
{
    g_autoptr(Spec) spec = spec_new();
    const Runner *runner = runner_named(keys->run.runner);
    run_keys_copy(&spec->run, &keys->run);
    if (!spec->run.root)
        spec->run.root = runner_root(runner, root, path);
    g_autoptr(Sources) sources = sources_new(root);
    g_autoptr(Problems) problems = problems_new(path);
    g_autoptr(Suite) suite = suite_new(spec, sources, spec->run.root, problems);
    if (runner->units != UNITS_ARE_NAMES) {
        find_files(suite, path, is_test, tests);
    } else if (!suite_survey(suite, error) || (!suite->units->len && !configure(suite, error))) {
        return false;
    } else if (g_str_has_suffix(path, ".rs")) {
        find_cargo_targets(suite, tests);
    } else {
        g_autofree char *folder = path_folder(path);
        const char *own = *folder ? folder : ".";
        strings_extend(tests, strings_have(suite->units, own) ? (char *const *)WORDS(own)
                                                              : strings_vector(suite->units));
    }
    return tests->len ||
           fail(error, "there is none below %s", *suite->root ? suite->root : "the root");
}
