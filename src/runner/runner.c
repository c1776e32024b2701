#include "runner/runner.h"

#include "base/text.h"
#include "process/tool.h"
#include "repo/layout.h"
#include "runner/adapters.h"

/* Where manifests choose several, the first wins. */
const Runner *const runners[] = {
    &vitest_runner, &jest_runner,    &mocha_runner, &node_runner,  &pytest_runner,
    &cargo_runner,  &nextest_runner, &go_runner,    &meson_runner, &ctest_runner,
    &gtest_runner,  &junit_runner,   &tap_runner,   NULL,
};

const Runner *runner_named(const char *name)
{
    for (const Runner *const *runner = runners; *runner; runner++)
        if (g_str_equal((*runner)->name, name))
            return *runner;
    return NULL;
}

/* The folders that hold a path, from the nearest up to the repository's root. */
static GPtrArray *folders_above(const char *top, const char *path)
{
    GPtrArray *folders = strings_new();
    g_autofree char *absolute = path_join(top, path);
    bool is_folder = g_file_test(absolute, G_FILE_TEST_IS_DIR) && !g_str_equal(path, ".");
    char *folder = is_folder ? g_strdup(path) : path_folder(path);
    for (g_ptr_array_add(folders, folder); *folder; g_ptr_array_add(folders, folder))
        folder = path_folder(folder);
    return folders;
}

char *runner_root(const Runner *runner, const char *top, const char *path)
{
    g_autoptr(GPtrArray) folders = folders_above(top, path);
    FOR_EACH (char, folder, folders) {
        g_autofree char *absolute = path_join(top, folder);
        bool marked = false;
        for (const char *const *name = runner->manifests; name && *name; name++)
            marked = marked || file_exists(absolute, *name);
        if (marked && (!runner->must_claim || runner->claims(absolute)))
            return g_strdup(folder);
    }
    return g_strdup("");
}

const Runner *runner_detect(const char *top, const char *file)
{
    g_autoptr(GPtrArray) folders = folders_above(top, file);
    const Runner *found = NULL;
    FOR_EACH (char, folder, folders) {
        g_autofree char *absolute = path_join(top, folder);
        for (const Runner *const *runner = runners; *runner && !found; runner++)
            if ((*runner)->claims && path_has_suffix(file, (*runner)->suffixes) &&
                (*runner)->claims(absolute))
                found = *runner;
    }
    return found;
}

const Runner *runner_choose(const RunKeys *config, const char *top, const char *file, RunKeys *keys)
{
    const Runner *named = config->runner ? runner_named(config->runner) : NULL;
    const Runner *detected = runner_detect(top, file);
    bool applies =
        !detected || !named || !named->suffixes || path_has_suffix(file, named->suffixes);
    const Runner *runner = config->runner && applies ? named : detected;
    if (applies)
        run_keys_copy(keys, config);
    g_free(keys->runner);
    keys->runner = runner ? g_strdup(runner->name) : NULL;
    return runner;
}

/* The first listed test that is on disk, and the first target: they say where to look. */
static GPtrArray *landmarks(const Spec *spec, const Sources *sources)
{
    GPtrArray *paths = strings_new();
    FOR_EACH (const ListedTest, test, spec->tests)
        if (!paths->len && !g_str_equal(test->name, "lib") && !g_str_equal(test->name, ".") &&
            file_exists(sources->root, test->name))
            strings_add(paths, test->name, NULL);
    FOR_EACH (const Mutant, mutant, spec->mutants)
        if (mutant->file) {
            strings_add(paths, mutant->file, NULL);
            break;
        }
    return paths;
}

static const Runner *choose_runner(const Spec *spec, const char *top, const GPtrArray *paths,
                                   Problems *problems)
{
    const Runner *runner = spec->run.runner ? runner_named(spec->run.runner) : NULL;
    FOR_EACH (char, path, paths) {
        g_autofree char *in_root =
            spec->run.root ? path_join(spec->run.root, path_name(path)) : g_strdup(path);
        if (!runner && !spec->run.runner)
            runner = runner_detect(top, in_root);
    }
    if (runner || (!spec->run.runner && !paths->len))
        return runner;
    g_autoptr(GPtrArray) names = strings_new();
    for (const Runner *const *each = runners; *each; each++)
        strings_add(names, (*each)->name, NULL);
    g_autofree char *all = strings_join(names, ", ");
    if (spec->run.runner)
        problem(problems, spec->run.runner_place, "unknown runner `%s`; choose one of %s",
                spec->run.runner, all);
    else
        problem(problems, spec->tests_place,
                "no manifest above %s names a test runner; set `runner` to one of %s",
                (char *)paths->pdata[0], all);
    return NULL;
}

static void list_units(Suite *suite, const Spec *spec, Problems *problems)
{
    FOR_EACH (const ListedTest, test, spec->tests) {
        strings_add(suite->units, test->name, NULL);
        g_autofree char *absolute = path_join(suite->sources->root, test->name);
        bool is_file = (suite->runner->units != UNITS_ARE_NAMES &&
                        !(suite->scope && g_file_test(absolute, G_FILE_TEST_IS_DIR))) ||
                       (strchr(test->name, '.') && g_file_test(absolute, G_FILE_TEST_IS_REGULAR));
        g_autoptr(GError) error = NULL;
        if (!is_file || sources_add(suite->sources, test->name, &error))
            continue;
        if (!spec->run.runner && !path_has_suffix(test->name, suite->runner->suffixes))
            g_prefix_error(&error, "set `runner` if it is not %s, which takes test files: ",
                           suite->runner->name);
        problem_from(problems, test->place, &error);
    }
}

static void check_keys(const Suite *suite, Problems *problems)
{
    const RunKeys *keys = suite->keys;
    g_autofree char *folder = suite_folder(suite);
    g_autofree char *real = path_real(folder);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR) || g_strcmp0(real, folder) != 0)
        problem(problems, keys->root_place, "%s is not a folder of the repository; correct `root`",
                suite->root);
    bool generic = suite->runner == &junit_runner || suite->runner == &tap_runner;
    if (generic && !keys->command)
        problem(problems, keys->runner_place,
                "the %s runner needs `command`: the program that runs the tests, as a list",
                suite->runner->name);
}

Suite *suite_new(const Spec *spec, Sources *sources, const char *scope, Problems *problems)
{
    g_autoptr(GPtrArray) paths = landmarks(spec, sources);
    const Runner *runner = choose_runner(spec, sources->root, paths, problems);
    if (!runner)
        return NULL;
    Suite *suite = g_new(Suite, 1);
    *suite = (Suite){.runner = runner, .keys = &spec->run, .sources = sources};
    suite->root = spec->run.root
                      ? g_strdup(spec->run.root)
                      : runner_root(runner, sources->root, paths->len ? paths->pdata[0] : "");
    suite->units = strings_new();
    if (scope && (!spec->tests->len || runner->units == UNITS_ARE_FILES))
        suite->scope = g_strdup(path_below(scope, suite->root) ? suite->root : scope);
    suite->targets = strings_new();
    suite->build_folders = strings_new();
    suite->notes = table_new((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const Mutant, mutant, spec->mutants)
        if (mutant->file)
            strings_add_once(suite->targets, mutant->file);
    list_units(suite, spec, problems);
    check_keys(suite, problems);
    return suite;
}

void suite_free(Suite *suite)
{
    g_clear_pointer(&suite->features, g_ptr_array_unref);
    g_hash_table_unref(suite->notes);
    g_ptr_array_unref(suite->build_folders);
    g_ptr_array_unref(suite->targets);
    g_ptr_array_unref(suite->units);
    g_free(suite->version);
    g_free(suite->scope);
    g_free(suite->root);
    g_free(suite);
}

bool suite_survey(Suite *suite, GError **error)
{
    g_auto(GStrv) env = suite_environment(suite);
    g_autofree char *folder = suite_folder(suite);
    /* Any runner may have cargo behind it. */
    for (const char *const *name = cargo_folder_variables; *name; name++) {
        const char *value = g_environ_getenv(env, *name);
        if (value && *value)
            g_ptr_array_add(suite->build_folders, g_canonicalize_filename(value, folder));
    }
    return !suite->runner->survey || suite->runner->survey(suite, error);
}

char **suite_environment(const Suite *suite)
{
    char **env = layout_clear_env(g_get_environ());
    /* A cache that lies elsewhere could not be cleared when its source is written. */
    static const char bytecode_elsewhere[] = "PYTHONPYCACHEPREFIX";
    if (suite->keys->env)
        FOR_EACH (char, setting, suite->keys->env) {
            g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
            env = g_environ_setenv(env, parts[0], parts[1], TRUE);
        }
    return g_environ_unsetenv(env, bytecode_elsewhere);
}

char *suite_ask(const Suite *suite, const char *const *argv, GError **error)
{
    g_auto(GStrv) env = suite_environment(suite);
    g_autofree char *folder = suite_folder(suite);
    g_autoptr(GBytes) output = tool_run(folder, (char **)argv, env, error);
    return output ? g_strchomp(text_from_bytes(output)) : NULL;
}

char *suite_folder(const Suite *suite)
{
    return path_join(suite->sources->root, suite->root);
}
