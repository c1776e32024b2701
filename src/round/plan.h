/* All that is known and checked before anything runs. */
#pragma once

#include "repo/repo.h"
#include "runner/runner.h"

typedef struct {
    Spec *spec;
    Sources *sources;
    Suite *suite;
    /* The name of the file that the spec's places are in. */
    char *name;
    /* For a gate: where its config is, or would go. */
    char *config_folder;
    /* Borrowed. NULL if the round's files need not be as they are in HEAD. */
    Repo *repo;
} Plan;

/* Takes over the spec and the sources. `search_folder` is as for `suite_new`. */
Plan *plan_new(Spec *spec, Sources *sources, const char *name, const char *search_folder,
               Problems *problems);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Whether a file is as it is in HEAD. The error gives the ways on. */
bool plan_is_committed(Repo *repo, const Source *source, GError **error);
/* Holds each of the round's files to its content in HEAD, now and when more are added. */
void plan_hold_to(Plan *plan, Repo *repo, Problems *problems);
/* Adds a round file that only the runner could name. */
bool plan_add_file(Plan *plan, const char *path, GError **error);
