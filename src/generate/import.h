/* Other tools' lists of mutants: a mutation-testing-elements report (Stryker's), the output of
 * `cargo mutants --list --json`, and that of `cosmic-ray dump`. */
#pragma once

#include "spec/mutant.h"

typedef struct {
    const char *tool;
    /* Of Mutant. */
    GPtrArray *mutants;
    /* The test files that the list names, if any. */
    GPtrArray *tests;
} Imported;

/* The list's paths start at one of `folders`, which are from the root of `sources`. */
Imported *import_mutants(GBytes *list, const GPtrArray *folders, Sources *sources, GError **error);
void imported_free(Imported *imported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Imported, imported_free)
