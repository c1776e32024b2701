/* Checks the round's files in one tree, and reads only those that may have been written. */
#pragma once

#include "base/files.h"
#include "spec/edit.h"
#include "workspace/watcher.h"

typedef struct RoundFiles RoundFiles;

/* It borrows all three, and has the watcher cover each file's folders. */
RoundFiles *round_files_new(const Sources *sources, int top, Watcher *watcher);
void round_files_free(RoundFiles *files);
/* `written` is from the watcher. NULL makes every file suspect. */
void round_files_suspect(RoundFiles *files, const GPtrArray *written);
/* Reads the suspects, but for `apart`, and returns the first that is not as it was, or NULL. */
const Source *round_files_find_changed(RoundFiles *files, const GPtrArray *apart);
bool round_file_holds(int top, const Source *source, GBytes *expected);
