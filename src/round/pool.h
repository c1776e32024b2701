/* A workspace and a harness for each job. They outlast attempts, since they are slow to make. */
#pragma once

#include "round/plan.h"
#include "round/settings.h"
#include "runner/harness.h"
#include "workspace/scratch.h"

typedef struct {
    Scratch *scratch;
    GPtrArray *workspaces;
    GPtrArray *harnesses;
    /* NULL in place. */
    Checkout *checkout;
} Pool;

/* Fills in what `settings` leave open, and adds to `notes` what the user should know of that. */
Pool *pool_open(const Plan *plan, unsigned mutants, Settings *settings, const Cancel *cancel,
                GPtrArray *notes, GError **error);
/* After the last run: whether every run saw the same tree. */
bool pool_check(const Pool *pool, GError **error);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)
