/* What cargo's and nextest's adapters share. A unit is `lib`, `bins`, or a test target's source. */
#pragma once

#include "runner/site.h"

bool rust_survey(Suite *suite, GError **error);
bool rust_configure(Site *site);
/* Adds the options that choose a unit's target, the features, and the spec's `args`. */
void rust_add_target(const Site *site, const char *unit, GPtrArray *argv);
