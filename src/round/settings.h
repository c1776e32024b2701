/* What a round is given, beside its plan. */
#pragma once

#include "record/store.h"
#include "repo/repo.h"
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
    /* See WorkspaceOptions. */
    const char *alias;
    /* Told what the round is doing, and how many of its mutants have been judged. */
    void (*observe)(const char *activity, unsigned judged, unsigned total);
} Settings;

/* What the rounds of one record share. */
typedef struct {
    Record *record;
    Store *store;
    /* NULL if there is none. With it, the tracked files that differed from HEAD at the start. */
    Repo *repo;
    GHashTable *edits;
} Context;
