/* A private copy, at the repository's own path below a folder of ours. Everything around that
 * path is a link to the real thing, so `../shared` and a parent's node_modules still resolve. */
#include "workspace/mode.h"

#include <unistd.h>

static void link_surroundings(const char *prefix, const char *path)
{
    g_autofree char *parent = path_folder(path);
    if (g_str_equal(parent, path))
        return;
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, parent);
    FOR_EACH (char, name, names) {
        g_autofree char *real = path_join(parent, name);
        g_autofree char *link = path_join(prefix, real);
        /* A `.git` above would take in the commits of a test that has deleted the copy's. */
        if (!g_str_equal(name, ".git") && symlink(real, link) < 0)
            continue; /* the name is one of the copy's own folders */
    }
    link_surroundings(prefix, parent);
}

static bool open_copy(Workspace *workspace, GError **error)
{
    g_autofree char *prefix = path_join(workspace->folder, "root");
    g_autoptr(GPtrArray) trees = workspace_trees(workspace);
    workspace->watcher = watcher_new(false);
    FOR_EACH (char, tree, trees) {
        g_autofree char *copy = path_join(prefix, tree);
        if (!folder_make(copy, error))
            return false;
        moves_add(workspace->moves, tree, copy);
        Mirror *mirror =
            workspace_add_mirror(workspace, tree, open(copy, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        mirror->moves = workspace->moves;
        mirror->watcher = workspace->watcher;
    }
    FOR_EACH (Mirror, mirror, workspace->mirrors) {
        link_surroundings(prefix, mirror->origin_path);
        if (!mirror_mend(mirror, "", true, error))
            return false;
    }
    return true;
}

static bool lies_in_kept_folder(const Mirror *mirror, const char *path)
{
    g_autofree char *parent = path_folder(path);
    return *parent && (mirror_leaves_alone(mirror, parent) || lies_in_kept_folder(mirror, parent));
}

static bool mend_written(Mirror *mirror, const GPtrArray *written, GError **error)
{
    if (!written)
        return mirror_mend(mirror, "", true, error);
    const char *mended = NULL;
    FOR_EACH (char, absolute, written) {
        const char *path = path_below(mirror->origin_path, absolute);
        if (!path || (mended && path_below(mended, path)) || lies_in_kept_folder(mirror, path))
            continue;
        if (!mirror_mend(mirror, path, true, error))
            return false;
        mended = path;
    }
    return true;
}

static bool undo(Workspace *workspace, const GPtrArray *written, GError **error)
{
    FOR_EACH (Mirror, mirror, workspace->mirrors)
        if (!mend_written(mirror, written, error))
            return false;
    return true;
}

const Mode copy_mode = {
    .open = open_copy,
    .plant = workspace_plant_private,
    .take_out = workspace_take_out_private,
    .undo = undo,
};
