/* The one event loop. Each worker is a fiber: plain sequential code that gives way to the others
 * whenever it waits. There are no threads, so nothing needs a lock and forking is safe. */
#pragma once

#include "base/base.h"

#include <poll.h>

/* From now on INT, TERM and HUP are noted in place of ending the program, and Ctrl-Z suspends
 * the children too. */
void loop_catch_signals(void);
/* The signal that asked the program to end, or 0. */
int loop_interruption(void);
/* Dies of that signal, if there was one. */
void loop_die_if_interrupted(void);

void loop_spawn(void (*body)(void *data), void *data);
/* Returns when every fiber has. */
void loop_run(void);

/* Seconds on a clock that stands still while the program is suspended. */
double loop_now(void);

/* What await.h is made of. Gives way until one of the descriptors is ready, `seconds` have passed,
 * another fiber calls `loop_wake_all`, or a signal arrives. The caller checks which. */
void loop_await(struct pollfd *watched, size_t count, double seconds);
void loop_wake_all(void);
