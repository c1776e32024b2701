/* One edit to one file, whether a person aimed it or a rule generated it. */
#pragma once

#include "spec/problems.h"
#include "spec/source.h"

typedef struct {
    char *id;
    char *file;
    char *why;
    GBytes *find;
    GBytes *replace;
    bool control;
    char *killer;
    char *equivalent;
    /* The rule that generated it. */
    char *operator;
    /* The condition under which its line is compiled, if a rule found one. */
    char *condition;
    Place file_place;
    Place find_place;
    Place killer_place;

    /* Set once it is anchored: `find` stands in `source` at `offset`. */
    const Source *source;
    size_t offset;
} Mutant;

/* An anchored mutant that puts `replace` in place of the bytes from `start` to `end`. */
Mutant *mutant_new(const Source *source, size_t start, size_t end, const char *replace);
void mutant_free(Mutant *mutant);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mutant, mutant_free)
GPtrArray *mutants_new(void);

/* The whole file with the edit made. The bytes are followed by a NUL. */
GBytes *mutant_apply(const Mutant *mutant);
/* The source from `start` to `end`, which enclose the edit, with the edit made. */
GString *mutant_excerpt(const Mutant *mutant, size_t start, size_t end);
size_t mutant_end(const Mutant *mutant);
Span mutant_span(const Mutant *mutant);
unsigned mutant_line(const Mutant *mutant);
unsigned mutant_last_line(const Mutant *mutant);
/* The offset of the first byte that the edit changes. */
size_t mutant_first_change(const Mutant *mutant);

/* The edit as one hunk of a unified diff, with this many lines of context. */
GString *mutant_hunk(const Mutant *mutant, unsigned context);
/* The same for people to read, with long lines cut down to what is near the edit. */
GString *mutant_brief_hunk(const Mutant *mutant, unsigned context);
/* The edit as a patch that `git apply` takes. */
GString *mutant_patch(const Mutant *mutant);
