#include "workspace/watcher.h"

#include "base/files.h"

#include <dirent.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

struct Watcher {
    /* -1 once the system's limit on watches has been met. */
    Fd events;
    GHashTable *paths;
    /* With their folders. NULL if opens are not noted, or some may have been missed. */
    GHashTable *opened;
};

Watcher *watcher_new(bool notes_opens)
{
    Watcher *watcher = g_new(Watcher, 1);
    watcher->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watcher->paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    watcher->opened = notes_opens ? table_new(NULL) : NULL;
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    fd_close(&watcher->events);
    g_hash_table_unref(watcher->paths);
    g_clear_pointer(&watcher->opened, g_hash_table_unref);
    g_free(watcher);
}

void watcher_add(Watcher *watcher, int folder, const char *path)
{
    g_autofree char *handle = fd_path(folder);
    int watch = inotify_add_watch(watcher->events, handle,
                                  IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE |
                                      IN_MOVE | IN_MOVE_SELF | (watcher->opened ? IN_OPEN : 0));
    if (watch < 0)
        fd_close(&watcher->events);
    else
        g_hash_table_insert(watcher->paths, GINT_TO_POINTER(watch), g_strdup(path));
}

/* An installer changes the folder that packages lie in, whatever it does below. */
static void add_packages(Watcher *watcher, int folder, const char *name, const char *path)
{
    g_autoptr(GPtrArray) candidates = strings_new();
    g_autofree char *libraries = path_join(name, "lib");
    g_autoptr(GPtrArray) pythons = folder_list(folder, libraries);
    strings_add(candidates, g_str_equal(path_name(name), "node_modules") ? "" : NULL, NULL);
    FOR_EACH (char, python, pythons)
        strings_add_printf(candidates, "lib/%s/site-packages", python);
    FOR_EACH (char, candidate, candidates) {
        g_autofree char *inner = path_join(name, candidate);
        g_autofree char *reported = path_join(path, candidate);
        g_auto(Fd) fd = openat(folder, inner, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0)
            watcher_add(watcher, fd, reported);
    }
}

void watcher_add_tree(Watcher *watcher, int folder, const char *name, const char *path)
{
    if (watcher->events < 0)
        return;
    if (!g_str_equal(name, ".") && folder_is_generated(folder, name)) {
        add_packages(watcher, folder, name, path);
        return;
    }
    int fd = openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *listing = fd < 0 ? NULL : fdopendir(fd);
    if (!listing)
        return;
    /* Those below come first, so that this walk is not taken for a test's. */
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if ((entry->d_type != DT_DIR && entry->d_type != DT_UNKNOWN) ||
            g_strv_contains(WORDS(".", ".."), entry->d_name))
            continue;
        g_autofree char *inner = path_join(path, entry->d_name);
        watcher_add_tree(watcher, fd, entry->d_name, inner);
    }
    watcher_add(watcher, fd, path);
    closedir(listing);
}

static void note_opened(Watcher *watcher, const char *path)
{
    if (!watcher->opened || g_hash_table_contains(watcher->opened, path))
        return;
    g_hash_table_add(watcher->opened, g_strdup(path));
    g_autofree char *folder = path_folder(path);
    note_opened(watcher, folder);
}

bool watcher_saw_opened(const Watcher *watcher, const char *path)
{
    return !watcher->opened || g_hash_table_contains(watcher->opened, path);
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
            if (path && (event->mask & IN_OPEN)) {
                note_opened(watcher, path);
            } else if (path && !g_hash_table_contains(seen, path)) {
                g_hash_table_add(seen, path);
                g_ptr_array_add(written, g_steal_pointer(&path));
            }
            if (event->mask & IN_IGNORED)
                g_hash_table_remove(watcher->paths, GINT_TO_POINTER(event->wd));
        }
    }
    if (!complete)
        g_clear_pointer(&watcher->opened, g_hash_table_unref);
    strings_sort(written);
    return complete ? g_steal_pointer(&written) : NULL;
}
