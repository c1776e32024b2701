#include "process/warden.h"

#include "base/files.h"
#include "process/family.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* Room above what the machine runs already. It stops a fork bomb between two samples. */
enum {
    THREAD_ALLOWANCE = 8192
};

static void lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
        limit.rlim_cur = most;
        setrlimit(resource, &limit);
    }
}

static bool redirect(int target, const char *path, int flags)
{
    g_auto(Fd) fd = open(path, flags | O_CLOEXEC, 0600);
    return fd >= 0 && dup2(fd, target) >= 0;
}

static bool move_in(const Launch *launch)
{
    const int append = O_WRONLY | O_CREAT | O_APPEND;
    const Namespaces *inside = launch->namespaces;
    return redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
           redirect(STDOUT_FILENO, launch->stdout_path ? launch->stdout_path : launch->log_path,
                    append) &&
           redirect(STDERR_FILENO, launch->log_path, append) &&
           (!inside ||
            (setns(inside->user, CLONE_NEWUSER) == 0 && setns(inside->mount, CLONE_NEWNS) == 0)) &&
           chdir(launch->folder) == 0;
}

/* Locks and other workers' lifelines must not outlive mutate in here. */
static void close_all_but(int kept)
{
    for (int fd = STDERR_FILENO + 1; fd < kept; fd++)
        close(fd);
    closefrom(kept + 1);
}

G_NORETURN static void become_command(const Launch *launch, int errors)
{
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_FSIZE, launch->file_size_limit);
    lower_limit(RLIMIT_NPROC, machine_threads() + THREAD_ALLOWANCE);
    g_auto(Fd) score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    fd_write(score, "1000", 4);
    environ = launch->env; /* so that the command's own PATH is searched */
    execvp(launch->argv[0], launch->argv);
    fd_write(errors, &(int){errno}, sizeof(int));
    _exit(127);
}

static pid_t start_command(const Launch *launch, WardenReport *report)
{
    int errors[2];
    pid_t command = pipe2(errors, O_CLOEXEC) == 0 ? fork() : -1;
    if (command == 0)
        become_command(launch, errors[1]);
    if (command < 0) {
        report->start_error = errno;
        return -1;
    }
    close(errors[1]);
    if (read(errors[0], &report->start_error, sizeof(int)) != sizeof(int))
        report->start_error = 0;
    return command;
}

/* Reaps orphans until the command ends, which it leaves unreaped so that its number, and its
 * group's, cannot be given to a stranger. */
static bool command_ended(pid_t command)
{
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) < 0 || !ended.si_pid)
            return false;
        if (ended.si_pid == command)
            return true;
        waitpid(ended.si_pid, NULL, 0);
    }
}

static void watch(pid_t command, int lifeline)
{
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    struct pollfd watched[] = {{lifeline, POLLIN, 0}, {signalfd(-1, &children, 0), POLLIN, 0}};
    struct signalfd_siginfo drained;
    while (!command_ended(command) && poll(watched, 2, -1) > 0 && !watched[0].revents)
        if (read(watched[1].fd, &drained, sizeof drained) < 0)
            break;
}

static void kill_family(pid_t command, WardenReport *report)
{
    kill(-command, SIGKILL);
    kill(command, SIGKILL);
    waitpid(command, &report->wait_status, 0);
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (!reaped) {
            family_signal(getpid(), SIGKILL, 0);
            waitpid(-1, NULL, 0);
        }
}

void warden_serve(const Launch *launch, int lifeline)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    /* Its own session and name keep it out of a kill that is aimed at mutate. */
    setsid();
    prctl(PR_SET_NAME, "warden");
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    WardenReport report = {.start_error = move_in(launch) ? 0 : errno};
    close_all_but(lifeline);
    pid_t command = report.start_error ? -1 : start_command(launch, &report);
    if (command > 0) {
        watch(command, lifeline);
        kill_family(command, &report);
    }
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    report.cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                         (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / G_USEC_PER_SEC;
    fd_write(lifeline, &report, sizeof report);
    _exit(EXIT_SUCCESS);
}
