/* Writes into the record which tests execute each mutant. */
#pragma once

#include "round/attempt.h"

void executors_write(const Attempt *attempt);
