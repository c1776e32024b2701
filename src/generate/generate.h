/* From changed lines to the mutants on them. */
#pragma once

#include "generate/scope.h"

typedef struct {
    /* Of Mutant, in the order of their files and lines. */
    GPtrArray *mutants;
    /* How many each rule dropped, by its interned label. */
    GHashTable *dropped;
    /* The Sources whose changed lines the parser could read only in part. */
    GPtrArray *half_read;
    /* Of "path:line": those of the lines that have logic, and no mutant. */
    GPtrArray *unread;
} Generated;

/* `files` holds ChangedFile, and `rules` the Sources of the user's rules. */
Generated *generate(const char *root, const GPtrArray *files, const GPtrArray *rules,
                    GError **error);
void generated_free(Generated *generated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generated, generated_free)
