/* A temporary folder that is locked while its owner lives, so that whoever comes next can tell
 * which ones were abandoned and clear them. */
#pragma once

#include "base/base.h"

typedef struct {
    char *path;
    Fd lock;
} Scratch;

/* Clears those that rounds for the repository at `root` could have made. */
void scratch_clear_abandoned(const char *root);
/* Makes one outside `root`, after clearing abandoned ones. From then on, signals are caught, so
 * that it can be removed. */
Scratch *scratch_new(const char *root, GError **error);
/* Removes the folder. */
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
