/* Where one worker plants mutants and runs tests. */
#pragma once

#include "process/child.h"
#include "spec/edit.h"
#include "workspace/checkout.h"
#include "workspace/moves.h"

typedef enum {
    ISOLATION_AUTO,
    ISOLATION_OVERLAY,
    ISOLATION_COPY,
    ISOLATION_IN_PLACE,
} Isolation;

/* By Isolation, and ending with NULL. */
extern const char *const isolation_names[];

/* Whatever it points to outlives the workspace. */
typedef struct {
    /* The round's files, and the repository's root. */
    const Sources *sources;
    /* The names of folders, at any depth, that stay as runs leave them. May be NULL. */
    const char *const *cache_names;
    /* Absolute folders that builds write to, inside the repository or not. */
    const GPtrArray *build_folders;
    /* Another path by which the project's files and settings know the repository, or NULL. */
    const char *alias;
    /* NULL in place, and where nothing is to be judged. */
    Checkout *checkout;
} WorkspaceOptions;

typedef struct Workspace Workspace;

/* `folder` is a new one that the workspace may fill. `isolation` is not ISOLATION_AUTO. */
Workspace *workspace_open(Isolation isolation, const WorkspaceOptions *options, const char *folder,
                          GError **error);
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* Borrows a list of Plant until the restore. */
bool workspace_plant(Workspace *workspace, const GPtrArray *plants, GError **error);
/* That list, or NULL. */
const GPtrArray *workspace_planted(const Workspace *workspace);
/* After every run: checks the round's files, takes the mutant out, undoes what the run wrote, and
 * checks again. After a failure, no verdict of the round stands. */
bool workspace_restore(Workspace *workspace, GError **error);
/* After the last run: the same checks, on every file. */
bool workspace_check_all(Workspace *workspace, GError **error);
/* Lets what has been written so far stay, as a build's output should. */
void workspace_keep_writes(Workspace *workspace);

/* Text with each path into the checkout turned into the path that a command in here uses. */
char *workspace_translate(const Workspace *workspace, const char *text);
/* The moves that this applies. */
const Moves *workspace_moves(const Workspace *workspace);
/* The private folder to use in place of one of the build folders. */
char *workspace_build_folder(const Workspace *workspace, const char *folder);
/* The path by which mutate itself reaches what a command in here calls `path`. */
char *workspace_reach(const Workspace *workspace, const char *path);
/* NULL if commands need none. */
const Namespaces *workspace_namespaces(const Workspace *workspace);

/* Copies a repository for good, below `folder`, and returns the copy's root. */
char *workspace_clone(const char *root, const char *folder, GError **error);
