/* Finds the match around a place, among matches that nest. */
#pragma once

#include "language/match.h"

typedef struct Spans Spans;

/* Borrows those of the matches that drop mutants, or name a condition. */
Spans *spans_new(const GPtrArray *matches);
void spans_free(Spans *spans);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spans, spans_free)
/* The narrowest of this role that holds the span, or NULL. An exact drop must equal it. */
const Match *spans_around(const Spans *spans, Span span, Role role);
