#include "base/files.h"
#include "language/edits.h"
#include "language/list.h"

#include <unistd.h>

/* Any module may be called `setup`. */
static bool has_setup_script(const char *folder)
{
    return file_mentions(folder, "setup.py", "setuptools") ||
           file_mentions(folder, "setup.py", "distutils");
}

static bool is_package(const char *folder)
{
    return file_exists(folder, "pyproject.toml") || has_setup_script(folder);
}

static bool is_setup_script(const char *root, const char *path)
{
    g_autofree char *absolute = path_join(root, path);
    g_autofree char *folder = path_folder(absolute);
    return g_str_equal(path_name(path), "setup.py") && has_setup_script(folder);
}

static Mutant *canary(const Mutant *mutant)
{
    static const char preamble[] =
        "(?s:.*)(?m:^)from __future__ import (\\([^)]*\\))?.*\\n|(#.*\\n){0,2}";
    return canary_at_top(mutant, preamble, "raise RuntimeError('mutate canary')\n");
}

/* Python trusts a cached module whose source has the same size and the same second of change.
 * Two mutants often share both. */
static void forget_cache(int folder, const char *name)
{
    g_autofree char *stem = g_strndup(name, strlen(name) - strlen("py"));
    g_auto(Fd) cache =
        openat(folder, "__pycache__", O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    g_autoptr(GPtrArray) names = folder_list(cache, ".");
    FOR_EACH (char, cached, names)
        if (g_str_has_prefix(cached, stem))
            unlinkat(cache, cached, 0);
}

const Language python_language = {
    .grammars = (const Grammar[]){{.name = "Python",
                                   .suffixes = WORDS(".py"),
                                   .rule_folders = WORDS("python/rules"),
                                   .interpreters = "python[\\d.]*",
                                   .checker = WORDS("python3", "-IS", "-c",
                                                    "@language/python/check_syntax.py")},
                                  {0}},
    .tests = "(^|/)(conftest|tests|test_[^/]*)\\.py$|_test\\.py$",
    .auxiliary = "^noxfile\\.py$",
    .is_auxiliary = is_setup_script,
    .test_definition = "(?m)^\\s*(async )?def test",
    .index_stem = "__init__",
    .is_package = is_package,
    .comment = "# " CONTROL_REMARK,
    .canary = canary,
    .copy_advice = "with an editable install or PYTHONPATH in `env`",
    .prober = WORDS("python3", "-BEsS", "language/python/place_probes.py"),
    .joins_lines = true,
    .forget_cache = forget_cache,
    /* A cache that lies elsewhere could not be cleared when its source is written. */
    .unset_variables = WORDS("PYTHONPYCACHEPREFIX"),
};
