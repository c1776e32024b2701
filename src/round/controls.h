/* The controls, which run before the mutants and after. */
#pragma once

#include "round/attempt.h"

/* Runs this worker's share. Each worker has one, so that controls meet the same load and the same
 * shortcut as mutants do. */
void controls_await_share(Worker *worker);
/* Whether the others' shares hold every control, without that of the first worker. */
bool controls_spare_first_worker(const Attempt *attempt);
/* Whether one of them changes code, which any test might execute. */
bool controls_need_whole_trace(const Round *round);
void controls_run_again(Attempt *attempt);
