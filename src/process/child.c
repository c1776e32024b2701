#include "process/child.h"

#include "base/files.h"
#include "process/family.h"
#include "process/loop.h"
#include "process/warden.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PROCESS_LIMIT = 512
};
static const size_t OUTPUT_LIMIT = MEGABYTES(128);
/* An ordinary user has no way to be told when a family passes a limit, so it is measured. */
static const double SAMPLE_SECONDS = 0.05;
static const double GRACE_SECONDS = 2;

struct Child {
    pid_t warden;
    Fd lifeline;
    char *outputs[2];
    bool gentle;
    GArray *settled;
    bool ended;
    Ending ending;
};

/* Every live warden. Any other child of mutate was left by a warden that a test killed. */
static GArray *wardens;

Child *child_start(const Launch *launch)
{
    if (!wardens) {
        wardens = g_array_new(FALSE, FALSE, sizeof(pid_t));
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    }
    int ends[2] = {-1, -1};
    pid_t warden = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (warden == 0)
        warden_serve(launch, ends[1]);
    Child *child = g_new(Child, 1);
    *child = (Child){
        .warden = warden,
        .lifeline = ends[0],
        .ended = warden < 0,
        .ending = {.kind = END_UNSTARTED, .code = errno},
        .gentle = launch->gentle,
    };
    child->outputs[0] = g_strdup(launch->log_path);
    child->outputs[1] = g_strdup(launch->stdout_path);
    fd_close(&ends[1]);
    if (warden > 0)
        g_array_append_val(wardens, warden);
    return child;
}

static void kill_orphans(void)
{
    for (bool found = true; found;) {
        found = false;
        g_autoptr(GArray) children = family_children(getpid());
        for (unsigned i = 0; i < children->len; i++) {
            pid_t pid = g_array_index(children, pid_t, i);
            if (!family_has(wardens, pid) && getsid(pid) != getsid(0)) {
                found = true;
                kill(pid, SIGKILL);
                waitpid(pid, NULL, 0);
            }
        }
    }
}

static void ask_to_kill(const Child *child)
{
    shutdown(child->lifeline, SHUT_WR);
    kill(child->warden, SIGCONT);
}

/* Has the warden kill what is left, and takes its report. It blocks until that is done. */
static void stop(Child *child)
{
    if (child->ended)
        return;
    child->ended = true;
    ask_to_kill(child);
    WardenReport report = {0};
    bool heard = read(child->lifeline, &report, sizeof report) == sizeof report;
    waitpid(child->warden, heard ? NULL : &report.wait_status, 0);
    for (unsigned i = 0; i < wardens->len; i++)
        if (g_array_index(wardens, pid_t, i) == child->warden)
            g_array_remove_index_fast(wardens, i);
    if (!heard)
        kill_orphans();

    int status = report.wait_status;
    if (report.start_error)
        child->ending = (Ending){.kind = END_UNSTARTED, .code = report.start_error};
    else if (WIFSIGNALED(status))
        child->ending = (Ending){.kind = END_SIGNALLED, .code = WTERMSIG(status)};
    else
        child->ending = (Ending){.kind = END_EXITED, .code = WEXITSTATUS(status)};
    child->ending.cpu_seconds = report.cpu_seconds;
}

void child_await_stop(Child *child)
{
    if (!child->ended) {
        ask_to_kill(child);
        await_readable(child->lifeline, INFINITY);
    }
    stop(child);
}

static bool printed_too_much(const Child *child)
{
    struct stat status;
    for (size_t i = 0; i < G_N_ELEMENTS(child->outputs); i++)
        if (child->outputs[i] && stat(child->outputs[i], &status) == 0 &&
            (size_t)status.st_size > OUTPUT_LIMIT)
            return true;
    return false;
}

/* END_EXITED if no limit is passed. */
static EndKind limit_passed(const Child *child, const Limits *limits, Usage usage, Ending so_far)
{
    if (usage.processes > PROCESS_LIMIT)
        return END_PROCESSES;
    if (usage.resident_bytes > limits->memory)
        return END_MEMORY;
    if (printed_too_much(child))
        return END_OUTPUT;
    if (so_far.seconds > limits->seconds || so_far.cpu_seconds > limits->cpu_seconds ||
        (limits->ceiling && so_far.seconds > *limits->ceiling))
        return END_TIMEOUT;
    return END_EXITED;
}

bool child_await_readable(Child *child, int fd, const Limits *limits, Ending *ending)
{
    struct pollfd watched[] = {{fd, POLLIN, 0}, {child->lifeline, POLLIN, 0}};
    double start = loop_now();
    double sample_at = start + SAMPLE_SECONDS;
    /* What a settled command used before this wait is not counted. */
    double cpu_before = child->settled ? NAN : 0;
    *ending = (Ending){.kind = END_EXITED};
    while (!child->ended && ending->kind == END_EXITED) {
        loop_await(watched, G_N_ELEMENTS(watched), sample_at - loop_now());
        ending->seconds = loop_now() - start;
        if (watched[0].revents)
            return true;
        if (watched[1].revents) {
            stop(child);
        } else if (cancel_is_set(limits->cancel)) {
            ending->kind = END_CANCELLED;
        } else if (loop_now() >= sample_at) {
            Usage usage = family_usage(child->warden);
            cpu_before = isnan(cpu_before) ? usage.cpu_seconds : cpu_before;
            ending->cpu_seconds = usage.cpu_seconds - cpu_before;
            ending->kind = limit_passed(child, limits, usage, *ending);
            sample_at = loop_now() + SAMPLE_SECONDS;
        }
    }
    if (child->ended) {
        child->ending.seconds = ending->seconds;
        *ending = child->ending;
    }
    return false;
}

Ending child_await_end(Child *child, const Limits *limits)
{
    Ending ending;
    child_await_readable(child, -1, limits, &ending);
    if (ending.kind == END_TIMEOUT && child->gentle) {
        g_autoptr(GArray) children = family_children(child->warden);
        if (children->len)
            kill(g_array_index(children, pid_t, 0), SIGTERM);
        await_readable(child->lifeline, GRACE_SECONDS);
    }
    child_await_stop(child);
    return ending;
}

void child_settle(Child *child)
{
    g_clear_pointer(&child->settled, g_array_unref);
    child->settled = family_list(child->warden);
}

void child_spare(Child *child, pid_t pid)
{
    if (!family_has(child->settled, pid))
        g_array_append_val(child->settled, pid);
}

/* Returns once the process is dead, so that its ports and files are free. */
static void await_death(pid_t pid)
{
    g_auto(Fd) handle = (int)syscall(SYS_pidfd_open, pid, 0);
    if (handle >= 0)
        await_readable(handle, GRACE_SECONDS);
}

bool child_await_strays_killed(Child *child)
{
    g_autoptr(GArray) killed = g_array_new(FALSE, FALSE, sizeof(pid_t));
    for (unsigned before = G_MAXUINT; !child->ended && before != killed->len;) {
        before = killed->len;
        g_autoptr(GArray) family = family_list(child->warden);
        for (unsigned i = 0; i < family->len; i++) {
            pid_t pid = g_array_index(family, pid_t, i);
            if (!family_has(child->settled, pid) && !family_has(killed, pid)) {
                kill(pid, SIGKILL);
                g_array_append_val(killed, pid);
            }
        }
        for (unsigned i = before; i < killed->len; i++)
            await_death(g_array_index(killed, pid_t, i));
    }
    return killed->len > 0;
}

void child_free(Child *child)
{
    if (!child)
        return;
    stop(child);
    fd_close(&child->lifeline);
    g_clear_pointer(&child->settled, g_array_unref);
    g_free(child->outputs[0]);
    g_free(child->outputs[1]);
    g_free(child);
}
