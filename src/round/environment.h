/* What a round's verdicts depend on, beside its tree. */
#pragma once

#include "round/attempt.h"

/* Equal only between rounds with the same baseline, tools and variables. */
Digest environment_digest(const Round *round);
