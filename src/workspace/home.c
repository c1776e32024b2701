#include "workspace/home.h"

#include "base/files.h"

#include <errno.h>
#include <sys/file.h>

int home_lock(const char *root, bool alone, GError **error)
{
    g_autofree char *home = path_join(root, HOME_FOLDER);
    g_autofree char *ignore = path_join(home, ".gitignore");
    g_autofree char *path = path_join(home, "lock");
    if (g_file_test(home, G_FILE_TEST_IS_SYMLINK))
        return fail(error, "%s is a link; remove it", home), -1;
    if (!folder_make(home, error) ||
        (!file_exists(home, ".gitignore") && !file_replace(ignore, "*\n", error)))
        return -1;
    int fd = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd >= 0 && flock(fd, (alone ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0)
        return fd;
    if (errno == EWOULDBLOCK)
        fail(
            error,
            "another round is running in %s, and one of the two works in place; wait for it to end",
            root);
    else
        fail_errno(error, "cannot lock %s", path);
    fd_close(&fd);
    return -1;
}
