/* The journal of a round in place. It is on disk before the mutant is, and holds all that is
 * needed to undo it. The caller holds the lock of `.mutate/`. */
#pragma once

#include "spec/source.h"

/* Notes the mutant, and then puts it in place of the original. */
bool journal_plant(const char *root, const Source *source, GBytes *mutated, GError **error);
/* Restores a file that holds `mutated` again, after the journal had it restored. */
void journal_take_out(const char *root, const Source *source, GBytes *mutated);
bool journal_exists(const char *root);
/* Undoes the noted mutant, if there is one, and sets `restored` to its file if that took a write.
 * A file that someone has edited since is never written: that fails, with what to do. */
bool journal_recover(const char *root, char **restored, GError **error);
