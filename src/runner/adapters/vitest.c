#include "runner/adapters.h"
#include "runner/adapters/javascript.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "vitest", "vitest.config.");
}

static bool configure(Site *site)
{
    /* node_modules may be a link that leads out of the workspace. */
    g_autofree char *cache = path_join(site->folder, "vitest-cache");
    site_setenv(site, "VITEST_FS_MODULE_CACHE_PATH", cache);
    return true;
}

static void add_options(const Site *site, GPtrArray *argv)
{
    /* Thresholds would fail a run of some files, and a cache would steer the next run. */
    strings_add(argv, "--coverage.enabled=false", "--no-cache", "--allowOnly", NULL);
    site_add_args(site, argv);
}

static void run(Site *site, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(site);
    strings_add(argv, "--run", "--reporter=default", NULL);
    strings_add_printf(argv, "--reporter=%s/vitest-reporter.mjs", site->inside);
    add_options(site, argv);
    /* Even a plain run stops at a failure, since a later test that spins would hold it back. */
    strings_add(argv, selection->bail ? "--bail=1" : "--bail=0", NULL);
    events_add_files(site, selection, argv);
    events_run(site, argv, selection);
}

static GPtrArray *server(Site *site, G_GNUC_UNUSED const Selection *selection)
{
    GPtrArray *argv = javascript_server(site, "vitest-server.mjs");
    if (argv)
        add_options(site, argv);
    return argv;
}

const Runner vitest_runner = {
    .name = "vitest",
    .manifests = WORDS("package.json", "vitest.config.ts", "vitest.config.js", "vitest.config.mts",
                       "vitest.config.mjs"),
    .claims = claims,
    .suffixes = javascript_suffixes,
    .cache_names = WORDS(".vite", ".vite-temp"),
    .survey = javascript_find,
    .configure = configure,
    .run = run,
    .server = server,
};
