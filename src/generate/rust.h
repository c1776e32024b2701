/* What Rust's mutants need beyond single matches of a rule. */
#pragma once

#include "generate/scan.h"

/* The `#[cfg(...)]` on the `mod` line that brings a file in, or on one above that; else NULL. */
char *rust_module_condition(const char *root, const char *path);
bool rust_is_test_module(const char *root, const char *path);
/* The bodies, as Span, of the functions that have no branch and that run a `Command`, themselves
 * or through other functions of the file. `matches` holds Match. */
GArray *rust_command_wrappers(const Source *source, const GPtrArray *matches);
