/* The state of a round. It is tried again from its controls, as a new attempt, if the shortcut or
 * parallel work proves unsound. */
#pragma once

#include "round/doubts.h"
#include "round/hints.h"
#include "round/pool.h"
#include "verdict/control.h"
#include "verdict/coverage.h"
#include "verdict/pace.h"

/* What has been learnt of who executes what. */
typedef struct {
    /* NULL until they are placed. */
    Probes *probes;
    /* Of Coverage: every one so far, since runs and verdicts point into them. */
    GPtrArray *coverages;
    /* Of a cold run of every test, which serves later attempts too. May be NULL. */
    const Coverage *lasting;
    /* How many units the attempt that stands has traced. */
    unsigned units;
} Traces;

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
    Traces traces;
    /* The Mutants that are known to parse. */
    GHashTable *parsed;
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

/* Who executes what, as one attempt knows it. Its verdicts stand only once the traced run proves
 * equal to the baseline. */
typedef struct {
    /* Of the likeliest units, and of all. Each is NULL until it is known. */
    const Coverage *partial;
    const Coverage *whole;
    /* The second is needed; a worker has taken that on. */
    bool wants_whole;
    bool whole_begun;
    /* As sets of Trial: kills by a partial coverage, and survivors of only the first tests. */
    GHashTable *early;
    GHashTable *unfinished;
    /* The Sources whose mutants all tests must judge after all. */
    GHashTable *unknown;
} Tracing;

typedef struct {
    Round *round;
    Method method;
    /* Of Worker: those that take part. */
    GPtrArray *workers;
    Tracing tracing;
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
    /* The labels, interned, of the tests that have given evidence here. */
    GHashTable *witnesses;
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
/* The best that is known of who executes what, or NULL. */
const Coverage *attempt_coverage(const Attempt *attempt);
/* Where a mutant lies in that. NULL if all tests must judge it. */
const Site *attempt_site(const Attempt *attempt, const Mutant *mutant);
/* Whether a verdict has yet to be borne out. */
bool attempt_holds_open(const Attempt *attempt, const Trial *trial);
/* Takes a mutant's verdict away, so that it is judged again. */
void attempt_withdraw(Attempt *attempt, const Trial *trial);
/* Tells the user what is going on. */
void attempt_tell(const Attempt *attempt, const char *activity);
