/* The folder that a command works in, and what git says of it. */
#pragma once

#include "gate/gate.h"

typedef struct {
    /* Absolute, with no links in it. */
    char *root;
    /* NULL until it is opened, or if it cannot be. */
    Repo *repo;
    /* Held from `project_lock` on. */
    Fd lock;
} Project;

/* The repository that holds `path`, or else the working folder; or else that folder itself. */
Project *project_around(const char *path);
Project *project_at(const char *root);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

bool project_open_repo(Project *project, GError **error);
/* Takes the lock, and undoes what a killed round in place has left. */
bool project_lock(Project *project, bool alone, GError **error);
/* A path that the user gave, from the root. NULL if it lies outside. */
char *project_path(const Project *project, const char *given, GError **error);

/* NULL if the file cannot be read. With no repository, this may move the root to where the
 * spec's paths start. */
Spec *project_read_spec(Project *project, const char *spec_path, Problems *problems);
/* Takes over the spec, and checks all that can be checked without git. */
Plan *project_plan(const Project *project, Spec *spec, const char *spec_path, Problems *problems);
/* A list of Plan, with `record` told what is gated. NULL, after saying why, if it is refused. */
GPtrArray *project_plan_gate(const Project *project, const GateOptions *options, Record *record);
/* Prints the problems, if there are any, and returns whether there were. */
bool refuse(Problems *problems);
