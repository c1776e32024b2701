/* Finds the tests that go with some mutants, for a spec that is yet to be written. */
#pragma once

#include "runner/runner.h"

typedef struct {
    /* The run keys of that spec, which name a runner. */
    const Spec *keys;
    Sources *sources;
    const GPtrArray *mutants;
    /* Is told of a test file that is left out, and why a guess has to do. */
    void (*tell)(const char *format, ...) G_GNUC_PRINTF(1, 2);
} Discovery;

/* Adds them to `tests`, as the spec lists them. It may build and run tests, in a workspace. */
bool discover_tests(const Discovery *discovery, GPtrArray *tests, GError **error);
