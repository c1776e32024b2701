#include "workspace/checkout.h"

#include "workspace/round_files.h"

struct Checkout {
    const Sources *sources;
    Fd top;
    Watcher *watcher;
    RoundFiles *files;
    struct timespec since;
    bool has_missed_some;
    /* The same paths, in order and as a set. */
    GPtrArray *changes;
    GHashTable *changed;
};

Checkout *checkout_watch(const Sources *sources)
{
    Checkout *checkout = g_new(Checkout, 1);
    *checkout = (Checkout){.sources = sources,
                           .top = open(sources->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                           .watcher = watcher_new(false)};
    clock_gettime(CLOCK_REALTIME_COARSE, &checkout->since);
    watcher_add_tree(checkout->watcher, checkout->top, ".", sources->root);
    checkout->files = round_files_new(sources, checkout->top, checkout->watcher);
    checkout->changes = g_ptr_array_new();
    checkout->changed = table_new(NULL);
    return checkout;
}

void checkout_free(Checkout *checkout)
{
    g_hash_table_unref(checkout->changed);
    g_ptr_array_unref(checkout->changes);
    round_files_free(checkout->files);
    watcher_free(checkout->watcher);
    fd_close(&checkout->top);
    g_free(checkout);
}

static void note_change(Checkout *checkout, const char *path)
{
    if (!path || !*path || g_hash_table_contains(checkout->changed, path))
        return;
    char *kept = g_strdup(path);
    g_hash_table_add(checkout->changed, kept);
    g_ptr_array_add(checkout->changes, kept);
}

/* For when the system's limits have kept the watcher from seeing everything. */
static void sweep(Checkout *checkout)
{
    g_autoptr(GPtrArray) paths = tree_files(checkout->sources->root, "");
    FOR_EACH (char, path, paths) {
        struct stat status;
        if (fstatat(checkout->top, path, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            time_is_before(checkout->since, status.st_ctim))
            note_change(checkout, path);
    }
}

bool checkout_look(Checkout *checkout, bool thorough, GError **error)
{
    g_autoptr(GPtrArray) written = watcher_take(checkout->watcher);
    checkout->has_missed_some |= !written;
    if (written)
        FOR_EACH (char, path, written)
            note_change(checkout, path_below(checkout->sources->root, path));
    if (thorough && checkout->has_missed_some)
        sweep(checkout);
    round_files_suspect(checkout->files, thorough ? NULL : written);
    const Source *changed = round_files_find_changed(checkout->files, NULL);
    return !changed ||
           fail(error, "%s changed in the checkout during the round; run it again", changed->path);
}

const GPtrArray *checkout_changes(const Checkout *checkout)
{
    return checkout->changes;
}
