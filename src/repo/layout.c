#include "repo/layout.h"

#include "base/files.h"

char *layout_top(const char *folder)
{
    g_autofree char *git = path_join(folder, ".git");
    if (g_file_test(git, G_FILE_TEST_IS_REGULAR) || file_exists(git, "HEAD"))
        return g_strdup(folder);
    g_autofree char *above = path_folder(folder);
    return g_str_equal(above, folder) ? NULL : layout_top(above);
}

/* The folder that a one-line file points to. */
static char *follow(const char *folder, const char *name, const char *prefix)
{
    g_autofree char *path = path_join(folder, name);
    g_autofree char *line = NULL;
    if (!g_file_get_contents(path, &line, NULL, NULL) || !g_str_has_prefix(line, prefix))
        return NULL;
    g_autofree char *target = g_canonicalize_filename(g_strchomp(line) + strlen(prefix), folder);
    return path_real(target);
}

char *layout_outside_git_folder(const char *top)
{
    g_autofree char *git = path_join(top, ".git");
    g_autofree char *own =
        g_file_test(git, G_FILE_TEST_IS_DIR) ? path_real(git) : follow(top, ".git", "gitdir: ");
    g_autofree char *common = own ? follow(own, "commondir", "") : NULL;
    const char *folder = common ? common : own;
    return folder && !path_below(top, folder) ? g_strdup(folder) : NULL;
}

char **layout_clear_env(char **env)
{
    for (const char *const *name = WORDS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                         "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX");
         *name; name++)
        env = g_environ_unsetenv(env, *name);
    return env;
}
