#include "runner/suite.h"

#include "base/text.h"
#include "language/language.h"
#include "process/tool.h"
#include "repo/layout.h"
#include "runner/detect.h"

void adapter_state_clear(AdapterState *state)
{
    if (state->data)
        state->free(g_steal_pointer(&state->data));
}

static bool may_be_path(const char *unit)
{
    for (const Runner *const *runner = runners; *runner; runner++)
        if ((*runner)->unit_words && g_strv_contains((*runner)->unit_words, unit))
            return false;
    return !g_str_equal(unit, ".");
}

/* The first listed test that is on disk, and the first target: they say where to look. */
static GPtrArray *landmarks(const Spec *spec, const Sources *sources)
{
    GPtrArray *paths = strings_new();
    FOR_EACH (const ListedTest, test, spec->tests)
        if (!paths->len && may_be_path(test->name) && file_exists(sources->root, test->name))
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
                        !(suite->search_folder && g_file_test(absolute, G_FILE_TEST_IS_DIR))) ||
                       (strchr(test->name, '.') && g_file_test(absolute, G_FILE_TEST_IS_REGULAR));
        g_autoptr(GError) error = NULL;
        if (!is_file || sources_add(suite->sources, test->name, &error))
            continue;
        if (!spec->run.runner && !runner_takes(suite->runner, test->name))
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
    if (suite->runner->needs_command && !keys->command)
        problem(problems, keys->runner_place,
                "the %s runner needs `command`: the program that runs the tests, as a list",
                suite->runner->name);
}

Suite *suite_new(const Spec *spec, Sources *sources, const char *search_folder, Problems *problems)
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
    if (search_folder && (!spec->tests->len || runner->units == UNITS_ARE_FILES))
        suite->search_folder =
            g_strdup(path_below(search_folder, suite->root) ? suite->root : search_folder);
    suite->targets = strings_new();
    suite->build_folders = strings_new();
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Mutant, mutant, spec->mutants)
        if (mutant->file && g_hash_table_add(listed, mutant->file))
            strings_add(suite->targets, mutant->file, NULL);
    list_units(suite, spec, problems);
    check_keys(suite, problems);
    return suite;
}

void suite_free(Suite *suite)
{
    g_clear_pointer(&suite->features, g_ptr_array_unref);
    adapter_state_clear(&suite->state);
    g_ptr_array_unref(suite->build_folders);
    g_ptr_array_unref(suite->targets);
    g_ptr_array_unref(suite->units);
    g_free(suite->version);
    g_free(suite->search_folder);
    g_free(suite->root);
    g_free(suite);
}

GHashTable *suite_build_variables(const Suite *suite)
{
    g_auto(GStrv) env = suite_environment(suite);
    g_autofree char *root = suite_folder(suite);
    GHashTable *folders = table_new(g_free);
    for (const Language *const *language = languages; *language; language++)
        for (const char *const *name = (*language)->build_folder_variables; name && *name; name++) {
            const char *value = g_environ_getenv(env, *name);
            if (value && *value)
                g_hash_table_insert(folders, g_strdup(*name), g_canonicalize_filename(value, root));
        }
    return folders;
}

bool suite_survey(Suite *suite, GError **error)
{
    g_autoptr(GHashTable) variables = suite_build_variables(suite);
    g_autoptr(GList) folders = g_hash_table_get_values(variables);
    for (const GList *folder = folders; folder; folder = folder->next)
        strings_add_once(suite->build_folders, folder->data);
    return !suite->runner->survey || suite->runner->survey(suite, error);
}

char **suite_environment(const Suite *suite)
{
    char **env = layout_clear_env(g_get_environ());
    if (suite->keys->env)
        FOR_EACH (char, setting, suite->keys->env) {
            g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
            env = g_environ_setenv(env, parts[0], parts[1], TRUE);
        }
    for (const Language *const *language = languages; *language; language++)
        for (const char *const *name = (*language)->unset_variables; name && *name; name++)
            env = g_environ_unsetenv(env, *name);
    return env;
}

char *suite_ask(const Suite *suite, const char *const *argv, GError **error)
{
    g_auto(GStrv) env = suite_environment(suite);
    g_autofree char *folder = suite_folder(suite);
    g_autoptr(GBytes) output = tool_run(folder, (char **)argv, env, error);
    return output ? g_strchomp(text_from_bytes(output)) : NULL;
}

Selection *suite_selection(const Suite *suite)
{
    Selection *selection = selection_new();
    FOR_EACH (char, unit, suite->units)
        selection_add_unit(selection, unit);
    if (!suite->units->len && suite->search_folder && suite->runner->units == UNITS_ARE_FILES)
        selection_add_unit(selection, suite->search_folder);
    return selection;
}

char *suite_folder(const Suite *suite)
{
    return path_join(suite->sources->root, suite->root);
}
