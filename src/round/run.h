/* One run in one worker's workspace. */
#pragma once

#include "language/probing.h"
#include "round/attempt.h"

typedef struct {
    /* Of Edit. NULL for clean code. */
    GArray *edits;
    RunOptions options;
    /* The worker takes the machine for itself, until `worker_rejoin`. */
    bool alone;
    /* The log's name, and a heading for this run in it. */
    const char *log;
    const char *heading;
} Run;

/* Configures and builds, once. */
bool worker_await_prepared(Worker *worker);
/* Opens the shortcut, or ends the attempt. */
bool worker_await_shortcut(Worker *worker);
/* Plants, runs, restores and checks. NULL if the attempt is over. */
Results *worker_await_run(Worker *worker, const Run *run);
void worker_rejoin(Worker *worker);
/* The limits of clean code. */
Limits worker_limits(const Worker *worker, bool shortcut);
