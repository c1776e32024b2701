/* Writes YAML that people will keep, and that reads back as the same bytes. */
#pragma once

#include "spec/spec.h"

/* Text as a quoted scalar on one line. */
char *writer_quote(const char *text, size_t size);
/* A name or a sentence as a scalar, quoted only if it has to be. */
char *writer_scalar(const char *text);
/* `key: code` at this indentation, as a block if the code has several lines. */
void writer_code(GString *out, unsigned indent, const char *key, const Source *source,
                 const char *code, size_t size);
/* An entry of `mutants`, with the shortest anchor that is unique. A comment if it has none. */
void writer_mutant(GString *out, const Mutant *mutant);
/* A whole spec. `tests` is a list of names. */
void writer_spec(GString *out, const char *about, const RunKeys *run, const GPtrArray *tests,
                 const GPtrArray *mutants);
