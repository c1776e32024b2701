#include "generate/dialect.h"

#include "base/files.h"
#include "generate/rust.h"

#define TEST_FOLDERS "(^|/)(tests?|__tests__|testdata)/"
#define HELPER_FOLDERS "(^|/)(fixtures|__fixtures__|__mocks__|node_modules)/"
/* Only at the top of a package, since `app/docs/` may well be the product. */
#define OUTER_FOLDERS "^(vendor|third_party|subprojects|examples?|benches|docs?)/"
#define JAVASCRIPT_TESTS "(^|/)test\\.\\w+$|[._](test|spec)(-d)?\\.\\w+$"
#define JAVASCRIPT_AUXILIARY                                                   \
    "^(spec|e2e|dist)/|^([^/"                                                  \
    "]*\\.(config|setup)|\\.\\w+rc)\\.\\w+$|\\.(d|stories|bench|min)\\.\\w+$|" \
    "(^|/)(setupTests|test[_-]?([uU]tils?|[hH]elpers?))[./]"

// clang-format off
static const Dialect dialects[] = {
    {"JavaScript", WORDS(".js", ".mjs", ".cjs", ".jsx"), WORDS("javascript"),
     JAVASCRIPT_TESTS, JAVASCRIPT_AUXILIARY, false},
    {"TypeScript", WORDS(".ts", ".mts", ".cts"), WORDS("javascript", "typescript"),
     JAVASCRIPT_TESTS, JAVASCRIPT_AUXILIARY, false},
    {"Tsx", WORDS(".tsx"), WORDS("javascript", "typescript"),
     JAVASCRIPT_TESTS, JAVASCRIPT_AUXILIARY, false},
    {"Python", WORDS(".py"), WORDS("python"),
     "(^|/)(conftest|tests|test_[^/]*)\\.py$|_test\\.py$", "^(setup|noxfile)\\.py$", false},
    {"Rust", WORDS(".rs"), WORDS("rust"),
     "(^|/)tests?\\.rs$", "^build\\.rs$", false},
    {"C", WORDS(".c", ".h"), WORDS("c"),
     "(^|/)tests?([_-][^/]*)?\\.[ch]$|[_-]tests?\\.c$", "^fuzz/", true},
    {"Go", WORDS(".go"), WORDS("go"),
     "_test\\.go$", "\\.pb\\.go$", false},
};
// clang-format on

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

bool dialect_is_code(const char *path)
{
    return dialect_knows(path) ||
           path_has_suffix(path, WORDS(".cc", ".cpp", ".cxx", ".hpp", ".cs", ".java", ".kt", ".php",
                                       ".pyx", ".rb", ".svelte", ".swift", ".vue"));
}

bool dialect_is_test(const char *path)
{
    const Dialect *dialect = dialect_of(path);
    return matches(TEST_FOLDERS, path) || (dialect && matches(dialect->tests, path));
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
    bool outer = matches(OUTER_FOLDERS, asked) && (matches(OUTER_FOLDERS, in_package) || !*gated);
    return !dialect_is_test(longer) && !matches(HELPER_FOLDERS, asked) && !outer &&
           !matches(dialect->auxiliary, in_package) && !rust_is_test_module(root, path);
}
