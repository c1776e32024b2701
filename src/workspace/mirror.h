/* Makes a private view of a folder equal to its origin. That is how a copy is first made, and how
 * a run's writes are undone. No link in the view is followed, since a test may have made it. */
#pragma once

#include "base/files.h"
#include "workspace/moves.h"
#include "workspace/watcher.h"

typedef struct {
    char *origin_path;
    Fd origin;
    Fd view;
    /* What changed in the view before this time is known to be right. */
    struct timespec mark;

    /* Paths that are neither copied nor undone. */
    GPtrArray *ignored;
    /* What is copied at first, and then left alone: names at any depth, and paths. Borrowed. */
    const char *const *kept_names;
    GHashTable *kept_paths;
    bool filled;

    /* Borrowed, and only for a copy: where paths must lead now, and who watches its folders. */
    const Moves *moves;
    Watcher *watcher;
} Mirror;

/* Takes over `view`. */
Mirror *mirror_new(const char *origin, int view);
void mirror_free(Mirror *mirror);

/* Mends one path. Without `deep`, entries that a folder has on both sides are left as they are. */
bool mirror_mend(Mirror *mirror, const char *path, bool deep, GError **error);
bool mirror_leaves_alone(const Mirror *mirror, const char *path);
bool mirror_is_stale(const Mirror *mirror, const struct stat *status);
/* Takes the view as it is now to be right. */
void mirror_mark(Mirror *mirror);
