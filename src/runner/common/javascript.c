#include "runner/common/javascript.h"

#include "base/json.h"
#include "base/text.h"

bool javascript_uses(const char *folder, const char *package, const char *config_stem)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
    FOR_EACH (char, name, names)
        if (g_str_has_prefix(name, config_stem))
            return true;
    g_autofree char *path = path_join(folder, "package.json");
    g_autoptr(Json) manifest = json_read(path, SPEC_LIMIT, NULL);
    const char *script = json_string(json_get(manifest, "scripts"), "test");
    if (g_regex_match_simple("\\b(vitest|jest|mocha|node .*--test)\\b", script, G_REGEX_RAW, 0))
        return strstr(script, package);
    return json_get(json_get(manifest, "devDependencies"), package) ||
           json_get(json_get(manifest, "dependencies"), package) || json_get(manifest, package);
}

static char *installed_script(const char *folder, const char *name)
{
    g_autofree char *package = g_build_filename(folder, "node_modules", name, NULL);
    g_autofree char *path = path_join(package, "package.json");
    g_autoptr(Json) manifest = json_read(path, SPEC_LIMIT, NULL);
    const char *only = json_text(manifest, "bin");
    const char *script = only ? only : json_text(json_get(manifest, "bin"), name);
    return script ? g_canonicalize_filename(script, package) : NULL;
}

bool javascript_find(Suite *suite, GError **error)
{
    if (suite->keys->command)
        return true;
    g_autofree char *root = suite_folder(suite);
    g_autofree char *folder = g_strdup(root);
    for (bool last = false; !last;) {
        g_autofree char *path = installed_script(folder, suite->runner->name);
        if (path) {
            suite->state = (AdapterState){path_relative(root, path), g_free};
            return true;
        }
        last = g_str_equal(folder, "/");
        g_autofree char *below = folder;
        folder = path_folder(below);
    }
    return fail(error,
                "%s is in no node_modules at or above %s; install the project's packages, "
                "or set `command`",
                suite->runner->name, root);
}

static const char *script_of(const Harness *harness)
{
    return harness->suite->state.data;
}

GPtrArray *javascript_launcher(const Harness *harness)
{
    return harness_launcher(harness, WORDS("node", script_of(harness)));
}

GPtrArray *javascript_server(const Harness *harness, const char *name, GError **error)
{
    if (harness->suite->keys->command)
        return fail(error, "the spec has a `command`"), NULL;
    GPtrArray *argv = strings_new();
    g_autofree char *ours = path_join(harness->inside, name);
    strings_add(argv, "node", ours, script_of(harness), NULL);
    return argv;
}

bool javascript_configure(Harness *harness)
{
    if (harness->suite->ignores_types)
        harness_setenv(harness, "TS_NODE_LOG_ERROR", "true");
    return true;
}

/* As ts-jest and ts-node print one, with the lines that go on from it. */
#define TYPE_ERROR "\\S+\\.[cm]?tsx?(:\\d+:\\d+ -|\\(\\d+,\\d+\\):) error TS\\d+: .*(\\n +\\D.*)*"

static bool has_type_error(const Results *results)
{
    FOR_EACH (const Test, test, results->tests)
        if (test->message && text_matches(test->message, "TSError|" TYPE_ERROR))
            return true;
    return results->load_errors->len;
}

void javascript_find_type_error(Harness *harness)
{
    if (harness->suite->ignores_types || !has_type_error(harness->results))
        return;
    g_autofree char *output = file_excerpt(harness->log_path, MEGABYTES(1));
    g_autofree char *plain = text_without_colour(output);
    g_autoptr(GRegex) regex = g_regex_new(TYPE_ERROR, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!harness->results->type_error && g_regex_match(regex, plain, 0, &match))
        harness->results->type_error = g_match_info_fetch(match, 0);
}

void javascript_await_run(Harness *harness, const GPtrArray *argv, const Selection *selection,
                          const char *setting)
{
    events_await_run(harness, argv, selection, setting);
    javascript_find_type_error(harness);
}
