#include "workspace/watcher.h"

#include "base/files.h"

#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

struct Watcher {
    /* -1 once the system's limit on watches has been met. */
    Fd events;
    GHashTable *paths;
};

Watcher *watcher_new(void)
{
    Watcher *watcher = g_new(Watcher, 1);
    watcher->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watcher->paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    fd_close(&watcher->events);
    g_hash_table_unref(watcher->paths);
    g_free(watcher);
}

void watcher_add(Watcher *watcher, int folder, const char *path)
{
    g_autofree char *handle = fd_path(folder);
    int watch = inotify_add_watch(watcher->events, handle,
                                  IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE |
                                      IN_MOVE | IN_MOVE_SELF);
    if (watch < 0)
        fd_close(&watcher->events);
    else
        g_hash_table_insert(watcher->paths, GINT_TO_POINTER(watch), g_strdup(path));
}

GPtrArray *watcher_take(Watcher *watcher)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) written = strings_new();
    bool complete = watcher->events >= 0;
    alignas(struct inotify_event) char buffer[1 << 16];
    for (ssize_t size; (size = read(watcher->events, buffer, sizeof buffer)) > 0;) {
        const struct inotify_event *event;
        for (ssize_t at = 0; at < size; at += (ssize_t)(sizeof *event + event->len)) {
            event = (const void *)(buffer + at);
            const char *folder = g_hash_table_lookup(watcher->paths, GINT_TO_POINTER(event->wd));
            complete = complete && !(event->mask & IN_Q_OVERFLOW);
            g_autofree char *path =
                folder ? path_join(folder, event->len ? event->name : "") : NULL;
            if (path && !g_hash_table_contains(seen, path)) {
                g_hash_table_add(seen, path);
                g_ptr_array_add(written, g_steal_pointer(&path));
            }
            if (event->mask & IN_IGNORED)
                g_hash_table_remove(watcher->paths, GINT_TO_POINTER(event->wd));
        }
    }
    strings_sort(written);
    return complete ? g_steal_pointer(&written) : NULL;
}
