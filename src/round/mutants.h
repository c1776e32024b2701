/* The phase in which the mutants are judged. */
#pragma once

#include "round/judge.h"
#include "round/schedule.h"

/* Judges one that has no verdict. `brief` need not have a subject. */
void mutant_await_judged(Worker *worker, const Trial *trial, Brief brief);
/* Judges those of the queue that have no verdict, until it is empty or a doubt needs examining. */
void mutants_await_judged(Worker *worker, Queue *queue);
/* Goes on until every mutant has a verdict that no doubt has taken away. */
void mutants_judge_rest(Attempt *attempt);
/* Examines new doubts, and returns whether they have taken a verdict away. */
bool mutants_reconsider(Attempt *attempt);
