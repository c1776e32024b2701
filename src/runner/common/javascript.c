#include "runner/common/javascript.h"

#include "base/json.h"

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

GPtrArray *javascript_server(const Harness *harness, const char *name)
{
    if (harness->suite->keys->command)
        return NULL;
    GPtrArray *argv = strings_new();
    g_autofree char *ours = path_join(harness->inside, name);
    strings_add(argv, "node", ours, script_of(harness), NULL);
    return argv;
}
