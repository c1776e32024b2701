/* What the adapters share that take any command, and always run it whole. */
#pragma once

#include "runner/harness.h"

/* Returns the report's path: where `{report}` stood, or else the command's standard output. */
const char *whole_command_await(Harness *harness);
