/* Unified diffs, as git and `diff -u` write them. */
#pragma once

#include "base/base.h"

typedef struct {
    /* ' ', '-' or '+'. */
    char mark;
    /* From 1: where it stands in the old file and in the new, or would. */
    unsigned old_line;
    unsigned new_line;
    /* Without its line ending. */
    char *text;
} PatchLine;

typedef struct {
    /* As written, with any `b/` before it. For a deleted file, the path that it had. */
    char *path;
    bool deleted;
    /* The file that it was renamed or copied from, with no `a/`. Its hunks are in the next patch.
     */
    char *origin;
    bool is_copy;
    /* It changed, but the diff does not show how. */
    bool opaque;
    /* Of PatchLine. */
    GArray *lines;
} FilePatch;

/* A list of FilePatch. Fails on a hunk that is cut short, and on text that is no diff at all. */
GPtrArray *patch_parse(GBytes *diff, GError **error);

bool patch_adds_lines(const FilePatch *patch);
/* Whether it takes out lines that are not blank, and puts nothing in their place. */
bool patch_removes_lines(const FilePatch *patch);
