/* What the files of this folder share while a gate is planned. */
#pragma once

#include "gate/gate.h"
#include "generate/generate.h"

typedef struct {
    const GateOptions *options;
    Repo *repo;
    Record *record;
    Sources *sources;
    Config *config;
    Problems *problems;
} Gate;

/* lines.c: finds the lines that the options ask for, and records them and what is left out. */
bool gate_fill_scope(const Gate *gate, Scope *scope, GError **error);
/* packages.c: takes the mutants out of `generated`, and makes a Plan for each package. */
GPtrArray *gate_make_plans(const Gate *gate, Generated *generated);

/* committed.c: refuses uncommitted code and tests in the packages that are to be judged. */
bool gate_check_committed(const Gate *gate, const GPtrArray *plans, GError **error);
