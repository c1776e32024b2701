#include "runner/server.h"

#include "base/text.h"
#include "runner/events.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Harness *harness;
    Child *child;
    Fd requests;
    Fd replies;
} Server;

static const double REAPING_SECONDS = 2;

void server_close(void *state)
{
    Server *server = state;
    child_free(server->child);
    fd_close(&server->requests);
    fd_close(&server->replies);
    g_free(server);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_close)

static const ServerShortcut *shortcut_of(const Harness *harness)
{
    return (const ServerShortcut *)harness->suite->runner->shortcut;
}

/* Named pipes reach a runner through any launcher, where inherited descriptors may not. */
static char *open_pipe(const Harness *harness, const char *variable, Fd *fd)
{
    g_autofree char *path = path_join(harness->folder, variable);
    unlink(path);
    *fd = mkfifo(path, 0600) == 0 ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
    return g_strconcat(variable, "=", path, NULL);
}

static char *await_reply(const Server *server, const Limits *limits, Ending *ending)
{
    char reply[PIPE_BUF];
    ssize_t size = child_await_readable(server->child, server->replies, limits, ending)
                       ? read(server->replies, reply, sizeof reply)
                       : -1;
    return size > 0 ? g_strchomp(g_strndup(reply, size)) : NULL;
}

void *server_await_open(Harness *harness, const Selection *selection, GError **error)
{
    g_autoptr(Server) server = g_new0(Server, 1);
    server->harness = harness;
    g_autofree char *requests = open_pipe(harness, "MUTATE_REQUESTS", &server->requests);
    g_autofree char *replies = open_pipe(harness, "MUTATE_REPLIES", &server->replies);
    g_autofree char *request = events_post(harness, selection);
    g_autoptr(GPtrArray) argv = shortcut_of(harness)->command(harness, error);
    if (!argv)
        return NULL;
    if (server->requests < 0 || server->replies < 0)
        return fail_errno(error, "cannot make a pipe"), NULL;
    server->child =
        harness_start(harness, argv, (Command){.env = WORDS(request, requests, replies)});
    Ending ending;
    g_autofree char *reply = await_reply(server, &harness->limits, &ending);
    if (g_strcmp0(reply, "ready") != 0) {
        if (ending.kind == END_TIMEOUT)
            return fail(error, "the runner was not ready after %.0f s", ending.seconds), NULL;
        g_autofree char *line = reply ? text_first_line(reply) : harness_error_line(harness);
        return fail(error, "%s", line ? line : "the runner did not stay alive"), NULL;
    }
    child_settle(server->child);
    return g_steal_pointer(&server);
}

/* Reads `done STATUS PID...`. The pids are the helpers that the server has started for itself. */
static bool read_done(const Server *server, char *reply, Ending *ending)
{
    if (!reply || !g_str_has_prefix(reply, "done "))
        return false;
    int status = (int)strtol(reply + strlen("done "), &reply, 10);
    ending->kind = status < 0 ? END_SIGNALLED : END_EXITED;
    ending->code = abs(status);
    for (pid_t helper; (helper = (pid_t)strtol(reply, &reply, 10)) > 0;)
        child_spare(server->child, helper);
    return true;
}

/* Kills what the run left, and returns whether the server can go on. */
static bool await_sweep(const Server *server, bool done, Ending ending)
{
    const Harness *harness = server->harness;
    if (!shortcut_of(harness)->forks)
        return done && !child_await_strays_killed(server->child);
    if (!child_await_strays_killed(server->child) || ending.kind != END_TIMEOUT)
        return done;
    Limits brief = {REAPING_SECONDS, REAPING_SECONDS, G_MAXUINT64, harness->limits.cancel, NULL};
    g_autofree char *late = await_reply(server, &brief, &ending);
    return late != NULL;
}

bool server_await_run(void *state, const RunOptions *options)
{
    Server *server = state;
    const Selection *selection = options->selection;
    Harness *harness = server->harness;
    g_free(events_post(harness, selection));
    tree_remove(AT_FDCWD, harness->report_path);
    Ending ending = {.kind = END_UNSTARTED};
    g_autofree char *reply =
        fd_write(server->requests, "\n", 1) ? await_reply(server, &harness->limits, &ending) : NULL;
    bool done = read_done(server, reply, &ending);
    bool fit = await_sweep(server, done, ending) && !(done && g_str_has_suffix(reply, " spent"));
    if (!fit)
        child_await_stop(server->child);
    harness_account(harness, ending);
    events_read(harness, selection, ending);
    if (shortcut_of(harness)->after_run)
        shortcut_of(harness)->after_run(harness);
    return fit;
}
