/* Which tests are likeliest to kill. Hints order the work, and decide nothing. */
#pragma once

#include "round/trial.h"
#include "verdict/baseline.h"

typedef struct Hints Hints;

/* Takes the killing tests out of an earlier record, which may be NULL. */
Hints *hints_new(Record *earlier);
void hints_free(Hints *hints);
void hints_learn(Hints *hints, const Mutant *mutant, const Test *killer);
/* Every unit of the baseline, the likeliest first. */
Selection *hints_order(const Hints *hints, const Mutant *mutant, const Baseline *baseline);
