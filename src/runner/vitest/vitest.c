#include "language/list.h"
#include "runner/common/javascript.h"
#include "runner/list.h"
#include "runner/server.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "vitest", "vitest.config.");
}

static bool configure(Harness *harness)
{
    /* node_modules may be a link that leads out of the workspace. */
    g_autofree char *cache = path_join(harness->folder, "vitest-cache");
    harness_setenv(harness, "VITEST_FS_MODULE_CACHE_PATH", cache);
    g_autofree char *set_up = path_join(harness->inside, "vitest/set-up.mjs");
    harness_setenv(harness, "MUTATE_SET_UP", set_up);
    return true;
}

static void add_options(const Harness *harness, GPtrArray *argv)
{
    /* Thresholds would fail a run of some files, and a cache would steer the next run. */
    strings_add(argv, "--coverage.enabled=false", "--no-cache", "--allowOnly", NULL);
    harness_add_args(harness, argv);
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(harness);
    strings_add(argv, "--run", "--reporter=default", NULL);
    strings_add_printf(argv, "--reporter=%s/vitest/reporter.mjs", harness->inside);
    add_options(harness, argv);
    /* Even a cold run stops at a failure, since a later test that spins would hold it back. */
    strings_add(argv, selection->bail ? "--bail=1" : "--bail=0", NULL);
    events_add_files(harness, selection, argv);
    events_await_run(harness, argv, selection, NULL);
}

static GPtrArray *server(Harness *harness, GError **error)
{
    GPtrArray *argv = javascript_server(harness, "vitest/server.mjs", error);
    if (argv)
        add_options(harness, argv);
    return argv;
}

static const ServerShortcut shortcut = {
    .shortcut = SERVER_SHORTCUT(true),
    .command = server,
};

const Runner vitest_runner = {
    .name = "vitest",
    .manifests = WORDS("package.json", "vitest.config.ts", "vitest.config.js", "vitest.config.mts",
                       "vitest.config.mjs"),
    .claims = claims,
    .language = &javascript_language,
    .cache_names = WORDS(".vite", ".vite-temp"),
    .traces = true,
    .survey = javascript_find,
    .await_configure = configure,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
