/* A runner that stays alive between runs. The file MUTATE_REQUEST holds the request, which it
 * reads at its start and again for each byte on the pipe MUTATE_REQUESTS. It answers on the pipe
 * MUTATE_REPLIES: `ready` or why it cannot serve, and then `done STATUS PID...` for each run, with
 * `spent` at its end if it must not be used again. */
#pragma once

#include "runner/shortcut.h"

typedef struct {
    /* SERVER_SHORTCUT. */
    Shortcut shortcut;
    /* NULL, with the reason, if the spec rules it out. */
    GPtrArray *(*command)(Harness *harness, GError **error);
    /* It forks for each run, so a run can be killed without it. */
    bool forks;
    /* Reads from the output what the events do not tell. Optional. */
    void (*after_run)(Harness *harness);
} ServerShortcut;

void *server_await_open(Harness *harness, const Selection *selection, GError **error);
bool server_await_run(void *state, const RunOptions *options);
void server_close(void *state);

/* `reuses` is false if each run has a process that has loaded nothing of the project before. */
#define SERVER_SHORTCUT(reuses)                                           \
    {                                                                     \
        "warm", reuses, server_await_open, server_await_run, server_close \
    }
