/* Text that came from outside, made fit to show; and numbers as people write them. */
#pragma once

#include "base/base.h"

/* Valid UTF-8 in which every control character but tab and newline is spelt out, as in `\x1b`. */
char *text_printable(const char *bytes, gssize length);
/* The same on one line: newlines and tabs are spelt out too. */
char *text_one_line(const char *bytes);
/* The first line that is not blank, without colour codes, printable and of bounded length. */
char *text_first_line(const char *bytes);
/* The line of a program's output that best says why it failed, or NULL for no output. */
char *text_error_line(const char *output);
/* Whether a character can stand for itself between quotes in any format. */
bool text_is_plain(gunichar c);
char *text_without_colour(const char *bytes);
/* `pattern` is a constant, which is compiled once. NULL matches nothing. */
bool text_matches(const char *text, const char *pattern);
char *text_replace(const char *text, const char *find, const char *replace);
/* A file as an editor saved it, which may be UTF-16 or have a byte order mark, as UTF-8. */
GString *text_decode(GBytes *bytes);
/* Cuts carriage returns off the end of a line, and returns it. */
char *text_chop_returns(char *line);
/* Any bytes as a string, with a symbol in place of each NUL. */
char *text_from_bytes(GBytes *bytes);

/* The number, from 1, of the line that holds the byte at `offset`. */
unsigned text_line_at(const char *bytes, size_t offset);
/* The offset at which that line starts, and the one just past its newline. */
size_t text_line_start(const char *bytes, size_t offset);
size_t text_line_end(const char *bytes, size_t size, size_t offset);

/* The candidate that `word` is most likely a slip for, or NULL. */
const char *text_nearest_word(const char *word, const char *const *candidates);
/* How many single-byte edits turn `left` into `right`, or into some part of it. */
size_t text_distance(const char *left, size_t left_size, const char *right, size_t right_size,
                     bool part);

bool text_to_count(const char *text, unsigned least, unsigned *count);
bool text_to_seconds(const char *text, double *seconds);
/* Bytes, or a number with K, M, G or T. */
bool text_to_size(const char *text, guint64 *size);
char *text_from_seconds(double seconds);

/* As in "a, b and 7 more". */
char *text_name_some(const GPtrArray *names);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
