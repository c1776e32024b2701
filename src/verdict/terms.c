#include "verdict/terms.h"

#include <stddef.h>

const char *const verdict_names[] = {"void",     "killed",       "survived", "equivalent",
                                     "unviable", "inconclusive", NULL};
const char *const killed_by_names[] = {"", "test", "file", NULL};
const char *const reason_names[] = {"",        "timeout", "memory",    "crash",   "missing",
                                    "outside", "flaky",   "unreached", "refused", NULL};
const char *const effect_names[] = {"", "fails", "sometimes-fails", "passes", NULL};
