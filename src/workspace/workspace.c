#include "workspace/mode.h"

#include "language/language.h"
#include "repo/layout.h"
#include "workspace/exposure.h"
#include "workspace/home.h"

#include <unistd.h>

const char *const isolation_names[] = {"auto", "overlay", "copy", "in-place", NULL};

static void mark_mirrors(const Workspace *workspace)
{
    FOR_EACH (Mirror, mirror, workspace->mirrors)
        mirror_mark(mirror);
}

Workspace *workspace_open(Isolation isolation, const WorkspaceOptions *options, const char *folder,
                          GError **error)
{
    static const Mode *const modes[] = {
        [ISOLATION_OVERLAY] = &overlay_mode,
        [ISOLATION_COPY] = &copy_mode,
        [ISOLATION_IN_PLACE] = &in_place_mode,
    };
    g_autoptr(Workspace) workspace = g_new(Workspace, 1);
    *workspace = (Workspace){
        .mode = modes[isolation],
        .options = *options,
        .checkout = open(options->sources->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
        .top = -1,
        .namespaces = {-1, -1},
        .namespace_root = -1,
    };
    workspace->folder = g_strdup(folder);
    workspace->moves = moves_new();
    workspace->mirrors = g_ptr_array_new_with_free_func((GDestroyNotify)mirror_free);
    if (!folder_make(folder, error) || !workspace->mode->open(workspace, error))
        return NULL;
    if (options->alias) {
        g_autofree char *root = workspace_translate(workspace, options->sources->root);
        moves_add(workspace->moves, options->alias, root);
    }
    workspace->files = round_files_new(options->sources, workspace->top, workspace->watcher);
    G_GNUC_UNUSED g_autoptr(GPtrArray) our_own = watcher_take(workspace->watcher);
    mark_mirrors(workspace);
    /* Any path of a copy may have been taken in the middle of a change. */
    bool whole = isolation != ISOLATION_COPY || exposure_check(workspace, NULL, false, error);
    return whole ? g_steal_pointer(&workspace) : NULL;
}

void workspace_free(Workspace *workspace)
{
    if (workspace->mode->close)
        workspace->mode->close(workspace);
    g_clear_pointer(&workspace->planted_digests, g_hash_table_unref);
    g_clear_pointer(&workspace->files, round_files_free);
    g_clear_pointer(&workspace->watcher, watcher_free);
    g_ptr_array_unref(workspace->mirrors);
    g_ptr_array_unref(workspace->moves);
    fd_close(&workspace->namespace_root);
    fd_close(&workspace->namespaces.mount);
    fd_close(&workspace->namespaces.user);
    fd_close(&workspace->top);
    fd_close(&workspace->checkout);
    g_free(workspace->folder);
    g_free(workspace);
}

GPtrArray *workspace_trees(const Workspace *workspace)
{
    const char *root = workspace->options.sources->root;
    g_autofree char *git_folder = layout_outside_git_folder(root);
    GPtrArray *trees = strings_new();
    strings_add(trees, root, git_folder, NULL);
    return trees;
}

Mirror *workspace_add_mirror(Workspace *workspace, const char *origin, int view)
{
    const WorkspaceOptions *options = &workspace->options;
    Mirror *mirror = mirror_new(origin, view);
    if (!workspace->mirrors->len) {
        workspace->top = fcntl(view, F_DUPFD_CLOEXEC, 0);
        mirror->kept_names = options->cache_names;
        mirror->kept_paths = options->sources->by_path;
        strings_add(mirror->ignored, HOME_FOLDER, NULL);
        FOR_EACH (char, folder, options->build_folders)
            strings_add(mirror->ignored, path_below(origin, folder), NULL);
    }
    g_ptr_array_add(workspace->mirrors, mirror);
    return mirror;
}

static bool write_private(Workspace *workspace, const Source *source, GBytes *bytes, GError **error)
{
    const char *name = path_name(source->path);
    g_auto(Fd) folder = folder_open_parent(workspace->top, source->path);
    bool locked = !(source->mode & S_IWUSR);
    if (locked)
        fchmodat(folder, name, source->mode | S_IWUSR, 0);
    /* Without O_TRUNC, which makes ext4 write to disk when the file is closed. */
    g_auto(Fd) fd = openat(folder, name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || !fd_write(fd, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) ||
        ftruncate(fd, (off_t)g_bytes_get_size(bytes)) < 0 || !fd_touch(fd) ||
        (locked && fchmod(fd, source->mode) < 0))
        return fail_errno(error, "cannot write the private copy of %s", source->path);
    language_forget_cache(folder, name);
    return true;
}

bool workspace_plant_private(Workspace *workspace, const GPtrArray *plants, GError **error)
{
    FOR_EACH (const Plant, plant, plants)
        if (!write_private(workspace, plant->source, plant->bytes, error))
            return false;
    return true;
}

bool workspace_take_out_private(Workspace *workspace, const GPtrArray *plants, GError **error)
{
    FOR_EACH (const Plant, plant, plants)
        if (!write_private(workspace, plant->source, plant->source->bytes, error))
            return false;
    return true;
}

void workspace_forget_cache(const Workspace *workspace, const char *path)
{
    g_auto(Fd) folder =
        language_of(path)->forget_cache ? folder_open_parent(workspace->top, path) : -1;
    if (folder >= 0)
        language_forget_cache(folder, path_name(path));
}

/* A module that a test wrote must not be found in a cache by the next run, and a new folder must
 * be watched. */
static void follow_up(const Workspace *workspace, const char *absolute)
{
    const Sources *sources = workspace->options.sources;
    const char *path = path_below(sources->root, absolute);
    struct stat status;
    if (!path || !*path || g_hash_table_contains(sources->by_path, path))
        return;
    workspace_forget_cache(workspace, path);
    if (workspace->mode == &copy_mode ||
        fstatat(workspace->top, path, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
        !S_ISDIR(status.st_mode) || folder_is_generated(workspace->top, path))
        return;
    watcher_add_tree(workspace->watcher, workspace->top, path, absolute);
    g_autoptr(GPtrArray) inside =
        workspace->mode == &in_place_mode ? tree_files(sources->root, path) : strings_new();
    FOR_EACH (char, file, inside)
        workspace_forget_cache(workspace, file);
}

/* `own` lists the files that mutate has written, or is NULL. They are `planted`, or clean again. */
static bool check_files(const Workspace *workspace, const GPtrArray *written, const GPtrArray *own,
                        bool planted, const char *when, GError **error)
{
    round_files_suspect(workspace->files, written);
    const Source *changed = NULL;
    if (own)
        FOR_EACH (const Plant, plant, own)
            if (!round_file_holds(workspace->top, plant->source,
                                  planted ? plant->bytes : plant->source->bytes))
                changed = plant->source;
    changed = changed ? changed : round_files_find_changed(workspace->files, own);
    return !changed ||
           fail(error, "%s changed %s; no test or other program may write the round's files",
                changed->path, when);
}

bool workspace_plant(Workspace *workspace, const GPtrArray *plants, GError **error)
{
    if (plants->len && !workspace->mode->plant(workspace, plants, error))
        return false;
    workspace->planted = plants->len ? plants : NULL;
    return true;
}

const GPtrArray *workspace_planted(const Workspace *workspace)
{
    return workspace->planted;
}

static bool put_back(Workspace *workspace, const GPtrArray *planted, const GPtrArray *written,
                     GError **error)
{
    const Mode *mode = workspace->mode;
    if ((planted && !mode->take_out(workspace, planted, error)) ||
        (mode->undo && !mode->undo(workspace, written, error)))
        return false;
    if (written)
        FOR_EACH (char, path, written)
            follow_up(workspace, path);
    mark_mirrors(workspace);
    return true;
}

bool workspace_restore(Workspace *workspace, GError **error)
{
    g_autoptr(GError) changed = NULL;
    g_autoptr(GError) stuck = NULL;
    const GPtrArray *planted = g_steal_pointer(&workspace->planted);
    g_autoptr(GPtrArray) written = watcher_take(workspace->watcher);
    if (exposure_check(workspace, written, false, &changed))
        check_files(workspace, written, planted, true, "during a run", &changed);
    put_back(workspace, planted, written, &stuck);
    if (changed && stuck && workspace->mode == &in_place_mode)
        return fail(error, "%s\n%s", changed->message, stuck->message);
    if (changed || stuck)
        return fail(error, "%s", (changed ? changed : stuck)->message);
    g_autoptr(GPtrArray) since = watcher_take(workspace->watcher);
    return check_files(workspace, since, planted, false, "after it was restored", error);
}

bool workspace_check_all(Workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) written = watcher_take(workspace->watcher);
    return exposure_check(workspace, written, true, error) &&
           check_files(workspace, NULL, NULL, false, "during the round", error);
}

void workspace_keep_writes(Workspace *workspace)
{
    g_autoptr(GPtrArray) written = watcher_take(workspace->watcher);
    round_files_suspect(workspace->files, written);
    if (written)
        FOR_EACH (char, path, written)
            follow_up(workspace, path);
    mark_mirrors(workspace);
}

char *workspace_translate(const Workspace *workspace, const char *text)
{
    return moves_apply(workspace->moves, text);
}

const Moves *workspace_moves(const Workspace *workspace)
{
    return workspace->moves;
}

char *workspace_build_folder(const Workspace *workspace, const char *folder)
{
    /* An overlay gives the user's own folder, with all that is built in it. */
    if (workspace->mode == &overlay_mode && g_file_test(folder, G_FILE_TEST_IS_DIR))
        return g_strdup(folder);
    return g_strdup_printf("%s/build-%.8s", workspace->folder,
                           digest_of(folder, strlen(folder)).hex);
}

char *workspace_reach(const Workspace *workspace, const char *path)
{
    g_autofree char *root =
        workspace->namespace_root >= 0 ? fd_path(workspace->namespace_root) : g_strdup("");
    return path_join(root, path);
}

const Namespaces *workspace_namespaces(const Workspace *workspace)
{
    return workspace->namespaces.user >= 0 ? &workspace->namespaces : NULL;
}

char *workspace_clone(const char *root, const char *folder, GError **error)
{
    g_autoptr(Sources) sources = sources_new(root);
    g_autoptr(GPtrArray) none = strings_new();
    WorkspaceOptions options = {.sources = sources, .build_folders = none};
    g_autoptr(Workspace) copy = workspace_open(ISOLATION_COPY, &options, folder, error);
    return copy ? workspace_translate(copy, root) : NULL;
}
