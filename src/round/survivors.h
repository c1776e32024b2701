/* A mutant that has passed the tests which execute it must also pass those that may see its state.
 */
#pragma once

#include "round/attempt.h"

/* Returns whether it has left a mutant with no verdict. */
bool survivors_settle(Attempt *attempt);
