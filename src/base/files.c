#include "base/files.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static size_t read_at(int fd, char *buffer, size_t size, off_t offset)
{
    size_t done = 0;
    for (ssize_t got; done < size; done += got)
        if ((got = pread(fd, buffer + done, size - done, offset + (off_t)done)) <= 0)
            break;
    return done;
}

static GBytes *read_regular(int fd, const char *path, size_t limit, GError **error)
{
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return fail_errno(error, "cannot read %s", path), NULL;
    if (!S_ISREG(status.st_mode))
        return fail(error, "%s is not a regular file", path), NULL;
    size_t size = status.st_size;
    if (size > limit)
        return fail(error, "%s is larger than the limit of %zu MB", path, limit >> 20), NULL;
    g_autofree char *data = g_malloc(size + 1);
    if (read_at(fd, data, size, 0) != size)
        return fail(error, "cannot read all of %s", path), NULL;
    data[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

GBytes *file_read(int folder, const char *path, size_t limit, GError **error)
{
    g_auto(Fd) fd = openat(folder, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return read_regular(fd, path, limit, error);
}

char *file_excerpt(const char *path, size_t limit)
{
    static const char gap[] = "\n[...]\n";
    g_auto(Fd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    off_t size = fd < 0 ? 0 : MAX(lseek(fd, 0, SEEK_END), 0);
    bool whole = (size_t)size <= limit;
    char *data = g_malloc(MIN((size_t)size, limit) + sizeof gap);
    size_t used = read_at(fd, data, whole ? (size_t)size : limit / 2, 0);
    if (!whole) {
        used = g_stpcpy(data + used, gap) - data;
        used += read_at(fd, data + used, limit / 2, size - (off_t)(limit / 2));
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, used);
    return text_from_bytes(bytes);
}

bool file_holds(int folder, const char *path, GBytes *bytes)
{
    g_auto(Fd) fd = openat(folder, path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    g_autoptr(GBytes) found = read_regular(fd, path, g_bytes_get_size(bytes), NULL);
    return found && g_bytes_equal(found, bytes);
}

bool file_mentions(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = path_join(folder, name);
    g_autoptr(GBytes) bytes = file_read(AT_FDCWD, path, MEGABYTES(4), NULL);
    return bytes && strstr(g_bytes_get_data(bytes, NULL), text);
}

bool file_exists(const char *folder, const char *name)
{
    g_autofree char *path = path_join(folder, name);
    return access(path, F_OK) == 0;
}

char *fd_path(int fd)
{
    return g_strdup_printf("/proc/self/fd/%d", fd);
}

bool fd_write(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t wrote = write(fd, (const char *)data + done, size - done);
        if (wrote < 0)
            return false;
        done += wrote;
    }
    return true;
}

bool fd_touch(int fd)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return futimens(fd, (struct timespec[]){now, now}) == 0;
}

bool time_is_before(struct timespec time, struct timespec other)
{
    return time.tv_sec != other.tv_sec ? time.tv_sec < other.tv_sec : time.tv_nsec < other.tv_nsec;
}

bool file_replace(const char *path, const char *text, GError **error)
{
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

bool file_deliver(const char *path, const char *text, GError **error)
{
    struct stat status;
    if (lstat(path, &status) < 0 || S_ISREG(status.st_mode)) {
        g_autofree char *folder = g_path_get_dirname(path);
        return folder_make(folder, error) && file_replace(path, text, error);
    }
    g_auto(Fd) fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return (fd >= 0 && fd_write(fd, text, strlen(text))) ||
           fail_errno(error, "cannot write %s", path);
}

bool fd_copy(int from, int to)
{
    ssize_t size;
    while ((size = copy_file_range(from, NULL, to, NULL, MEGABYTES(1024), 0)) > 0)
        continue;
    /* That call does not cross file systems. */
    char buffer[1 << 16];
    if (size < 0)
        while ((size = read(from, buffer, sizeof buffer)) > 0 && fd_write(to, buffer, size))
            continue;
    return size == 0;
}

bool folder_make(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || fail_errno(error, "cannot create %s", path);
}

GPtrArray *folder_list(int folder, const char *path)
{
    GPtrArray *names = strings_new();
    int fd = openat(folder, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            strings_add(names, entry->d_name, NULL);
    closedir(stream);
    strings_sort(names);
    return names;
}

bool folder_is_generated(int folder, const char *path)
{
    if (g_strv_contains(WORDS(".git", ".mutate", "node_modules", "__pycache__"), path_name(path)))
        return true;
    for (const char *const *mark =
             WORDS("pyvenv.cfg", "CACHEDIR.TAG", "meson-info", "CMakeCache.txt");
         *mark; mark++) {
        g_autofree char *inside = path_join(path, *mark);
        if (faccessat(folder, inside, F_OK, 0) == 0)
            return true;
    }
    return false;
}

static void add_files(GPtrArray *files, const char *root, const char *path)
{
    g_autofree char *absolute = path_join(root, path);
    struct stat status;
    if (lstat(absolute, &status) < 0)
        return;
    if (S_ISREG(status.st_mode))
        strings_add(files, path, NULL);
    if (!S_ISDIR(status.st_mode) || (*path && folder_is_generated(AT_FDCWD, absolute)))
        return;
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, absolute);
    FOR_EACH (char, name, names) {
        g_autofree char *inner = path_join(path, name);
        if (*name != '.')
            add_files(files, root, inner);
    }
}

GPtrArray *tree_files(const char *root, const char *path)
{
    GPtrArray *files = strings_new();
    add_files(files, root, path);
    return files;
}

int folder_open_parent(int folder, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    int fd = fcntl(folder, F_DUPFD_CLOEXEC, 0);
    for (char **name = names; fd >= 0 && name[0] && name[1]; name++) {
        g_auto(Fd) above = fd;
        fd = openat(above, *name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    }
    return fd;
}

bool tree_remove(int folder, const char *path)
{
    struct stat status;
    if (fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT;
    if (!S_ISDIR(status.st_mode))
        return unlinkat(folder, path, 0) == 0;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(folder, path, S_IRWXU, 0);
    g_auto(Fd) inner = openat(folder, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    g_autoptr(GPtrArray) names = folder_list(inner, ".");
    FOR_EACH (char, name, names)
        tree_remove(inner, name);
    return unlinkat(folder, path, AT_REMOVEDIR) == 0;
}

char *path_join(const char *left, const char *right)
{
    return g_build_filename(left, right, NULL);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *top, const char *path)
{
    if (strncmp(path, top, strlen(top)) != 0)
        return NULL;
    const char *rest = path + strlen(top);
    if (!*top || !*rest || g_str_has_suffix(top, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return g_strndup(path, slash ? (size_t)MAX(slash - path, 1) : 0);
}

char *path_relative(const char *from, const char *to)
{
    const char *below = path_below(from, to);
    if (below)
        return g_strdup(*below ? below : ".");
    g_autofree char *above = path_folder(from);
    g_autofree char *rest = path_relative(above, to);
    return path_join("..", g_strcmp0(rest, ".") == 0 ? "" : rest);
}

char *path_normal(const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    if (*path == '/' || g_strv_contains((const char *const *)names, ".."))
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, "/");
    return g_strdup(absolute + 1);
}

char *path_real(const char *path)
{
    return realpath(path, NULL);
}

bool path_has_suffix(const char *path, const char *const *suffixes)
{
    for (; *suffixes; suffixes++)
        if (g_str_has_suffix(path, *suffixes))
            return true;
    return false;
}
