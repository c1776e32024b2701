#include "runner/adapters.h"
#include "runner/adapters/javascript.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "jest", "jest.config.");
}

static void add_options(const Site *site, GPtrArray *argv)
{
    site_add_args(site, argv);
    strings_add(argv, "--coverage=false", "--bail=0", "--watchman=false", NULL);
    strings_add_printf(argv, "--cacheDirectory=%s/jest-cache", site->folder);
    strings_add_printf(argv, "--reporters=%s/jest-reporter.cjs", site->inside);
}

static void run(Site *site, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(site);
    add_options(site, argv);
    strings_add(argv, "--reporters=default", NULL);
    if (selection->tests) {
        g_autoptr(GPtrArray) names = selection_names(selection, NULL);
        g_autofree char *pattern = names_pattern(names);
        strings_add_printf(argv, "--testNamePattern=%s", pattern);
    }
    strings_add(argv, "--passWithNoTests", NULL);
    FOR_EACH (char, unit, selection->units) {
        g_autofree char *path = site_path(site, unit);
        g_autofree char *escaped = g_regex_escape_string(path, -1);
        strings_add_printf(argv, "^%s(/|$)", escaped);
    }
    events_run(site, argv, selection);
}

static GPtrArray *server(Site *site, G_GNUC_UNUSED const Selection *selection)
{
    GPtrArray *argv = javascript_server(site, "jest-server.cjs");
    if (argv)
        add_options(site, argv);
    return argv;
}

const Runner jest_runner = {
    .name = "jest",
    .manifests = WORDS("package.json", "jest.config.js", "jest.config.ts", "jest.config.json"),
    .claims = claims,
    .suffixes = javascript_suffixes,
    .survey = javascript_find,
    .run = run,
    .server = server,
};
