/* A replay set beside its record. */
#pragma once

#include "record/record.h"

/* Writes the differences and a closing line, and returns how many there are. With `partial`, only
 * some mutants were replayed. */
unsigned report_comparison(GString *out, const Record *recorded, const Record *replayed,
                           bool partial);
