/* What is wrong with one input file, gathered so that all of it can be said at once. */
#pragma once

#include "base/base.h"

/* Both count from 1. A line of 0 means the file as a whole. */
typedef struct {
    unsigned line;
    unsigned column;
} Place;

typedef struct Problems Problems;

Problems *problems_new(const char *file);
void problems_free(Problems *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problems, problems_free)

void problem(Problems *problems, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Adds the message of `*error`, and clears it. */
void problem_from(Problems *problems, Place place, GError **error);
unsigned problems_count(const Problems *problems);
/* A `file:line:column: message` line for each, in the file's order. */
char *problems_text(Problems *problems);
