/* Folders that have moved, and the rewriting of paths that lead into them. */
#pragma once

#include "base/base.h"

/* Each old path, followed by its new one. */
typedef GPtrArray Moves;

Moves *moves_new(void);
void moves_add(Moves *moves, const char *from, const char *to);
/* Rewrites each whole path in a text that is a moved folder or lies below one. */
char *moves_apply(const Moves *moves, const char *text);
