/* A gate made ready to run: the mutants on its lines, in a plan for each package. */
#pragma once

#include "round/round.h"

typedef struct {
    /* From the project's root. */
    const char *path;
    /* At most one of these. With none, every line is in scope. */
    const char *base;
    const char *diff_path;
    /* Of "path:first-last". */
    const GPtrArray *lines;
    bool allow_dirty;
} GateOptions;

/* A list of Plan, with `record` told what is gated. `repo` may be NULL. If the gate is refused it
 * returns NULL, with either `error` set or some `problems` in the config. */
GPtrArray *gate_plan(const char *root, Repo *repo, const GateOptions *options, Record *record,
                     Problems **problems, GError **error);
/* After the round: gives each survivor of these Assignments the lines that would exempt it. */
void gate_draft_exemptions(const GPtrArray *assignments);
