/* Asks a language's own parser where probes go. */
#pragma once

#include "language/probes.h"
#include "runner/harness.h"

/* With the code clean. Only mutants in the runner's language get a site. Fails if none does. */
Probes *harness_await_probes(Harness *harness, const GPtrArray *mutants, const Limits *limits,
                             GError **error);
