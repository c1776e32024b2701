/* meson's testlog.json. Each TAP case that a test prints is a test of its own. */
#pragma once

#include "runner/results.h"

/* How one of meson's tests ended. */
typedef struct {
    TestStatus status;
    GBytes *output;
    const char *errors;
    double seconds;
} Outcome;

void testlog_add(Results *results, const char *unit, const Outcome *outcome);
/* Adds the tests that are named in `units`. */
bool testlog_parse(GBytes *lines, const GPtrArray *units, Results *results, GError **error);
