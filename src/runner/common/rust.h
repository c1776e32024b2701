/* What cargo's and nextest's adapters share. A unit is `lib`, `bins`, or a test target's source. */
#pragma once

#include "runner/harness.h"

bool rust_survey(Suite *suite, GError **error);
void rust_suggest_units(const Suite *suite, const char *path, GPtrArray *units);
bool rust_configure(Harness *harness);
/* Adds the options that choose a unit's target, the features, and the spec's `args`. */
void rust_add_target(const Harness *harness, const char *unit, GPtrArray *argv);
