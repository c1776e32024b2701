/* Finds the tests that go with one source file, for a spec that is yet to be written. */
#pragma once

#include "runner/runner.h"

/* Adds them to `tests`, as a spec with these run keys lists them.
 * It may configure and build, in a folder of its own.
 */
bool discover_tests(const Spec *spec, const char *root, const char *path, GPtrArray *tests,
                    GError **error);
