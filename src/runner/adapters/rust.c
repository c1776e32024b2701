#include "runner/adapters/rust.h"

#include "base/json.h"
#include "runner/adapters.h"

#define TARGET_FOLDER "//target"

const char *const cargo_folder_variables[] = {"CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR",
                                              "CARGO_BUILD_BUILD_DIR", NULL};

static bool has_kind(const Json *target, const char *const *kinds)
{
    JSON_FOR_EACH (kind, json_get(target, "kind"))
        if (g_strv_contains(kinds, json_string(kind, NULL)))
            return true;
    return false;
}

static void note(Suite *suite, const char *unit, const char *const *options)
{
    GPtrArray *list = strings_new();
    strings_extend(list, (char *const *)options);
    g_hash_table_insert(suite->notes, g_strdup(unit), list);
}

/* Notes the options that choose each unit. Returns whether the root's package has a library. */
static bool note_targets(Suite *suite, const Json *metadata)
{
    g_autofree char *folder = suite_folder(suite);
    g_autofree char *own_manifest = path_join(folder, "Cargo.toml");
    bool has_library = false;
    note(suite, "lib", WORDS("--lib"));
    note(suite, "bins", WORDS("--bins"));
    JSON_FOR_EACH (package, json_get(metadata, "packages"))
        JSON_FOR_EACH (target, json_get(package, "targets")) {
            const char *source = path_below(suite->sources->root, json_string(target, "src_path"));
            const char *name = json_string(target, "name");
            const char *owner = json_string(package, "name");
            bool library =
                !has_kind(target, WORDS("bin", "test", "bench", "example", "custom-build"));
            has_library |= library && json_says(package, "manifest_path", own_manifest);
            if (source && library)
                note(suite, source, WORDS("--package", owner, "--lib"));
            else if (source && has_kind(target, WORDS("test", "bin")))
                note(suite, source,
                     WORDS("--package", owner, has_kind(target, WORDS("bin")) ? "--bin" : "--test",
                           name));
        }
    return has_library;
}

bool rust_survey(Suite *suite, GError **error)
{
    g_autofree char *text =
        suite_ask(suite, WORDS("cargo", "metadata", "--no-deps", "--format-version=1"), error);
    g_autoptr(Json) metadata = text ? json_parse(text, strlen(text), error) : NULL;
    if (!metadata)
        return false;
    bool has_library = note_targets(suite, metadata);
    if (suite->scope)
        strings_add(suite->units, has_library ? "lib" : "bins", NULL);
    FOR_EACH (char, unit, suite->units)
        if (!g_hash_table_contains(suite->notes, unit))
            return fail(error,
                        "%s is no cargo target; list `lib`, `bins`, or an integration test's path",
                        unit);
    const char *folder = json_string(metadata, "target_directory");
    note(suite, TARGET_FOLDER, WORDS(folder));
    strings_add_once(suite->build_folders, folder);
    g_autofree char *version = suite_ask(suite, WORDS("cargo", "--version"), NULL);
    suite->version = version && strchr(version, ' ') ? g_strdup(strchr(version, ' ') + 1) : NULL;
    return true;
}

bool rust_configure(Site *site)
{
    const GPtrArray *users = g_hash_table_lookup(site->suite->notes, TARGET_FOLDER);
    g_autofree char *folder = workspace_build_folder(site->workspace, users->pdata[0]);
    site_setenv(site, "CARGO_TARGET_DIR", folder);
    site_setenv(site, "CARGO_BUILD_BUILD_DIR", folder);
    /* Unlike RUSTFLAGS, this leaves the user's flags and built dependencies as they are. */
    g_autofree char *wrapper = path_join(site->inside, "rustc-lenient.sh");
    site_setenv(site, "RUSTC_WORKSPACE_WRAPPER", wrapper);
    return true;
}

void rust_add_target(const Site *site, const char *unit, GPtrArray *argv)
{
    strings_extend(argv, strings_vector(g_hash_table_lookup(site->suite->notes, unit)));
    if (site->suite->features)
        FOR_EACH (char, feature, site->suite->features)
            strings_add(argv, "--features", feature, NULL);
    site_add_args(site, argv);
}
