#include "base/assets.h"

#include "base/files.h"

const char *asset_text(const char *path)
{
    for (const Asset *asset = assets; asset->path; asset++)
        if (g_str_equal(asset->path, path))
            return asset->text;
    g_error("%s was left out of the build", path);
}

bool assets_unpack(const char *prefix, const char *folder, GError **error)
{
    if (!folder_make(folder, error))
        return false;
    for (const Asset *asset = assets; asset->path; asset++) {
        const char *name = path_below(prefix, asset->path);
        g_autofree char *path = name ? path_join(folder, name) : NULL;
        if (path && !strchr(name, '/') &&
            !g_file_set_contents_full(path, asset->text, -1, G_FILE_SET_CONTENTS_NONE, 0700, error))
            return false;
    }
    return true;
}
