/* Proves that the tests reach each mutant that they passed with, or takes its verdict away. */
#pragma once

#include "round/attempt.h"

void reach_prove(Attempt *attempt);
