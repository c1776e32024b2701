#include "workspace/round_files.h"

struct RoundFiles {
    const Sources *sources;
    int top;
    Watcher *watcher;
    /* The sources grow during a round. This many have been read back once, and are watched. */
    unsigned known;
    /* Every folder above one of those. */
    GHashTable *folders;
    GPtrArray *suspects;
};

RoundFiles *round_files_new(const Sources *sources, int top, Watcher *watcher)
{
    RoundFiles *files = g_new(RoundFiles, 1);
    *files = (RoundFiles){sources, top, watcher, 0, table_new(NULL), g_ptr_array_new()};
    return files;
}

void round_files_free(RoundFiles *files)
{
    g_hash_table_unref(files->folders);
    g_ptr_array_unref(files->suspects);
    g_free(files);
}

bool round_file_holds(int top, const Source *source, GBytes *expected)
{
    g_auto(Fd) folder = folder_open_parent(top, source->path);
    struct stat status;
    return fstatat(folder, path_name(source->path), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           (status.st_mode & ACCESSPERMS) == (source->mode & ACCESSPERMS) &&
           file_holds(folder, path_name(source->path), expected);
}

static void watch_folders_above(RoundFiles *files, const char *path)
{
    g_autofree char *folder = path_folder(path);
    if (!g_hash_table_add(files->folders, g_strdup(folder)))
        return;
    g_auto(Fd) fd = folder_open_parent(files->top, path);
    g_autofree char *absolute = path_join(files->sources->root, folder);
    watcher_add(files->watcher, fd, absolute);
    if (*folder)
        watch_folders_above(files, folder);
}

void round_files_suspect(RoundFiles *files, const GPtrArray *written)
{
    const Sources *sources = files->sources;
    bool all = !written;
    if (written)
        FOR_EACH (char, absolute, written) {
            const char *path = path_below(sources->root, absolute);
            Source *source = path ? g_hash_table_lookup(sources->by_path, path) : NULL;
            if (source)
                g_ptr_array_add(files->suspects, source);
            all |= path && g_hash_table_contains(files->folders, path);
        }
    if (all) {
        files->known = 0;
        g_hash_table_remove_all(files->folders);
    }
}

const Source *round_files_find_changed(RoundFiles *files, const GPtrArray *apart)
{
    for (const GPtrArray *list = files->sources->list; files->known < list->len; files->known++) {
        Source *source = list->pdata[files->known];
        watch_folders_above(files, source->path);
        g_ptr_array_add(files->suspects, source);
    }
    FOR_EACH (const Source, source, files->suspects)
        if (!(apart && plants_find(apart, source)) &&
            !round_file_holds(files->top, source, source->bytes))
            return source;
    g_ptr_array_set_size(files->suspects, 0);
    return NULL;
}
