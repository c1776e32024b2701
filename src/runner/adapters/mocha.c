#include "runner/adapters.h"
#include "runner/adapters/javascript.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "mocha", ".mocharc.");
}

static void run(Site *site, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(site);
    site_add_args(site, argv);
    strings_add_printf(argv, "--reporter=%s/mocha-reporter.cjs", site->inside);
    strings_add(argv, "--no-bail", NULL);
    /* To find the tests, mocha is left to its own settings. */
    if (!site->suite->scope || !strings_have(selection->units, site->suite->scope))
        events_add_files(site, selection, argv);
    events_run(site, argv, selection);
}

const Runner mocha_runner = {
    .name = "mocha",
    .manifests = WORDS("package.json"),
    .claims = claims,
    .suffixes = javascript_suffixes,
    .shares_process = true,
    .survey = javascript_find,
    .run = run,
};
