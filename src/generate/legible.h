/* The copy of a file that ast-grep reads. It would pass over text that is not UTF-8, obey comments
 * that switch it off, and print the whole of a long line for each match on it. */
#pragma once

#include "spec/source.h"

typedef struct {
    const Source *source;
    GString *text;
    /* The offset in `text`, as size_t, of each byte that was added to fold a line. */
    GArray *added;
} Legible;

Legible *legible_new(const Source *source);
void legible_free(Legible *legible);
/* From an offset in the copy to the same place in the source. */
size_t legible_source_offset(const Legible *legible, size_t offset);
