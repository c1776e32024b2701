/* What the files of this folder share while a round runs. */
#pragma once

#include "round/round.h"
#include "runner/site.h"
#include "verdict/verdict.h"
#include "workspace/scratch.h"

typedef struct Round Round;
typedef struct Hints Hints;

typedef struct {
    Round *round;
    unsigned number;
    Workspace *workspace;
    Site *site;
    bool prepared;
    /* The others had taken every mutant before it was ready, so it sits out this play. */
    bool excused;
} Worker;

/* The least and the most that clean code has taken to run every test. Zero until it has. */
typedef struct {
    double least_seconds;
    double most_seconds;
    double least_cpu_seconds;
    double most_cpu_seconds;
} Pace;

struct Round {
    Plan *plan;
    const Ledger *ledger;
    Settings settings;
    /* Of Trial. */
    GPtrArray *controls;
    GPtrArray *mutants;
    Scratch *scratch;
    GPtrArray *workers;
    Hints *hints;

    /* From a plain run, and a digest of its set. */
    Baseline *baseline;
    Digest baseline_digest;
    /* A shortcut's run of clean code, by which workers judge while the plain run goes on. Its
     * verdicts stand only once the two prove equal. */
    Baseline *stand_in;
    bool stand_in_begun;
    Pace cold_pace;
    Pace quick_pace;

    /* A round is played again from its controls when shortcuts or parallel work prove unsound. */
    unsigned jobs;
    bool quick;
    bool play_again;
    char *why_cold;
    bool clashed;
    /* The round is void. */
    bool halted;
    /* Either of the two: runs in hand are stopped. */
    bool cancelled;

    /* What workers take their next task from, and how far they have got. */
    GPtrArray *queue;
    unsigned taken;
    unsigned judged;
    unsigned workers_controlled;
    unsigned resumed;
    /* A mutant has used up its retries, and no test has begun since. */
    bool refusing;
    unsigned runs_in_hand;
    const Worker *alone;
};

bool round_is_over(const Round *round);
/* Voids the round. `output` may be NULL. */
void round_halt(Round *round, const char *output, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Both have the round played again: without shortcuts, or with one worker. */
void round_go_cold(Round *round, const char *why);
void round_go_alone(Round *round);
/* The baseline that mutants are judged by for now, or NULL. */
const Baseline *round_standard(const Round *round);
/* Has the workers run `task`, which takes items from the queue until there is none. */
void round_share_out(Round *round, const char *activity, GPtrArray *queue,
                     void (*task)(void *worker));
void *round_take(Round *round);
/* Once the baseline is known: carries over an interrupted round's verdicts, and notes new ones. */
void round_take_up_progress(Round *round);

/* crew.c: the workers. */

bool crew_hire(Round *round, GError **error);
/* Runs `task` on each active worker at once, and returns when all are done. */
void crew_run(Round *round, void (*task)(void *worker));
/* Stops the runners that stay alive. */
void crew_cool(Round *round);
void crew_dismiss(Round *round);

/* worker.c: one run. */

typedef struct {
    /* NULL for clean code. */
    const Mutant *mutant;
    Order order;
    bool alone;
    /* The log's name, and a heading for this run in it. */
    const char *log;
    const char *heading;
} Run;

/* Configures and builds, once. */
bool worker_prepare(Worker *worker);
/* Gets the shortcuts ready, or has the round go cold. */
bool worker_warm(Worker *worker);
/* Plants, runs, restores and checks. NULL if the round is over. */
Results *worker_run(Worker *worker, const Run *run);
/* Lets other workers run again, after runs that were `alone`. */
void worker_rejoin(Worker *worker);
/* Text without the paths of this machine or the values of its environment. */
char *worker_scrub(const Worker *worker, const char *text);

/* opening.c: the baseline. */

void pace_note(Pace *pace, Ending ending);
/* What to run when no baseline says what there is. */
Selection *opening_selection(const Round *round);
/* Returns once there is a standard to judge by, or false if this worker has nothing to do. */
bool opening_establish(Worker *worker);

/* judge.c: one mutant. */

typedef struct {
    Decision decision;
    /* Of Reading. */
    GPtrArray *readings;
    /* Its first run went through the shortcuts and showed the baseline, test for test. */
    bool faithful;
} Judgement;

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)
/* Runs what the verdict asks for, and fills in `entry`. False if the round is over. */
bool judge(Worker *worker, const Mutant *mutant, Entry *entry, Judgement *judgement);
/* Runs a mutant with no test selected, and voids the round if that reads as a kill. */
void judge_blind(Worker *worker, const Trial *trial);

/* reach.c: canaries. */

/* Proves that the tests reach each mutant that they passed with, or takes its verdict away. */
void reach_prove(Round *round);

/* hints.c: which tests are likeliest to kill. Hints order the work, and decide nothing. */

/* Takes the killing tests out of an earlier record, which may be NULL. */
Hints *hints_new(Record *earlier);
void hints_free(Hints *hints);
void hints_learn(Hints *hints, const Mutant *mutant, const Test *killer);
/* Every unit of the baseline, the likeliest first. */
Selection *hints_order(const Hints *hints, const Mutant *mutant, const Baseline *baseline);

/* entry.c */

TestName *test_name_of(const Test *test);
