#include "language/list.h"
#include "runner/common/javascript.h"
#include "runner/list.h"
#include "runner/server.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "mocha", ".mocharc.");
}

static void add_options(const Harness *harness, GPtrArray *argv)
{
    harness_add_args(harness, argv);
    strings_add_printf(argv, "--reporter=%s/mocha/reporter.cjs", harness->inside);
    strings_add(argv, "--no-bail", NULL);
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(harness);
    add_options(harness, argv);
    /* To find the tests, mocha is left to its own settings. */
    if (!harness->suite->search_folder ||
        !strings_have(selection->units, harness->suite->search_folder))
        events_add_files(harness, selection, argv);
    javascript_await_run(harness, argv, selection, NULL);
}

static GPtrArray *server(Harness *harness, GError **error)
{
    GPtrArray *argv = javascript_server(harness, "mocha/server.cjs", error);
    if (argv)
        add_options(harness, argv);
    return argv;
}

static const ServerShortcut shortcut = {
    .shortcut = SERVER_SHORTCUT(false),
    .command = server,
    .after_run = javascript_find_type_error,
};

const Runner mocha_runner = {
    .name = "mocha",
    .manifests = WORDS("package.json"),
    .claims = claims,
    .language = &javascript_language,
    .shares_process = true,
    .traces = true,
    .survey = javascript_find,
    .await_configure = javascript_configure,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
