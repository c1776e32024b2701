/* The two edits that mutate makes of its own accord, in each language that it knows: one that no
 * test can see, and one that no test which loads the code can miss. */
#pragma once

#include "spec/mutant.h"

/* A comment added at the end of the file. */
Mutant *language_control(const Source *source);
/* Makes the mutant's file unloadable or, in compiled code, its place uncompilable. */
Mutant *language_canary(const Mutant *mutant);
bool language_canary_builds(const char *path);
/* A mutant after which nothing can read the file. It has no id. */
Mutant *language_gibberish(const Source *source);
/* Whether a mutant touches only lines that are blank, or hold nothing but a comment. */
bool language_is_remark(const Mutant *mutant);

/* For a language's own use. */

#define CONTROL_REMARK "A comment that no test can see."

/* `preamble` is a pattern for the whole lines that must stay first. */
Mutant *canary_at_top(const Mutant *mutant, const char *preamble, const char *text);
Mutant *canary_at_change(const Mutant *mutant, const char *text);
