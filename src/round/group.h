/* Survivors of their first tests that are planted together, to share a run of the others. */
#pragma once

#include "round/judge.h"
#include "verdict/choice.h"

typedef struct {
    const Trial *trial;
    const Site *site;
    /* Whether any test executes it. Others would only disturb one that none does. */
    bool is_executed;
    /* Its next run is to be cold, and to leave out no earlier test. */
    bool is_careful;
    /* The size of the largest group that it may join. */
    unsigned most;
} Candidate;

/* Each list here is of Candidate, and owns none. */

/* Takes from `waiting` its first, and as many others as can be planted with that. */
GPtrArray *group_take(GPtrArray *waiting);
/* Runs the group on these tests. False if the attempt is over. */
bool group_await_run(Worker *worker, const GPtrArray *group, const Selection *selection,
                     Judgement *judgement);
/* Leaves in the group only those whose sites are executed as on clean code, when the others are
 * planted and earlier tests left out. The rest go back to `waiting`. */
void group_await_unmasked(Worker *worker, GPtrArray *group, GPtrArray *waiting);
