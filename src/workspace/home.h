/* `.mutate/`, the one folder that mutate writes in a checkout, and the lock in it. */
#pragma once

#include "base/base.h"

#define HOME_FOLDER ".mutate"

/* Makes the folder and locks it: alone for a round in place, or shared with other private rounds.
 * Closing the descriptor unlocks it. -1 on failure. */
int home_lock(const char *root, bool alone, GError **error);
