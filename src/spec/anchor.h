/* Anchors: text that names one place in a file by occurring there and nowhere else. */
#pragma once

#include "spec/mutant.h"

/* The offsets, as size_t, of at most `most` occurrences. Those that overlap all count. */
GArray *anchor_occurrences(const Source *source, const char *find, size_t size, unsigned most);
/* Replaces `*code` by the bytes that it stands for in this file, whose lines may end in CRLF. */
void anchor_match_endings(const Source *source, GBytes **code);
/* Finds the one place of `find`. Otherwise reports why there is not just one, and the way on. */
bool anchor_locate(const Source *source, GBytes *find, size_t *offset, Place place,
                   Problems *problems);
/* Widens a span to the shortest that occurs once. False if that would need bytes that are not
 * UTF-8, which a spec cannot hold. */
bool anchor_widen(const Source *source, Span *span);
