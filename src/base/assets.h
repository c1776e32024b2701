/* Files that the build compiles into the binary, named by their path under src/. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *path;
    const char *text;
} Asset;

/* Ends with a NULL path. */
extern const Asset assets[];

const char *asset_text(const char *path);
/* Writes every asset that lies directly in the folder `prefix` into `folder`. */
bool assets_unpack(const char *prefix, const char *folder, GError **error);
