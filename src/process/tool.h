/* Trusted helper programs, such as git, which run to their end while mutate waits. */
#pragma once

#include "base/base.h"

/* Its standard output. Fails with its error line unless it exits with status 0. */
GBytes *tool_run(const char *folder, char **argv, char **env, GError **error);
