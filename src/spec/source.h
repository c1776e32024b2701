/* The round's files, read once. Every mutant is built from these bytes, and every restore writes
 * them back. */
#pragma once

#include "base/digest.h"

typedef struct {
    size_t start;
    size_t end;
} Span;

/* From the left, and the widest first. */
int span_compare(Span left, Span right);
/* How many of these ascending size_t are less than `offset`. */
unsigned offsets_before(const GArray *offsets, size_t offset);

typedef struct {
    /* From the repository's root. */
    char *path;
    GBytes *bytes;
    /* The same bytes, followed by a NUL. */
    const char *text;
    size_t size;
    unsigned mode;
    /* Every line ends in CRLF. */
    bool crlf;
    /* The offset of each line, as size_t. */
    GArray *lines;
    /* The offset of each byte that starts no UTF-16 unit, and of each that starts two. */
    GArray *followers;
    GArray *pairs;
    Digest digest;
} Source;

/* `bytes` must be followed by a NUL. */
Source *source_new(const char *path, GBytes *bytes, unsigned mode);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
/* The number, from 1, of the line that holds this offset. */
unsigned source_line(const Source *source, size_t offset);
/* From 1, in UTF-16 units. The end of a file that ends in a newline is the start of a line. */
unsigned source_column(const Source *source, size_t offset);
/* Where a line starts; the file's size if it has no such line. */
size_t source_line_offset(const Source *source, unsigned line);
/* Whether a line holds this text, its ending apart. */
bool source_line_reads(const Source *source, unsigned line, const char *expected);

typedef struct {
    /* Absolute, with no links in it. */
    char *root;
    /* Of Source, in the order read. */
    GPtrArray *list;
    GHashTable *by_path;
} Sources;

Sources *sources_new(const char *root);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)
/* Reads a file unless it has been read. Refuses all but a regular file, reached by no link. */
const Source *sources_add(Sources *sources, const char *path, GError **error);
/* Adds a file that was read elsewhere, and returns this collection's own Source for it. */
const Source *sources_share(Sources *sources, const Source *source);
