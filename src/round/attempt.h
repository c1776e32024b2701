/* The state of a round. It is tried again from its controls, as a new attempt, if the shortcut or
 * parallel work proves unsound. */
#pragma once

#include "round/doubts.h"
#include "round/hints.h"
#include "round/pool.h"
#include "verdict/control.h"
#include "verdict/pace.h"

/* What outlasts an attempt. */
typedef struct {
    Plan *plan;
    const Context *context;
    Settings settings;
    /* Of Trial. */
    GPtrArray *controls;
    GPtrArray *mutants;
    Pool *pool;
    Hints *hints;
    /* From a cold run. The latch opens when there is one. */
    Baseline *baseline;
    Latch has_baseline;
    Digest environment;
    Pace cold_pace;
    double shortcut_ceiling;
    /* Set when the round is void. */
    Cancel cancel;
} Round;

typedef struct {
    unsigned judged;
    unsigned resumed;
    /* A mutant has used up its retries, and no test has begun since. */
    bool refusing;
} Progress;

typedef struct {
    Round *round;
    Method method;
    /* Of Worker: those that take part. */
    GPtrArray *workers;
    /* The shortcut's run of clean code, by which workers judge while the baseline runs. Its
     * verdicts stand only once the two prove equal. */
    Baseline *provisional;
    Pace shortcut_pace;
    /* Each run shares it. A worker that needs the machine to itself has it alone. */
    Lock machine;
    Progress progress;
    Doubts *doubts;
    /* Any outcome but the first ends the attempt, and sets `cancel`. */
    Outcome outcome;
    char *why;
    Cancel cancel;
} Attempt;

typedef struct {
    Attempt *attempt;
    unsigned number;
    Harness *harness;
} Worker;

/* Forgets the verdicts of any earlier attempt. */
Attempt *attempt_new(Round *round, Method method);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

bool attempt_is_over(const Attempt *attempt);
/* Only the first call counts, unless a later one voids the round. */
void attempt_end(Attempt *attempt, Outcome outcome, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Voids the round, and shows the last lines of a runner's output beside the cause. */
void attempt_void_with_output(Attempt *attempt, const char *cause, const char *output);
/* The baseline that mutants are judged by for now, or NULL. */
const Baseline *attempt_baseline(const Attempt *attempt);
/* Tells the user what is going on. */
void attempt_tell(const Attempt *attempt, const char *activity);
