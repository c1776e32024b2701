/* One mutant: makes the runs that verdict/ asks for, and writes down what it decides. */
#pragma once

#include "round/run.h"

/* How a mutant is to be judged. All but the subject may be left out. */
typedef struct {
    Subject subject;
    /* Of Trial: others that are planted with it, in every run. */
    const GPtrArray *companions;
    /* The tests to run first, and where it lies among their probes. */
    const Selection *first;
    const Site *site;
    /* The units that can notice it, if not all. */
    const Selection *all;
    /* See Rules. */
    bool only_loads;
    bool is_early;
    bool is_cold;
} Brief;

typedef struct {
    Decision decision;
    /* Of Reading. The decision points into them. */
    GPtrArray *readings;
} Judgement;

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)

/* Fills in the trial's entry. False if the attempt is over. */
bool judge_await(Worker *worker, const Trial *trial, const Brief *brief, Judgement *judgement);
/* The limits of a mutant's run. */
Limits judge_limits(const Worker *worker, const Selection *selection, bool shortcut);
