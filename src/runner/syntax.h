/* Asks a language's own parser about mutants. */
#pragma once

#include "runner/harness.h"

/* `mutants` share a grammar that has a checker. `interpreter` may be NULL. Returns the parser's
 * message for each Mutant that it refuses though it takes the clean file. Fails if it was
 * stopped at a limit, or its files could not be written. */
GHashTable *harness_await_syntax_errors(Harness *harness, const GPtrArray *mutants,
                                        const char *interpreter, const Limits *limits,
                                        GError **error);
