/* Finds a project's runner by its manifests. */
#pragma once

#include "runner/runner.h"

/* The nearest folder above a path in which this runner can start. */
char *runner_root(const Runner *runner, const char *top, const char *path);
/* The runner for a file, by the manifests above it, or NULL. */
const Runner *runner_detect(const char *top, const char *file);
/* The runner for a file under a config, or NULL. `keys`, which must be empty, get its name, and
 * the config's own unless those are for a runner of another language. */
const Runner *runner_choose(const RunKeys *config, const char *top, const char *file,
                            RunKeys *keys);
