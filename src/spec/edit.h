/* Several edits, in one file or more, made at once. */
#pragma once

#include "spec/mutant.h"

typedef struct {
    const Source *source;
    Span span;
    /* Borrowed: what takes the span's place. */
    const char *text;
    size_t size;
    /* Of edits that start at one offset, the lowest comes first. */
    gint64 rank;
} Edit;

/* Only the bytes that the mutant changes, without the rest of its anchor. */
Edit mutant_edit(const Mutant *mutant);
/* Those that only touch count too. */
bool edits_overlap(Edit left, Edit right);
/* An array with the Edit of each of these mutants. */
GArray *edits_of(const GPtrArray *mutants);

/* A file, as a run is to find it. */
typedef struct {
    const Source *source;
    GBytes *bytes;
} Plant;

/* A list with a Plant for each file that these edit. It sorts them, and none may overlap. */
GPtrArray *plants_new(GArray *edits);
/* NULL if the file is left clean. */
GBytes *plants_find(const GPtrArray *plants, const Source *source);
