/* Reads what a traced run executed: from its events, and from the file in which other processes
 * have noted their probes. */
#pragma once

#include "base/json.h"
#include "runner/results.h"

typedef struct {
    Trace *trace;
    /* NULL if there is none. */
    GBytes *hits;
    /* For each of those hits, whether an event has claimed it. */
    bool *claimed;
} ExecutionReader;

/* Takes over `hits`. */
ExecutionReader executions_begin(Trace *trace, GBytes *hits);
void executions_take(ExecutionReader *reader, const char *unit, const Json *event);
/* Hits that no event has claimed go to the whole suite. */
void executions_end(ExecutionReader *reader);
