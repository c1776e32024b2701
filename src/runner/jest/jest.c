#include "language/list.h"
#include "runner/common/javascript.h"
#include "runner/list.h"
#include "runner/server.h"

enum {
    /* Well below what one argument can hold. With more names, whole files are run. */
    PATTERN_LIMIT = 30000
};

static bool claims(const char *folder)
{
    return javascript_uses(folder, "jest", "jest.config.");
}

static char *options_with(const Harness *harness, const char *preload)
{
    const char *given = g_environ_getenv(harness->env, "NODE_OPTIONS");
    return g_strdup_printf("%s --require \"%s/jest/%s\"", given ? given : "", harness->inside,
                           preload);
}

static bool configure(Harness *harness)
{
    g_autofree char *options = options_with(harness, "no-type-check.cjs");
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
        if (strlen(pattern) < PATTERN_LIMIT)
            strings_add_printf(argv, "--testNamePattern=%s", pattern);
    }
    strings_add(argv, "--passWithNoTests", NULL);
    FOR_EACH (char, unit, selection->units) {
        g_autofree char *path = harness_path(harness, unit);
        g_autofree char *escaped = g_regex_escape_string(path, -1);
        strings_add_printf(argv, "^%s(/|$)", escaped);
    }
    g_autofree char *options = options_with(harness, "preload.cjs");
    g_autofree char *setting = g_strconcat("NODE_OPTIONS=", options, NULL);
    javascript_await_run(harness, argv, selection,
                         selection->watch >= WATCH_COUNTED ? setting : NULL);
}

static GPtrArray *server(Harness *harness, GError **error)
{
    GPtrArray *argv = javascript_server(harness, "jest/server.cjs", error);
    if (argv)
        add_options(harness, argv);
    return argv;
}

static const ServerShortcut shortcut = {
    .shortcut = SERVER_SHORTCUT(true),
    .command = server,
};

const Runner jest_runner = {
    .name = "jest",
    .manifests = WORDS("package.json", "jest.config.js", "jest.config.ts", "jest.config.json"),
    .claims = claims,
    .language = &javascript_language,
    .traces = true,
    .survey = javascript_find,
    .await_configure = configure,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
