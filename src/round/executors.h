/* Writes into the record which tests execute each mutant, or why that is not known. */
#pragma once

#include "round/attempt.h"

void executors_write(const Attempt *attempt);
