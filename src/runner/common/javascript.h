/* What the adapters of JavaScript's runners share. */
#pragma once

#include "runner/events.h"

/* Whether a folder has a config file with this stem, or a package.json that names the package. */
bool javascript_uses(const char *folder, const char *package, const char *config_stem);
/* Finds the runner's script in the nearest node_modules, and notes its path from the runner's root.
 */
bool javascript_find(Suite *suite, GError **error);
/* The spec's `command`, or else node with that script. */
GPtrArray *javascript_launcher(const Harness *harness);
/* node with one of our own scripts, which is given the package's. Fails if there is a `command`. */
GPtrArray *javascript_server(const Harness *harness, const char *name, GError **error);
/* Keeps ts-node from refusing code for its types, if the suite ignores those. */
bool javascript_configure(Harness *harness);
/* Tells a type checker's refusal from other failures of the run in hand. */
void javascript_find_type_error(Harness *harness);
/* `events_await_run`, and then that. */
void javascript_await_run(Harness *harness, const GPtrArray *argv, const Selection *selection,
                          const char *setting);
