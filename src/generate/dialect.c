#include "generate/dialect.h"

#include "base/files.h"
#include "generate/rust.h"

#define TEST_PATHS                                                                        \
    "(^|/)(tests?|__tests__|testdata|conftest\\.py|tests?\\.\\w+|test[_-][^/]*\\.\\w+)(/" \
    "|$)|[._-](tests?|spec)(-d)?\\.\\w+$"
#define ANY_AUXILIARY                                                                           \
    "(^|/"                                                                                      \
    ")(fixtures?|__fixtures__|__mocks__|node_modules|vendor|third_party|subprojects|examples?|" \
    "benches|docs?)/"
#define JAVASCRIPT_AUXILIARY                             \
    "(^|/)(specs?|e2e|dist|test[_-]?(utils?|helpers?))/" \
    "|\\.(d|config|setup|stories|bench|min)\\.\\w+$|"    \
    "(^|/)(\\.\\w+rc|setupTests|test(Utils?|Helpers?))\\.\\w+$"

static const Dialect dialects[] = {
    {"JavaScript", WORDS(".js", ".mjs", ".cjs", ".jsx"), WORDS("javascript"), JAVASCRIPT_AUXILIARY,
     false},
    {"TypeScript", WORDS(".ts", ".mts", ".cts"), WORDS("javascript", "typescript"),
     JAVASCRIPT_AUXILIARY, false},
    {"Tsx", WORDS(".tsx"), WORDS("javascript", "typescript"), JAVASCRIPT_AUXILIARY, false},
    {"Python", WORDS(".py"), WORDS("python"), "^(setup|noxfile)\\.py$", false},
    {"Rust", WORDS(".rs"), WORDS("rust"), "(?<!src/)(^|\\b)build\\.rs$", false},
    {"C", WORDS(".c", ".h"), WORDS("c"), "(^|/)fuzz/", true},
    {"Go", WORDS(".go"), WORDS("go"), "\\.pb\\.go$", false},
};

const Dialect *dialect_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (path_has_suffix(path, dialects[i].suffixes))
            return &dialects[i];
    return NULL;
}

bool dialect_knows(const char *path)
{
    return dialect_of(path) != NULL;
}

static bool matches(const char *pattern, const char *path)
{
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (char *)pattern, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    return g_regex_match(g_hash_table_lookup(compiled, pattern), path, 0, NULL);
}

bool dialect_is_test(const char *path)
{
    return dialect_knows(path) && matches(TEST_PATHS, path);
}

char *dialect_package_of(const char *root, const char *path)
{
    char *folder = path_folder(path);
    for (const char *const *name =
             WORDS("package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod");
         *name; name++) {
        g_autofree char *manifest = path_join(folder, *name);
        if (!*folder || file_exists(root, manifest))
            return folder;
    }
    g_autofree char *below = folder;
    return dialect_package_of(root, below);
}

bool dialect_is_production(const char *root, const char *gated, const char *path)
{
    const Dialect *dialect = dialect_of(path);
    if (!dialect)
        return false;
    g_autofree char *package = dialect_package_of(root, path);
    const char *in_package = path_below(package, path);
    const char *in_gated = path_below(gated, path);
    const char *longer = in_gated && strlen(in_gated) > strlen(in_package) ? in_gated : in_package;
    /* Naming an example or a fixture as the path to gate is asking for it. */
    const char *asked = in_gated && *in_gated ? in_gated : path_name(path);
    return !matches(TEST_PATHS, longer) && !matches(ANY_AUXILIARY, asked) &&
           !matches(dialect->auxiliary, in_package) && !rust_is_test_module(root, path);
}
