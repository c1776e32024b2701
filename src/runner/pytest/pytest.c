#include "base/text.h"
#include "language/list.h"
#include "runner/events.h"
#include "runner/list.h"
#include "runner/server.h"

static const char *const manifests[] = {
    "pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg", NULL};

/* pytest needs no manifest, and runs unittest's tests too. */
static bool claims(G_GNUC_UNUSED const char *folder)
{
    return true;
}

/* The project's own virtual environment, the active one, or the first Python that has pytest. */
static char *find_python(const Suite *suite)
{
    g_auto(GStrv) env = suite_environment(suite);
    g_autofree char *root = suite_folder(suite);
    const char *const *folders = WORDS(root, suite->sources->root);
    for (; *folders; folders++)
        for (const char *const *name = WORDS(".venv", "venv"); *name; name++) {
            g_autofree char *python = g_build_filename(*folders, *name, "bin/python", NULL);
            if (g_file_test(python, G_FILE_TEST_IS_EXECUTABLE))
                return g_steal_pointer(&python);
        }
    const char *active = g_environ_getenv(env, "VIRTUAL_ENV");
    if (active && file_exists(active, "bin/python"))
        return path_join(active, "bin/python");

    static const char probe[] = "import importlib.util as u, sys\n"
                                "if u.find_spec('pytest'): print(sys.executable)";
    const char *search = g_environ_getenv(env, "PATH");
    g_auto(GStrv) entries = g_strsplit(search ? search : "/usr/bin", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *python = path_join(*entry, "python3");
        g_autofree char *found = g_file_test(python, G_FILE_TEST_IS_EXECUTABLE)
                                     ? suite_ask(suite, WORDS(python, "-B", "-c", probe), NULL)
                                     : NULL;
        if (found && *found)
            return g_steal_pointer(&found);
    }
    return NULL;
}

static bool survey(Suite *suite, GError **error)
{
    if (suite->keys->command)
        return true;
    g_autofree char *python = find_python(suite);
    if (!python)
        return fail(error, "no Python on PATH has pytest; install it, or set `command`");
    suite->state = (AdapterState){g_steal_pointer(&python), g_free};
    return true;
}

static const char *interpreter(const Suite *suite)
{
    const GPtrArray *command = suite->keys->command;
    if (!command)
        return suite->state.data;
    return text_matches(command->pdata[0], "python[\\d.]*$") ? command->pdata[0] : NULL;
}

static bool configure(Harness *harness)
{
    const char *search = g_environ_getenv(harness->env, "PYTHONPATH");
    g_autofree char *plugin = path_join(harness->inside, "pytest");
    g_autofree char *with_plugin = g_strjoin(":", plugin, search && *search ? search : NULL, NULL);
    harness_setenv(harness, "PYTHONPATH", with_plugin);
    return true;
}

/* The plugin takes the tests and `bail` from the request. */
static GPtrArray *command_line(Harness *harness, const Selection *selection)
{
    const char *python = harness->suite->state.data;
    GPtrArray *argv = harness_launcher(harness, WORDS(python, "-m", "pytest"));
    strings_add(argv, "-p", "mutate_pytest", "--continue-on-collection-errors", "--maxfail=0",
                NULL);
    harness_add_args(harness, argv);
    /* To find all of a project's tests, pytest is left to its own `testpaths`. */
    if (!harness->suite->search_folder || !strings_have(selection->units, harness->suite->root))
        events_add_files(harness, selection, argv);
    return argv;
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = command_line(harness, selection);
    events_await_run(harness, argv, selection, NULL);
}

/* It can run any file, though it collects only those of the request ahead of time. */
static GPtrArray *server(Harness *harness, G_GNUC_UNUSED GError **error)
{
    g_autoptr(Selection) all = suite_selection(harness->suite);
    return command_line(harness, all);
}

static const ServerShortcut shortcut = {
    .shortcut = SERVER_SHORTCUT(true),
    .command = server,
    .forks = true,
};

const Runner pytest_runner = {
    .name = "pytest",
    .manifests = manifests,
    .claims = claims,
    .language = &python_language,
    .cache_names = WORDS("__pycache__"),
    .shares_process = true,
    .traces = true,
    .survey = survey,
    .interpreter = interpreter,
    .await_configure = configure,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
