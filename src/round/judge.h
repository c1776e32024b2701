/* One mutant: makes the runs that verdict/ asks for, and writes down what it decides. */
#pragma once

#include "round/run.h"

typedef struct {
    Decision decision;
    /* Of Reading. The decision points into them. */
    GPtrArray *readings;
} Judgement;

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)

/* Fills in the trial's entry. False if the attempt is over. */
bool judge_await(Worker *worker, const Trial *trial, Subject subject, Judgement *judgement);
/* The limits of a mutant's run. */
Limits judge_limits(const Worker *worker, const Selection *selection, bool shortcut);
