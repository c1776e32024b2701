/* Learns from inotify which paths of a copy were written, so that the rest need no look. */
#pragma once

#include "base/base.h"

typedef struct Watcher Watcher;

Watcher *watcher_new(void);
void watcher_free(Watcher *watcher);
/* Watches a folder, but not those inside it. `path` is what changes are to be reported under. */
void watcher_add(Watcher *watcher, int folder, const char *path);
/* The paths written since the last call, parents first. NULL if some may have been missed. */
GPtrArray *watcher_take(Watcher *watcher);
