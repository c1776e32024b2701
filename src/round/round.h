/* A round: the baseline, the controls, the mutants, and the controls again. Its files read from
 * the top down, and each calls only those below it:
 *
 *   round.c                                  the attempts, and the order of their phases
 *   opening.c, survivors.c, mutants.c,
 *   tracing.c, syntax.c, reach.c, blind.c,
 *   controls.c, clash.c                      the phases
 *   schedule.c                               handing out work
 *   group.c, judge.c                         several mutants at once; one mutant
 *   run.c                                    one run
 *   attempt.c, doubts.c, pool.c              the state, and the workspaces
 */
#pragma once

#include "round/settings.h"
#include "round/trial.h"

/* What one round is to do. A record may gather several. */
typedef struct {
    Plan *plan;
    /* Of Trial, controls included. */
    GPtrArray *trials;
} Assignment;

/* Fills in the trials' entries. If the round is void, it sets the record's `problem`. After a
 * signal it returns early, with every workspace restored. */
void round_run(const Assignment *assignment, const Settings *settings, const Context *context);
