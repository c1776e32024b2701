#include "round/discover.h"

#include "language/paths.h"
#include "process/loop.h"
#include "runner/detect.h"
#include "runner/harness.h"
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
    bool is_index = *folder && g_strcmp0(language_of(path)->index_stem, stem) == 0;
    return g_regex_escape_string(is_index ? path_name(folder) : stem + (*stem == '_'), -1);
}

/* Those named after the file; else those that import it or their whole package; else all. */
static void find_files(const Suite *suite, const char *path, GPtrArray *tests)
{
    const char *root = suite->sources->root;
    g_autofree char *name = name_of(path);
    g_autofree char *namesake = g_strdup_printf("(^|[/_.-])%s[._-][^/]*$", name);
    g_autofree char *importer =
        g_strdup_printf("\\b(import|from|require)\\b.*(\\b_?%s\\b|['\"]\\.\\.[./]*['\"])", name);
    g_autoptr(GPtrArray) files = tree_files(root, suite->root);
    g_autoptr(GPtrArray) all = strings_new();
    FOR_EACH (char, file, files)
        if (runner_takes(suite->runner, file) && path_is_test(file) &&
            path_defines_tests(root, file))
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

static void await_prepare(void *data)
{
    Harness *harness = data;
    harness->results = harness_await_prepare(harness);
}

/* A build system knows its tests only once it is configured. Nothing is planted or run. */
static bool configure(Suite *suite, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(suite->sources->root, error);
    WorkspaceOptions options = {.sources = suite->sources, .build_folders = suite->build_folders};
    g_autoptr(Workspace) workspace =
        scratch ? workspace_open(ISOLATION_IN_PLACE, &options, scratch->path, error) : NULL;
    Limits limits = {BUILD_SECONDS, G_MAXDOUBLE, G_MAXUINT64, &(Cancel){0}, NULL};
    Harness *harness =
        workspace ? harness_new(suite, workspace, scratch->path, 0, limits, error) : NULL;
    if (!harness)
        return false;
    loop_spawn(await_prepare, harness);
    loop_run();
    g_autoptr(Results) results = harness->results;
    harness_free(harness);
    return !results->build_error || fail(error, "%s", results->build_error);
}

bool discover_tests(const Spec *keys, const char *root, const char *path, GPtrArray *tests,
                    GError **error)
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
        find_files(suite, path, tests);
    } else if (!suite_survey(suite, error) || (!suite->units->len && !configure(suite, error))) {
        return false;
    } else if (runner->suggest_units) {
        runner->suggest_units(suite, path, tests);
    } else {
        strings_extend(tests, strings_vector(suite->units));
    }
    return tests->len ||
           fail(error, "there is none below %s", *suite->root ? suite->root : "the root");
}
