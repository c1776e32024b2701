/* The two edits that mutate makes of its own accord, in each language that it knows: one that no
 * test can see, and one that no test which loads the code can miss. */
#pragma once

#include "spec/mutant.h"

/* A comment added at the end of the file. */
Mutant *language_control(const Source *source);
/* Makes the mutant's file unloadable or, in compiled code, its place uncompilable. */
Mutant *language_canary(const Mutant *mutant);
/* Whether a build may leave out some lines of this file, so that each place needs a canary. */
bool language_is_compiled(const char *path);
