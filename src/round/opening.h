/* The first phase: the baseline, the controls and the first mutants. They overlap, since the other
 * workers need not wait while the first runs the baseline. */
#pragma once

#include "round/attempt.h"

void opening_run(Attempt *attempt);
