#include "workspace/mirror.h"

#include "process/loop.h"
#include "workspace/redirect.h"

#include <errno.h>
#include <unistd.h>

/* One name, in a folder that is open on both sides. */
typedef struct {
    int origin_folder;
    int view_folder;
    const char *name;
    const char *path;
    /* The mode is 0 on a side that lacks it. */
    struct stat origin;
    struct stat view;
} Pair;

Mirror *mirror_new(const char *origin, int view)
{
    Mirror *mirror = g_new0(Mirror, 1);
    mirror->origin_path = g_strdup(origin);
    mirror->origin = open(origin, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    mirror->view = view;
    mirror->ignored = strings_new();
    return mirror;
}

void mirror_free(Mirror *mirror)
{
    g_ptr_array_unref(mirror->ignored);
    fd_close(&mirror->view);
    fd_close(&mirror->origin);
    g_free(mirror->origin_path);
    g_free(mirror);
}

void mirror_mark(Mirror *mirror)
{
    /* The clock that stamps files, which lags the precise one. */
    clock_gettime(CLOCK_REALTIME_COARSE, &mirror->mark);
    mirror->filled = true;
}

bool mirror_is_stale(const Mirror *mirror, const struct stat *status)
{
    return !time_is_before(status->st_ctim, mirror->mark);
}

bool mirror_leaves_alone(const Mirror *mirror, const char *path)
{
    return strings_have(mirror->ignored, path) ||
           (mirror->filled &&
            ((mirror->kept_names && g_strv_contains(mirror->kept_names, path_name(path))) ||
             (mirror->kept_paths && g_hash_table_contains(mirror->kept_paths, path))));
}

static int open_inner(int folder, const char *name, int flags)
{
    return openat(folder, name, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
}

static bool same_content(const Pair *pair)
{
    g_auto(Fd) origin = open_inner(pair->origin_folder, pair->name, O_RDONLY);
    g_auto(Fd) view = open_inner(pair->view_folder, pair->name, O_RDONLY);
    char left[1 << 15];
    char right[sizeof left];
    for (ssize_t size; (size = read(origin, left, sizeof left)) != 0;)
        if (size < 0 || read(view, right, size) != size || memcmp(left, right, size) != 0)
            return false;
    return true;
}

static bool is_right(const Mirror *mirror, const Pair *pair)
{
    if (pair->view.st_mode != pair->origin.st_mode ||
        memcmp(&pair->view.st_mtim, &pair->origin.st_mtim, sizeof(struct timespec)) != 0)
        return false;
    return !mirror_is_stale(mirror, &pair->view) ||
           (pair->view.st_size == pair->origin.st_size && same_content(pair));
}

static bool copy_file(const Mirror *mirror, const Pair *pair)
{
    g_auto(Fd) from = open_inner(pair->origin_folder, pair->name, O_RDONLY);
    if (from < 0 && errno != EACCES && errno != ENOENT)
        return false;
    g_auto(Fd) to = open_inner(pair->view_folder, pair->name, O_WRONLY | O_CREAT | O_EXCL);
    bool is_round_file =
        mirror->kept_paths && g_hash_table_contains(mirror->kept_paths, pair->path);
    g_autofree char *text =
        mirror->moves && !is_round_file
            ? redirect_file(mirror->moves, pair->origin_folder, mirror->origin_path, pair->path)
            : NULL;
    const struct timespec times[] = {pair->origin.st_atim, pair->origin.st_mtim};
    return to >= 0 && (text ? fd_write(to, text, strlen(text)) : from < 0 || fd_copy(from, to)) &&
           fchmod(to, pair->origin.st_mode & ACCESSPERMS) == 0 && futimens(to, times) == 0;
}

static char *read_link(int folder, const char *name)
{
    char target[PATH_MAX];
    ssize_t size = readlinkat(folder, name, target, sizeof target);
    return size < 0 ? NULL : g_strndup(target, size);
}

static bool mend_link(const Mirror *mirror, const Pair *pair)
{
    g_autofree char *written = read_link(pair->origin_folder, pair->name);
    g_autofree char *wanted =
        written && mirror->moves ? redirect_link(mirror->moves, written) : g_strdup(written);
    g_autofree char *found = pair->view.st_mode ? read_link(pair->view_folder, pair->name) : NULL;
    return g_strcmp0(wanted, found) == 0 ||
           (tree_remove(pair->view_folder, pair->name) &&
            (!wanted || symlinkat(wanted, pair->view_folder, pair->name) == 0));
}

static bool mend_pair(Mirror *mirror, Pair *pair, bool deep, GError **error);

static bool mend_entries(Mirror *mirror, int origin, int view, const char *path, bool deep,
                         GError **error)
{
    g_autoptr(GPtrArray) wanted = folder_list(origin, ".");
    g_autoptr(GPtrArray) found = folder_list(view, ".");
    char **left = strings_vector(wanted);
    char **right = strings_vector(found);
    while (*left || *right) {
        int order = !*left ? 1 : !*right ? -1 : strcmp(*left, *right);
        const char *name = order <= 0 ? *left : *right;
        left += order <= 0;
        right += order >= 0;
        if (order == 0 && !deep)
            continue;
        g_autofree char *inner = path_join(path, name);
        Pair pair = {.origin_folder = origin, .view_folder = view, .name = name, .path = inner};
        if (!mend_pair(mirror, &pair, true, error))
            return false;
    }
    return true;
}

static bool mend_folder(Mirror *mirror, const Pair *pair, bool deep, GError **error)
{
    if (loop_interruption() && !mirror->filled)
        return fail(error, "interrupted");
    bool existed = S_ISDIR(pair->view.st_mode);
    mode_t mode = existed ? pair->view.st_mode & ALLPERMS : S_IRWXU;
    if (!existed && tree_remove(pair->view_folder, pair->name))
        mkdirat(pair->view_folder, pair->name, mode);
    if ((mode & S_IRWXU) != S_IRWXU)
        fchmodat(pair->view_folder, pair->name, mode |= S_IRWXU, 0);
    g_auto(Fd) origin = open_inner(pair->origin_folder, pair->name, O_RDONLY | O_DIRECTORY);
    g_auto(Fd) view = open_inner(pair->view_folder, pair->name, O_RDONLY | O_DIRECTORY);
    g_autofree char *absolute = path_join(mirror->origin_path, pair->path);
    if (view < 0)
        return fail_errno(error, "cannot copy %s", absolute);
    if (mirror->moves && redirect_is_object_store(absolute))
        return redirect_object_store(view, absolute) ||
               fail_errno(error, "cannot share %s", absolute);
    if (mirror->watcher)
        watcher_add(mirror->watcher, view, absolute);
    if (!mend_entries(mirror, origin, view, pair->path, deep, error))
        return false;
    if (mode != (pair->origin.st_mode & ALLPERMS))
        fchmod(view, pair->origin.st_mode & ALLPERMS);
    return true;
}

static bool mend_pair(Mirror *mirror, Pair *pair, bool deep, GError **error)
{
    if (mirror_leaves_alone(mirror, pair->path))
        return true;
    if (fstatat(pair->origin_folder, pair->name, &pair->origin, AT_SYMLINK_NOFOLLOW) < 0)
        pair->origin.st_mode = 0;
    if (fstatat(pair->view_folder, pair->name, &pair->view, AT_SYMLINK_NOFOLLOW) < 0)
        pair->view.st_mode = 0;
    bool mended;
    switch (pair->origin.st_mode & S_IFMT) {
    case S_IFDIR:
        return mend_folder(mirror, pair, deep, error);
    case S_IFLNK:
        mended = mend_link(mirror, pair);
        break;
    case S_IFREG:
        mended = is_right(mirror, pair) ||
                 ((!pair->view.st_mode || tree_remove(pair->view_folder, pair->name)) &&
                  copy_file(mirror, pair));
        break;
    default: /* absent, or a socket, pipe or device, of which no copy is made */
        mended = pair->view.st_mode == pair->origin.st_mode ||
                 tree_remove(pair->view_folder, pair->name);
    }
    return mended || fail_errno(error, "cannot make the private copy of %s", pair->path);
}

bool mirror_mend(Mirror *mirror, const char *path, bool deep, GError **error)
{
    g_auto(Fd) origin = folder_open_parent(mirror->origin, path);
    g_auto(Fd) view = folder_open_parent(mirror->view, path);
    g_autofree char *parent = path_folder(path);
    if (*path && (origin < 0 || view < 0 || faccessat(view, ".", W_OK, 0) < 0))
        return mirror_mend(mirror, parent, true, error);
    Pair pair = {.origin_folder = origin,
                 .view_folder = view,
                 .name = *path ? path_name(path) : ".",
                 .path = path};
    return mend_pair(mirror, &pair, deep, error);
}
