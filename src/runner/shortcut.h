/* A way to run tests without starting the runner anew. Its opposite is a cold run. server.h and
 * kept_build.h are the two kinds, and each has a struct for adapters that starts with this one. */
#pragma once

#include "runner/harness.h"

struct Shortcut {
    /* What a record calls it. */
    const char *method;
    /* A process serves many runs, so each run must show which version of a target it loaded. */
    bool reuses_process;
    /* The code is clean. Returns its state, or NULL with the reason why it cannot be taken. */
    void *(*await_open)(Harness *harness, const Selection *selection, GError **error);
    /* Fills the harness's results. Returns false if it must be closed before another run. */
    bool (*await_run)(void *state, const RunOptions *options);
    void (*close)(void *state);
};
