#include "process/tool.h"

#include "base/files.h"
#include "base/text.h"

#include <sys/mman.h>
#include <sys/wait.h>

static GBytes *read_back(int fd, GError **error)
{
    g_autofree char *path = fd_path(fd);
    return file_read(AT_FDCWD, path, MEGABYTES(1024), error);
}

GBytes *tool_run(const char *folder, char **argv, char **env, GError **error)
{
    g_auto(Fd) output = memfd_create("output", MFD_CLOEXEC);
    g_auto(Fd) errors = memfd_create("errors", MFD_CLOEXEC);
    if (output < 0 || errors < 0)
        return fail_errno(error, "cannot run %s", argv[0]), NULL;
    GPid pid;
    int status;
    if (!g_spawn_async_with_fds(folder, argv, env,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_SEARCH_PATH_FROM_ENVP |
                                    G_SPAWN_DO_NOT_REAP_CHILD,
                                NULL, NULL, &pid, -1, output, errors, error))
        return NULL;
    if (waitpid(pid, &status, 0) == pid && status == 0)
        return read_back(output, error);
    g_autoptr(GBytes) said = read_back(errors, NULL);
    g_autofree char *line = said ? text_error_line(g_bytes_get_data(said, NULL)) : NULL;
    return fail(error, "%s failed: %s", path_name(argv[0]), line ? line : "no message"), NULL;
}
