/* How mutate talks with the code that it puts inside a runner. A request is one JSON object, and
 * the answer is a file of JSON lines. docs/architecture.md lists the fields of both. */
#pragma once

#include "runner/harness.h"

/* Writes the request to a file, and returns the "NAME=path" by which a runner finds it. */
char *events_post(Harness *harness, const Selection *selection);
/* Reads the answer of a run that ended like this. */
void events_read(Harness *harness, const Selection *selection, Ending ending);
/* Both, around a command. `setting` is one more "NAME=value" for it, or NULL. */
void events_await_run(Harness *harness, const GPtrArray *argv, const Selection *selection,
                      const char *setting);
/* Adds the absolute path of each selected unit. */
void events_add_files(const Harness *harness, const Selection *selection, GPtrArray *argv);
