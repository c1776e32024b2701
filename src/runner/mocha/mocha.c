#include "language/list.h"
#include "runner/common/javascript.h"
#include "runner/list.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "mocha", ".mocharc.");
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(harness);
    harness_add_args(harness, argv);
    strings_add_printf(argv, "--reporter=%s/mocha/reporter.cjs", harness->inside);
    strings_add(argv, "--no-bail", NULL);
    /* To find the tests, mocha is left to its own settings. */
    if (!harness->suite->search_folder ||
        !strings_have(selection->units, harness->suite->search_folder))
        events_add_files(harness, selection, argv);
    javascript_await_run(harness, argv, selection);
}

const Runner mocha_runner = {
    .name = "mocha",
    .manifests = WORDS("package.json"),
    .claims = claims,
    .language = &javascript_language,
    .shares_process = true,
    .survey = javascript_find,
    .await_configure = javascript_configure,
    .await_run = await_run,
};
