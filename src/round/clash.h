/* Finds out whether tests that failed by chance did so because workers disturb each other. */
#pragma once

#include "round/attempt.h"

/* Looks into each new incident, and ends the attempt if that is its cause. */
void clash_examine(Attempt *attempt);
