/* A gate made ready to run: its mutants, in a plan for each package. */
#pragma once

#include "cli/options.h"
#include "cli/project.h"
#include "generate/generate.h"

typedef struct {
    /* From the project's root. */
    const char *path;
    /* At most one of these. With none, every line is in scope. */
    const char *base;
    const char *diff_path;
    /* Of "path:first-last". */
    const GPtrArray *lines;
    bool allow_dirty;
} GateOrder;

/* A list of Plan, with `record` told what is gated. NULL, after saying why, if it is refused. */
GPtrArray *gate_prepare(const Project *project, const GateOrder *order, Record *record);
