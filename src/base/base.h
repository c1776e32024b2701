/* What every part needs: GLib, errors, and a loop over lists. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Runs the statement that follows with `item` set to each element of a GPtrArray. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot be bracketed
#define FOR_EACH(Type, item, list)                                       \
    for (Type *item = NULL, **item##_at = (Type **)(list)->pdata,        \
              **item##_end = item##_at ? item##_at + (list)->len : NULL; \
         item##_at != item##_end && (item = *item##_at, true); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

/* A NULL-terminated vector of constant strings. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A descriptor that `g_auto(Fd)` closes. Absent is -1. */
typedef int Fd;
void fd_close(Fd *fd);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fd, fd_close)

/* Set `error` to a message for the user, and return false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, followed by the text of errno. */
bool fail_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A list that owns its strings, and is also a NULL-terminated vector through `strings_vector`. */
GPtrArray *strings_new(void);
void strings_add(GPtrArray *list, ...) G_GNUC_NULL_TERMINATED;
void strings_add_printf(GPtrArray *list, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `vector` may be NULL. */
void strings_extend(GPtrArray *list, char *const *vector);
void strings_add_once(GPtrArray *list, const char *text);
bool strings_have(const GPtrArray *list, const char *text);
void strings_sort(GPtrArray *list);
char **strings_vector(const GPtrArray *list);
char *strings_join(const GPtrArray *list, const char *separator);

/* A table that owns its string keys, and its values if `free_value` is given. */
GHashTable *table_new(GDestroyNotify free_value);

/* A copy that lasts for ever, and is the same pointer for the same text. NULL stays NULL. */
const char *intern(const char *text);
