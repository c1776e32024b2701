/* What the three kinds of workspace share. */
#pragma once

#include "workspace/mirror.h"
#include "workspace/round_files.h"
#include "workspace/workspace.h"

typedef struct {
    /* Sets `top` and `watcher`, and whatever else the mode uses. */
    bool (*open)(Workspace *workspace, GError **error);
    /* Each takes a list of Plant. */
    bool (*plant)(Workspace *workspace, const GPtrArray *plants, GError **error);
    bool (*take_out)(Workspace *workspace, const GPtrArray *plants, GError **error);
    /* Undoes what has been written, of which `written` is the watcher's list. Optional. */
    bool (*undo)(Workspace *workspace, const GPtrArray *written, GError **error);
    /* Optional. */
    void (*close)(Workspace *workspace);
} Mode;

extern const Mode overlay_mode;
extern const Mode copy_mode;
extern const Mode in_place_mode;

struct Workspace {
    const Mode *mode;
    WorkspaceOptions options;
    char *folder;
    /* The repository's root in the checkout, and as it is in here. */
    Fd checkout;
    Fd top;
    const GPtrArray *planted;
    Moves *moves;
    /* Of Mirror: the repository, and then its git folder if that lies outside. */
    GPtrArray *mirrors;

    /* Both of the tree as it is in here. */
    Watcher *watcher;
    RoundFiles *files;
    /* How many of the checkout's changes have been looked at. */
    unsigned changes_met;

    /* overlay */
    Namespaces namespaces;
    Fd namespace_root;
    /* in-place: the digest of each mutant that has been planted */
    GHashTable *planted_digests;
};

/* The folders that a private workspace mirrors. */
GPtrArray *workspace_trees(const Workspace *workspace);
/* Adds a mirror of one of them, and takes over `view`. */
Mirror *workspace_add_mirror(Workspace *workspace, const char *origin, int view);
/* A Mode's `plant` and `take_out`, for files that nobody else sees. */
bool workspace_plant_private(Workspace *workspace, const GPtrArray *plants, GError **error);
bool workspace_take_out_private(Workspace *workspace, const GPtrArray *plants, GError **error);

/* Removes what a language's tools have cached of a file in here. */
void workspace_forget_cache(const Workspace *workspace, const char *path);
