/* All runs of a round must see one tree. */
#pragma once

#include "workspace/workspace.h"

/* Fails if a run in here may have seen something that has changed in the checkout. `written` is
 * what the last run wrote, or NULL if that is not known. */
bool exposure_check(Workspace *workspace, const GPtrArray *written, bool thorough, GError **error);
