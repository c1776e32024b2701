#include "runner/adapters.h"
#include "runner/events.h"

#define LAUNCHER "launcher"

static const char *const manifests[] = {"pytest.ini",     ".pytest.ini", "pytest.toml",
                                        "pyproject.toml", "tox.ini",     "setup.cfg",
                                        "setup.py",       NULL};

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
    GPtrArray *launcher = strings_new();
    strings_add(launcher, python, "-m", "pytest", NULL);
    g_hash_table_insert(suite->notes, g_strdup(LAUNCHER), launcher);
    return true;
}

static bool configure(Site *site)
{
    const char *search = g_environ_getenv(site->env, "PYTHONPATH");
    g_autofree char *with_plugin =
        g_strjoin(":", site->inside, search && *search ? search : NULL, NULL);
    site_setenv(site, "PYTHONPATH", with_plugin);
    return true;
}

/* The plugin takes the tests and `bail` from the request. */
static GPtrArray *command_line(Site *site, const Selection *selection)
{
    const GPtrArray *launcher = g_hash_table_lookup(site->suite->notes, LAUNCHER);
    GPtrArray *argv = site_launcher(site, launcher ? (const char *const *)launcher->pdata : NULL);
    strings_add(argv, "-p", "mutate_pytest", "--continue-on-collection-errors", "--maxfail=0",
                NULL);
    site_add_args(site, argv);
    /* To find all of a project's tests, pytest is left to its own `testpaths`. */
    if (!site->suite->scope || !strings_have(selection->units, site->suite->root))
        events_add_files(site, selection, argv);
    return argv;
}

static void run(Site *site, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = command_line(site, selection);
    events_run(site, argv, selection);
}

const Runner pytest_runner = {
    .name = "pytest",
    .manifests = manifests,
    .claims = claims,
    .suffixes = WORDS(".py"),
    .cache_names = WORDS("__pycache__"),
    .shares_process = true,
    .survey = survey,
    .configure = configure,
    .run = run,
    .server = command_line,
    .server_forks = true,
};
