/* What must differ in a copy, so that tools started there stay there. */
#pragma once

#include "workspace/moves.h"

/* The new text of a file in which a tool has written down the checkout's path: an editable
 * install, a launcher, a configured build, a worktree's link. NULL for any other file. */
char *redirect_file(const Moves *moves, int folder, const char *root, const char *path);
char *redirect_link(const Moves *moves, const char *target);

/* Git's objects never change and may be many, so a copy borrows them. */
bool redirect_is_object_store(const char *folder);
bool redirect_object_store(int view, const char *origin);
