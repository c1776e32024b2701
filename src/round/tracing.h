/* Finds out which tests execute each mutant, by running clean code with probes in it. */
#pragma once

#include "round/attempt.h"

/* Places the probes, or takes over what an earlier attempt has learnt. False if the attempt is
 * over. */
bool tracing_await_placed(Worker *worker);
/* Traces the likeliest units, or if they are most of the suite, asks for all. */
void tracing_await_likeliest(Worker *worker);
/* Traces every test, if that is wanted and no other worker does it. */
void tracing_await_whole(Worker *worker);
/* Holds what has been traced, and the early kills, to what is known by now. */
void tracing_review(Attempt *attempt);
/* After the baseline: traces every test, unless every mutant is killed and that would take long. */
void tracing_complete(Attempt *attempt);
