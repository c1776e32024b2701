#include "runner/common/rust.h"

#include "base/json.h"
#include "language/paths.h"

typedef struct {
    /* The options that choose each unit, as a list. */
    GHashTable *units;
    char *target_folder;
} Targets;

static void targets_free(void *data)
{
    Targets *targets = data;
    g_hash_table_unref(targets->units);
    g_free(targets->target_folder);
    g_free(targets);
}

static Targets *targets_of(const Suite *suite)
{
    return suite->state.data;
}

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
    g_hash_table_insert(targets_of(suite)->units, g_strdup(unit), list);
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
    Targets *targets = g_new(Targets, 1);
    *targets = (Targets){table_new((GDestroyNotify)g_ptr_array_unref),
                         g_strdup(json_string(metadata, "target_directory"))};
    suite->state = (AdapterState){targets, targets_free};
    bool has_library = note_targets(suite, metadata);
    if (suite->search_folder)
        strings_add(suite->units, has_library ? "lib" : "bins", NULL);
    FOR_EACH (char, unit, suite->units)
        if (!g_hash_table_contains(targets->units, unit))
            return fail(error,
                        "%s is no cargo target; list `lib`, `bins`, or an integration test's path",
                        unit);
    strings_add_once(suite->build_folders, targets->target_folder);
    g_autofree char *version = suite_ask(suite, WORDS("cargo", "--version"), NULL);
    suite->version = version && strchr(version, ' ') ? g_strdup(strchr(version, ' ') + 1) : NULL;
    return true;
}

/* A listed target must hold a test. */
void rust_suggest_units(const Suite *suite, G_GNUC_UNUSED const char *path, GPtrArray *units)
{
    g_autoptr(GPtrArray) files = tree_files(suite->sources->root, suite->root);
    FOR_EACH (char, file, files) {
        if (!runner_takes(suite->runner, file) || !path_defines_tests(suite->sources->root, file))
            continue;
        if (g_str_has_prefix(path_below(suite->root, file), "src/"))
            strings_add_once(units, suite->units->pdata[0]);
        else if (g_hash_table_contains(targets_of(suite)->units, file))
            strings_add(units, file, NULL);
    }
}

bool rust_configure(Harness *harness)
{
    g_autofree char *folder =
        workspace_build_folder(harness->workspace, targets_of(harness->suite)->target_folder);
    harness_setenv(harness, "CARGO_TARGET_DIR", folder);
    harness_setenv(harness, "CARGO_BUILD_BUILD_DIR", folder);
    /* Unlike RUSTFLAGS, this leaves the user's flags and built dependencies as they are. */
    g_autofree char *wrapper = path_join(harness->inside, "common/rustc-lenient.sh");
    harness_setenv(harness, "RUSTC_WORKSPACE_WRAPPER", wrapper);
    return true;
}

void rust_add_target(const Harness *harness, const char *unit, GPtrArray *argv)
{
    strings_extend(argv,
                   strings_vector(g_hash_table_lookup(targets_of(harness->suite)->units, unit)));
    if (harness->suite->features)
        FOR_EACH (char, feature, harness->suite->features)
            strings_add(argv, "--features", feature, NULL);
    harness_add_args(harness, argv);
}
