/* JavaScript and TypeScript. */
#include "base/files.h"
#include "language/edits.h"
#include "language/list.h"

#define TYPED_RULES WORDS("javascript/rules", "javascript/typescript-rules")

#define CHECKER \
    WORDS("node", "--experimental-vm-modules", "-e", "@language/javascript/check-syntax.cjs")

static bool is_package(const char *folder)
{
    return file_exists(folder, "package.json");
}

static Mutant *canary(const Mutant *mutant)
{
    return canary_at_top(mutant, "#!.*\\n", "(() => { throw new Error('mutate canary'); })();\n");
}

/* A file of the same name in the folders where packages are built to. */
static char *find_built_copy(const char *root, const char *package, const char *path)
{
    const char *inside = path_below(package, path);
    const char *rest = inside && strchr(inside, '/') ? strchr(inside, '/') + 1 : inside;
    const char *dot = rest ? strrchr(rest, '.') : NULL;
    for (const char *const *folder = WORDS("dist", "build", "lib", "out"); dot && *folder; folder++)
        for (const char *const *suffix = WORDS(".js", ".mjs", ".cjs"); *suffix; suffix++) {
            g_autofree char *name =
                g_strdup_printf("%s/%.*s%s", *folder, (int)(dot - rest), rest, *suffix);
            g_autofree char *copy = path_join(package, name);
            if (!g_str_equal(copy, path) && file_exists(root, copy))
                return g_steal_pointer(&copy);
        }
    return NULL;
}

static const Grammar grammars[] = {
    {.name = "JavaScript",
     .suffixes = WORDS(".js", ".mjs", ".cjs", ".jsx"),
     .rule_folders = WORDS("javascript/rules"),
     .interpreters = "node",
     .checker = CHECKER},
    {.name = "TypeScript",
     .suffixes = WORDS(".ts", ".mts", ".cts"),
     .rule_folders = TYPED_RULES,
     .checker = CHECKER},
    {.name = "Tsx", .suffixes = WORDS(".tsx"), .rule_folders = TYPED_RULES, .checker = CHECKER},
    {.name = "Vue", .suffixes = WORDS(".vue"), .is_markup = true, .checker = CHECKER},
    {.name = "Svelte", .suffixes = WORDS(".svelte"), .is_markup = true, .checker = CHECKER},
    {0},
};

const Language javascript_language = {
    .grammars = grammars,
    .tests = "(^|/)test\\.\\w+$|[._](test|spec)(-d)?\\.\\w+$",
    .auxiliary = "^(spec|e2e|dist)/|^([^/]*\\.(config|setup)|\\.\\w+rc)\\.\\w+$|"
                 "\\.(d|stories|bench|min)\\.\\w+$|"
                 "(^|/)(setupTests|test[_-]?([uU]tils?|[hH]elpers?))[./]",
    .test_names = "\\.(test|spec)\\.",
    .test_definition = "(?m)^\\s*(await )?(it|test|describe)[.(]",
    .index_stem = "index",
    .is_package = is_package,
    .comment = "// " CONTROL_REMARK,
    .canary = canary,
    .find_built_copy = find_built_copy,
    .prober = WORDS("node", "--expose-internals", "--no-warnings",
                    "language/javascript/place-probes.cjs"),
};
