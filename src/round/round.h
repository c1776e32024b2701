/* A round: the baseline, the controls, the mutants, and the controls again. */
#pragma once

#include "record/store.h"
#include "round/plan.h"
#include "workspace/workspace.h"

typedef struct {
    /* As the flags give them. Where one is 0, the spec or the machine decides. */
    unsigned jobs;
    double timeout;
    guint64 memory;

    Isolation isolation;
    bool cold;
    bool resume;
    unsigned retries;
    double retry_wait;
    /* See Blueprint. */
    const char *alias;
    /* Told what the round is doing, and how many of its mutants have been judged. */
    void (*observe)(const char *activity, unsigned judged, unsigned total);
} Settings;

/* What one round is to do. A record may gather several. */
typedef struct {
    Plan *plan;
    /* Of Trial, controls included. */
    GPtrArray *trials;
} Assignment;

/* A mutant, and its entry in the record. */
typedef struct {
    const Mutant *mutant;
    Entry *entry;
} Trial;

typedef struct {
    Record *record;
    Store *store;
    /* NULL if there is none. With it, the tracked files that differed from HEAD at the start. */
    Repo *repo;
    GHashTable *edits;
} Ledger;

/* Adds an entry for the mutant to the record, with no verdict. */
Trial *trial_new(const Mutant *mutant, Record *record);
/* Adds the hashes of the plan's files that the record lacks. */
void round_list_files(const Plan *plan, Record *record);

/* Fills in the trials' entries. If the round is void, it sets the record's `problem`. After a
 * signal it returns early, with every workspace restored. */
void round_run(const Assignment *assignment, const Settings *settings, const Ledger *ledger);
