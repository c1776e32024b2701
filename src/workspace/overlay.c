/* A user and mount namespace in which overlayfs covers the repository's own path. What a run
 * writes lands in an upper folder, which is therefore the list of what there is to undo. */
#include "workspace/mode.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static char *layer_path(const Workspace *workspace, const char *layer, unsigned index)
{
    return g_strdup_printf("%s/%s%u", workspace->folder, layer, index);
}

/* By descriptor, since mount options cannot hold every path. */
static char *layer_handle(const char *path)
{
    return fd_path(open(path, O_PATH | O_DIRECTORY));
}

static bool cover(const Workspace *workspace, const char *folder, unsigned index)
{
    g_autofree char *upper_path = layer_path(workspace, "upper", index);
    g_autofree char *work_path = layer_path(workspace, "work", index);
    struct stat status;
    if (stat(folder, &status) < 0 || mkdir(upper_path, S_IRWXU) < 0 ||
        chmod(upper_path, status.st_mode & ALLPERMS) < 0 || mkdir(work_path, S_IRWXU) < 0)
        return false;
    g_autofree char *lower = layer_handle(folder);
    g_autofree char *upper = layer_handle(upper_path);
    g_autofree char *work = layer_handle(work_path);
    /* Without `volatile`, taking the overlay down would flush the whole file system below it. */
    g_autofree char *options = g_strdup_printf(
        "lowerdir=%s,upperdir=%s,workdir=%s,userxattr,volatile", lower, upper, work);
    return mount("overlay", folder, "overlay", 0, options) == 0;
}

/* Tells the other process how a step went, and waits for leave to go on. */
static bool hand_over(int channel, bool went_well)
{
    int code = went_well ? 0 : errno;
    return fd_write(channel, &code, sizeof code) && went_well && read(channel, &code, 1) == 1;
}

static bool hear_success(int channel)
{
    int code = EPIPE;
    bool heard = read(channel, &code, sizeof code) == sizeof code;
    errno = code;
    return heard && !code;
}

/* The process that makes the namespaces. They outlive it, held by descriptors. */
G_NORETURN static void found_namespaces(const Workspace *workspace, const GPtrArray *folders,
                                        int channel)
{
    if (hand_over(channel, unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0)) {
        bool covered = true;
        for (unsigned i = 0; covered && i < folders->len; i++)
            covered = cover(workspace, folders->pdata[i], i);
        hand_over(channel, covered);
    }
    _exit(EXIT_SUCCESS);
}

static bool write_setting(int process, const char *name, const char *text)
{
    g_auto(Fd) fd = openat(process, name, O_WRONLY | O_CLOEXEC);
    return fd >= 0 && fd_write(fd, text, strlen(text));
}

/* Maps every id that we have to itself, which only root may do. */
static bool map_all_ids(int process, const char *name)
{
    g_autofree char *path = path_join("/proc/self", name);
    g_autofree char *ours = NULL;
    if (!g_file_get_contents(path, &ours, NULL, NULL))
        return false;
    g_autoptr(GRegex) range = g_regex_new("(\\d+) +\\d+ +(\\d+)", 0, 0, NULL);
    g_autofree char *identity = g_regex_replace(range, ours, -1, 0, "\\1 \\1 \\2", 0, NULL);
    return write_setting(process, name, identity);
}

static bool map_ids(int process)
{
    g_autofree char *user = g_strdup_printf("%u %u 1", geteuid(), geteuid());
    g_autofree char *group = g_strdup_printf("%u %u 1", getegid(), getegid());
    return (map_all_ids(process, "uid_map") || write_setting(process, "uid_map", user)) &&
           (map_all_ids(process, "gid_map") || (write_setting(process, "setgroups", "deny") &&
                                                write_setting(process, "gid_map", group)));
}

static bool adopt_namespaces(Workspace *workspace, pid_t founder, int channel, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/%d", founder);
    g_auto(Fd) process = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (!hear_success(channel) || !map_ids(process))
        return fail_errno(error, "this machine forbids user namespaces");
    if (!fd_write(channel, "", 1) || !hear_success(channel))
        return fail_errno(error, "overlayfs cannot be mounted over the repository");
    workspace->namespaces.user = openat(process, "ns/user", O_RDONLY | O_CLOEXEC);
    workspace->namespaces.mount = openat(process, "ns/mnt", O_RDONLY | O_CLOEXEC);
    workspace->namespace_root = openat(process, "root", O_PATH | O_CLOEXEC);
    return (workspace->namespaces.user >= 0 && workspace->namespaces.mount >= 0 &&
            workspace->namespace_root >= 0) ||
           fail_errno(error, "cannot enter a user namespace");
}

static bool make_namespaces(Workspace *workspace, const GPtrArray *folders, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return fail_errno(error, "cannot start a process");
    pid_t founder = fork();
    if (founder == 0) {
        close(ends[0]);
        found_namespaces(workspace, folders, ends[1]);
    }
    fd_close(&ends[1]);
    bool made = founder > 0 ? adopt_namespaces(workspace, founder, ends[0], error)
                            : fail_errno(error, "cannot start a process");
    fd_close(&ends[0]);
    if (founder > 0)
        waitpid(founder, NULL, 0);
    return made;
}

/* An overlay cannot take over a file whose owner or group the namespace does not know. */
static bool can_plant(const Workspace *workspace, GError **error)
{
    FOR_EACH (const Source, source, workspace->options.sources->list) {
        struct stat outside;
        struct stat inside;
        if (fstatat(workspace->checkout, source->path, &outside, 0) < 0 ||
            fstatat(workspace->top, source->path, &inside, 0) < 0)
            return fail_errno(error, "%s cannot be seen through an overlay", source->path);
        if (geteuid() != 0 && (outside.st_uid != geteuid() || outside.st_gid != getegid()))
            return fail(error, "%s belongs to another user or group", source->path);
    }
    return true;
}

static bool open_overlay(Workspace *workspace, GError **error)
{
    const char *root = workspace->options.sources->root;
    g_autoptr(GPtrArray) trees = workspace_trees(workspace);
    g_autoptr(GPtrArray) covered = workspace_trees(workspace);
    FOR_EACH (char, folder, workspace->options.build_folders)
        if (!path_below(root, folder) && g_file_test(folder, G_FILE_TEST_IS_DIR))
            strings_add_once(covered, folder);
    if (!make_namespaces(workspace, covered, error))
        return false;
    FOR_EACH (char, tree, trees) {
        g_autofree char *view = workspace_reach(workspace, tree);
        workspace_add_mirror(workspace, tree, open(view, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    }
    workspace->watcher = watcher_new(true);
    watcher_add_tree(workspace->watcher, workspace->top, ".", root);
    return can_plant(workspace, error);
}

/* Mends what the upper folder shows to be new. Below a folder that changed, times prove nothing,
 * since an older folder may have been moved there. */
static bool mend_upper(Mirror *mirror, int folder, const char *path, bool below_change,
                       GError **error)
{
    const char *name = *path ? path_name(path) : ".";
    struct stat status;
    if (mirror_leaves_alone(mirror, path) ||
        fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) < 0)
        return true;
    bool changed = below_change || mirror_is_stale(mirror, &status);
    if (changed && !mirror_mend(mirror, path, false, error))
        return false;
    if (!S_ISDIR(status.st_mode))
        return true;
    g_auto(Fd) inner = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    g_autoptr(GPtrArray) names = folder_list(inner, ".");
    FOR_EACH (char, entry, names) {
        g_autofree char *entry_path = path_join(path, entry);
        if (!mend_upper(mirror, inner, entry_path, changed && *path, error))
            return false;
    }
    return true;
}

static bool undo(Workspace *workspace, G_GNUC_UNUSED const GPtrArray *written, GError **error)
{
    for (unsigned i = 0; i < workspace->mirrors->len; i++) {
        g_autofree char *path = layer_path(workspace, "upper", i);
        g_auto(Fd) upper = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (upper < 0)
            return fail_errno(error, "cannot read %s", path);
        if (!mend_upper(workspace->mirrors->pdata[i], upper, "", false, error))
            return false;
    }
    return true;
}

const Mode overlay_mode = {
    .open = open_overlay,
    .plant = workspace_plant_private,
    .take_out = workspace_take_out_private,
    .undo = undo,
};
