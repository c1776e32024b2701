/* A mutant that does not parse fails any test, and so earns no kill. */
#pragma once

#include "round/attempt.h"

void syntax_check(Attempt *attempt);
