#include "process/tool.h"

#include "base/files.h"
#include "base/text.h"
#include "process/loop.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GLANCE_MS = 100
};

static GBytes *read_back(int fd, GError **error)
{
    g_autofree char *path = fd_path(fd);
    return file_read(AT_FDCWD, path, MEGABYTES(1024), error);
}

static void die_with_parent(G_GNUC_UNUSED void *data)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool ends_well(pid_t pid)
{
    g_auto(Fd) end = (int)syscall(SYS_pidfd_open, pid, 0);
    while (!loop_interruption() && end >= 0 &&
           poll(&(struct pollfd){end, POLLIN, 0}, 1, GLANCE_MS) <= 0)
        continue;
    if (loop_interruption())
        kill(pid, SIGKILL);
    int status;
    return waitpid(pid, &status, 0) == pid && status == 0;
}

GBytes *tool_run(const char *folder, char **argv, char **env, GError **error)
{
    g_auto(Fd) output = memfd_create("output", MFD_CLOEXEC);
    g_auto(Fd) errors = memfd_create("errors", MFD_CLOEXEC);
    if (output < 0 || errors < 0)
        return fail_errno(error, "cannot run %s", argv[0]), NULL;
    GPid pid;
    if (!g_spawn_async_with_fds(folder, argv, env,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_SEARCH_PATH_FROM_ENVP |
                                    G_SPAWN_DO_NOT_REAP_CHILD,
                                die_with_parent, NULL, &pid, -1, output, errors, error))
        return NULL;
    if (ends_well(pid))
        return read_back(output, error);
    if (loop_interruption())
        return fail(error, "%s was interrupted", path_name(argv[0])), NULL;
    g_autoptr(GBytes) said = read_back(errors, NULL);
    g_autofree char *line = said ? text_error_line(g_bytes_get_data(said, NULL)) : NULL;
    return fail(error, "%s failed: %s", path_name(argv[0]), line ? line : "no message"), NULL;
}
