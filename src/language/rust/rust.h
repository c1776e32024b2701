/* What the files of this folder share. */
#pragma once

#include "language/match.h"

/* The `#[cfg(...)]` on the `mod` line that brings a file in, or on one above that; else NULL. */
char *rust_module_condition(const char *root, const char *path);
bool rust_is_test_module(const char *root, const char *path);
/* Drops the whole body of each function that has no branch and that runs a `Command`, itself or
 * through other functions of the file. */
void rust_drop_command_wrappers(const Source *source, GPtrArray *matches);
