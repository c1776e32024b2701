#include "workspace/scratch.h"

#include "base/files.h"
#include "process/loop.h"

#include <sys/file.h>
#include <unistd.h>

#define PREFIX "mutate-scratch-"

/* A descriptor that holds the lock of a folder of ours that still exists, or -1. */
static int lock_folder(const char *path, int patience)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 && (flock(fd, LOCK_EX | patience) < 0 || lstat(path, &status) < 0 ||
                    status.st_uid != geteuid()))
        fd_close(&fd);
    return fd;
}

static char *parent_for(const char *root)
{
    g_autofree char *preferred = path_real(g_get_tmp_dir());
    bool inside = preferred && path_below(root, preferred) && !g_str_equal(root, "/");
    return g_strdup(preferred && !inside ? preferred : "/var/tmp");
}

static void clear_abandoned_in(const char *parent)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, parent);
    FOR_EACH (char, name, names) {
        if (!g_str_has_prefix(name, PREFIX) || strlen(name) != strlen(PREFIX "XXXXXX"))
            continue;
        g_autofree char *path = path_join(parent, name);
        g_auto(Fd) lock = lock_folder(path, LOCK_NB);
        if (lock >= 0)
            tree_remove(AT_FDCWD, path);
    }
}

void scratch_clear_abandoned(const char *root)
{
    g_autofree char *parent = parent_for(root);
    clear_abandoned_in(parent);
}

Scratch *scratch_new(const char *root, GError **error)
{
    loop_catch_signals();
    g_autofree char *parent = parent_for(root);
    clear_abandoned_in(parent);
    /* Another round may take a folder for abandoned before it is locked. */
    for (int attempt = 0; attempt < 3; attempt++) {
        g_autofree char *path = path_join(parent, PREFIX "XXXXXX");
        int lock = g_mkdtemp(path) ? lock_folder(path, 0) : -1;
        if (lock >= 0)
            return g_memdup2(&(Scratch){g_steal_pointer(&path), lock}, sizeof(Scratch));
    }
    return fail_errno(error, "cannot make a folder in %s (TMPDIR can name another)", parent), NULL;
}

void scratch_free(Scratch *scratch)
{
    tree_remove(AT_FDCWD, scratch->path);
    fd_close(&scratch->lock);
    /* As this round began, the last process of a killed one may still have held its lock. */
    g_autofree char *parent = path_folder(scratch->path);
    clear_abandoned_in(parent);
    g_free(scratch->path);
    g_free(scratch);
}
