/* Learns from inotify which paths were written or opened, so that the rest need no look. */
#pragma once

#include "base/base.h"

typedef struct Watcher Watcher;

Watcher *watcher_new(bool notes_opens);
void watcher_free(Watcher *watcher);
/* Watches a folder, but not those inside it. `path` is what changes are to be reported under. */
void watcher_add(Watcher *watcher, int folder, const char *path);
/* Watches `name` and the folders below it, but for caches, builds and installed packages. Of the
 * last, it sees which come and go. */
void watcher_add_tree(Watcher *watcher, int folder, const char *name, const char *path);
/* The paths written since the last call, parents first. NULL if some may have been missed. */
GPtrArray *watcher_take(Watcher *watcher);
/* Whether a path, or one below it, may have been opened before the last `watcher_take`. */
bool watcher_saw_opened(const Watcher *watcher, const char *path);
