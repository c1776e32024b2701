/* What a file's path says of its purpose. Paths start at `root`. */
#pragma once

#include "base/base.h"

/* It is in a programming language. */
bool path_is_code(const char *path);
bool path_is_test(const char *path);
bool path_defines_tests(const char *root, const char *path);
/* The nearest folder above a file that is a package, or else "". */
char *path_package(const char *root, const char *path);
/* The folders above `gated` count only as far up as the file's package. */
bool path_is_production(const char *root, const char *gated, const char *path);
