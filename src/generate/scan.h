/* Runs ast-grep with the built-in rules and the user's, and says what they matched. */
#pragma once

#include "language/match.h"

/* A list of Match for each Source, by path. `rules` holds the Sources of the user's rules. */
GHashTable *scan(const char *root, const GPtrArray *sources, const GPtrArray *rules,
                 GError **error);
