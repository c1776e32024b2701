/* Python trusts a cached module whose source has the same size and the same second of change.
 * Two mutants often share both, so the cache goes whenever the source is written. */
#pragma once

void bytecode_forget(int folder, const char *name);
