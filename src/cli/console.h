/* Results go to standard output; errors and progress go to standard error. */
#pragma once

#include "record/record.h"

/* Exactly these bytes, for a program to read. */
void console_write(const char *text, size_t size);
/* Printable lines, for a person. */
void console_print(const char *text);
void console_complain(const char *text);
/* Both return EXIT_INVALID. */
ExitStatus console_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
ExitStatus console_fail_with(const GError *error);
void console_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void console_report(const Record *record);
bool console_publishes(void);
/* If that is so, as under GitHub Actions: a round's annotations and step summary. */
void console_publish(const Record *record);

/* One line that is redrawn on a terminal, or else a plain line now and then. It shows no verdict,
 * since none stands before the last control. */
void console_progress(const char *activity, unsigned judged, unsigned total);
void console_end_progress(void);
