#include "workspace/redirect.h"

#include "base/files.h"

static bool may_hold_paths(const char *root, const char *path)
{
    const char *name = path_name(path);
    if (path_has_suffix(name, WORDS(".pth", ".egg-link", ".ninja", ".make", ".cmake", ".d")) ||
        g_strv_contains(WORDS(".git", "gitdir", "config", "pyvenv.cfg", "CMakeCache.txt",
                              "Makefile", "Makefile2", "link.txt"),
                        name) ||
        g_str_has_prefix(name, "__editable__") || g_str_has_prefix(name, "_editable_impl_"))
        return true;
    g_autofree char *folder = path_folder(path);
    g_autofree char *marker = path_join(folder, "../pyvenv.cfg");
    return g_str_equal(path_name(folder), ".bin") ||
           (g_str_equal(path_name(folder), "bin") && file_exists(root, marker));
}

char *redirect_file(const Moves *moves, int folder, const char *root, const char *path)
{
    g_autoptr(GBytes) bytes =
        may_hold_paths(root, path) ? file_read(folder, path_name(path), MEGABYTES(16), NULL) : NULL;
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : NULL;
    if (!text || strlen(text) != g_bytes_get_size(bytes))
        return NULL;
    g_autofree char *moved = moves_apply(moves, text);
    const char *setting =
        g_str_equal(path_name(path), "config") ? strstr(moved, "worktree = /") : NULL;
    if (!setting)
        return g_steal_pointer(&moved);
    /* Git may know the working tree by a path that has a link in it. */
    setting += strlen("worktree = ");
    g_autofree char *written = g_strndup(setting, strcspn(setting, "\r\n"));
    g_autofree char *target = redirect_link(moves, written);
    return g_strdup_printf("%.*s%s%s", (int)(setting - moved), moved, target,
                           setting + strlen(written));
}

char *redirect_link(const Moves *moves, const char *target)
{
    if (*target != '/')
        return g_strdup(target);
    g_autofree char *moved = moves_apply(moves, target);
    g_autofree char *real = path_real(target);
    g_autofree char *moved_real = real ? moves_apply(moves, real) : NULL;
    bool by_another_name = g_str_equal(moved, target) && g_strcmp0(moved_real, real) != 0;
    return g_strdup(by_another_name ? moved_real : moved);
}

bool redirect_is_object_store(const char *folder)
{
    return g_str_has_suffix(folder, "/objects") && strstr(folder, "/.git/") &&
           file_exists(folder, "../HEAD");
}

bool redirect_object_store(int view, const char *origin)
{
    mkdirat(view, "pack", 0777);
    mkdirat(view, "info", 0777);
    g_auto(Fd) info = folder_open_parent(view, "info/alternates");
    tree_remove(info, "alternates");
    g_auto(Fd) fd = openat(info, "alternates", O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return fd >= 0 && fd_write(fd, origin, strlen(origin)) && fd_write(fd, "\n", 1);
}
