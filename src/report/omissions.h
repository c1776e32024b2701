/* What a gate left unjudged, in words. */
#pragma once

#include "record/record.h"

/* A sentence that names the files. */
char *omission_sentence(const Omission *omission);
/* As in "; not judged: 2 excluded files, 1 submodule". Returns whether it added any. */
bool omissions_add_counts(GString *out, const GateRecord *gate);
