/* The journal of a round in place. It is on disk before the mutant is, and holds all that is
 * needed to undo it. The caller holds the lock of `.mutate/`. */
#pragma once

#include "spec/edit.h"

/* Notes each Plant, and then puts it in place of the original. */
bool journal_plant(const char *root, const GPtrArray *plants, GError **error);
/* Restores a file that holds a plant again, after the journal had it restored. */
void journal_take_out(const char *root, const Plant *plant);
bool journal_exists(const char *root);
/* Undoes what is noted, if anything, and adds to `restored` each file for which that took a write.
 * A file that someone has edited since is never written: that fails, with what to do. */
bool journal_recover(const char *root, GPtrArray *restored, GError **error);
