/* Guesses from names and imports which test files go with a source file, before anything has run.
 */
#pragma once

#include "runner/runner.h"

/* The files of a suite that define tests. Where its runner is to find them, this is a guess. */
GPtrArray *likely_test_files(const Suite *suite);
/* Adds those of `files` that are named after a source file. */
void likely_add_namesakes(const GPtrArray *files, const char *path, Selection *likely);
/* Adds those that import one of these source files, or their whole package. */
void likely_add_importers(const Suite *suite, const GPtrArray *files, const GPtrArray *paths,
                          Selection *likely);
