/* Which tests are likeliest to kill. Hints order the work, and decide nothing. */
#pragma once

#include "round/trial.h"
#include "verdict/baseline.h"

typedef struct Hints Hints;

/* Takes the killing tests out of a list of Entry, which may be NULL. */
Hints *hints_new(GPtrArray *earlier);
void hints_free(Hints *hints);
void hints_learn(Hints *hints, const Mutant *mutant, const Test *killer);
/* The units of the baseline that there is some reason to suspect, the likeliest first. */
Selection *hints_order(const Hints *hints, const Mutant *mutant, const Baseline *baseline);
/* The units that held a killer in the earlier round. */
void hints_add_earlier(const Hints *hints, Selection *units);
