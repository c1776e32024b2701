/* The gate's second control: with no test selected, no mutant may read as killed. */
#pragma once

#include "round/attempt.h"

void blind_control_run(Attempt *attempt);
