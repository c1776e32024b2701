/* Commands that run untrusted code: started under a warden, held to limits, and gone with all
 * their descendants once they are stopped. */
#pragma once

#include "process/await.h"
#include "process/ending.h"

#include <sys/types.h>

typedef struct {
    int user;
    int mount;
} Namespaces;

typedef struct {
    char **argv;
    char **env;
    const char *folder;
    /* NULL to stay in mutate's own. */
    const Namespaces *namespaces;
    /* Output is appended to the log, or standard output to a file of its own if one is named. */
    const char *log_path;
    const char *stdout_path;
    guint64 file_size_limit;
    /* At a limit, send TERM and give the command a moment to write its report. */
    bool gentle;
} Launch;

typedef struct {
    double seconds;
    double cpu_seconds;
    guint64 memory;
    const Cancel *cancel;
    /* A second limit on the seconds, which may fall while the command runs. May be NULL. */
    const double *ceiling;
} Limits;

typedef struct Child Child;

/* Never fails: a command that cannot start ends as END_UNSTARTED. */
Child *child_start(const Launch *launch);
/* Waits for the command to end, and stops it at a limit. */
Ending child_await_end(Child *child, const Limits *limits);
void child_await_stop(Child *child);
/* Stops the command if it still runs, without giving way. Takes NULL. */
void child_free(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

/* For a command that stays alive: waits until `fd` can be read, and returns true. Otherwise the
 * command has ended, or has passed a limit and still runs. `ending` says which, and the time. */
bool child_await_readable(Child *child, int fd, const Limits *limits, Ending *ending);
/* Takes the processes that are alive now to be the command itself. */
void child_settle(Child *child);
void child_spare(Child *child, pid_t pid);
/* Kills those that came later, and returns whether there were any. */
bool child_await_strays_killed(Child *child);
