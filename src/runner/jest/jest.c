#include "language/list.h"
#include "runner/common/javascript.h"
#include "runner/list.h"
#include "runner/server.h"

static bool claims(const char *folder)
{
    return javascript_uses(folder, "jest", "jest.config.");
}

static bool configure(Harness *harness)
{
    const char *given = g_environ_getenv(harness->env, "NODE_OPTIONS");
    g_autofree char *options = g_strdup_printf("%s --require \"%s/jest/no-type-check.cjs\"",
                                               given ? given : "", harness->inside);
    if (harness->suite->ignores_types)
        harness_setenv(harness, "NODE_OPTIONS", options);
    return true;
}

static void add_options(const Harness *harness, GPtrArray *argv)
{
    harness_add_args(harness, argv);
    strings_add(argv, "--coverage=false", "--bail=0", "--watchman=false", NULL);
    strings_add_printf(argv, "--cacheDirectory=%s/jest-cache", harness->folder);
    strings_add_printf(argv, "--reporters=%s/jest/reporter.cjs", harness->inside);
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = javascript_launcher(harness);
    add_options(harness, argv);
    strings_add(argv, "--reporters=default", NULL);
    if (selection->tests) {
        g_autoptr(GPtrArray) names = selection_names(selection, NULL);
        g_autofree char *pattern = names_pattern(names);
        strings_add_printf(argv, "--testNamePattern=%s", pattern);
    }
    strings_add(argv, "--passWithNoTests", NULL);
    FOR_EACH (char, unit, selection->units) {
        g_autofree char *path = harness_path(harness, unit);
        g_autofree char *escaped = g_regex_escape_string(path, -1);
        strings_add_printf(argv, "^%s(/|$)", escaped);
    }
    javascript_await_run(harness, argv, selection);
}

static GPtrArray *server(Harness *harness, G_GNUC_UNUSED const Selection *selection)
{
    GPtrArray *argv = javascript_server(harness, "jest/server.cjs");
    if (argv)
        add_options(harness, argv);
    return argv;
}

static const ServerShortcut shortcut = {
    .shortcut = SERVER_SHORTCUT,
    .command = server,
};

const Runner jest_runner = {
    .name = "jest",
    .manifests = WORDS("package.json", "jest.config.js", "jest.config.ts", "jest.config.json"),
    .claims = claims,
    .language = &javascript_language,
    .survey = javascript_find,
    .await_configure = configure,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
