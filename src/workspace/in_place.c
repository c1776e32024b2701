/* The real files, one run at a time, behind the journal. */
#include "workspace/journal.h"
#include "workspace/mode.h"

static bool open_in_place(Workspace *workspace, GError **error)
{
    workspace->planted_digests = table_new(NULL);
    workspace->top = fcntl(workspace->checkout, F_DUPFD_CLOEXEC, 0);
    workspace->watcher = watcher_new(false);
    watcher_add_tree(workspace->watcher, workspace->top, ".", workspace->options.sources->root);
    return workspace->top >= 0 ||
           fail_errno(error, "cannot open %s", workspace->options.sources->root);
}

static char *mutant_key(const Source *source, GBytes *bytes)
{
    return g_strconcat(digest_of_bytes(bytes).hex, source->path, NULL);
}

/* A sync client or an editor may put back a mutant that was taken out. That is nobody's work. */
static void remove_returned_mutants(Workspace *workspace)
{
    const Sources *sources = workspace->options.sources;
    FOR_EACH (const Source, source, sources->list) {
        g_autoptr(GBytes) now = file_read(workspace->top, source->path, MEGABYTES(64), NULL);
        g_autofree char *key =
            now && !g_bytes_equal(now, source->bytes) ? mutant_key(source, now) : NULL;
        if (key && g_hash_table_contains(workspace->planted_digests, key))
            journal_take_out(sources->root, &(Plant){source, now});
    }
}

static bool plant_in_place(Workspace *workspace, const GPtrArray *plants, GError **error)
{
    FOR_EACH (const Plant, plant, plants)
        g_hash_table_add(workspace->planted_digests, mutant_key(plant->source, plant->bytes));
    return journal_plant(workspace->options.sources->root, plants, error);
}

static bool take_out(Workspace *workspace, G_GNUC_UNUSED const GPtrArray *plants, GError **error)
{
    return journal_recover(workspace->options.sources->root, NULL, error);
}

const Mode in_place_mode = {
    .open = open_in_place,
    .plant = plant_in_place,
    .take_out = take_out,
    .close = remove_returned_mutants,
};
