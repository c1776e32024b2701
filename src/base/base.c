#include "base/base.h"

#include <errno.h>
#include <unistd.h>

void fd_close(Fd *fd)
{
    int saved = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved;
}

static GQuark error_domain(void)
{
    return g_quark_from_static_string("mutate");
}

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(error_domain(), 0, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_errno(GError **error, const char *format, ...)
{
    const char *cause = g_strerror(errno);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, "%s: %s", what, cause);
}

GPtrArray *strings_new(void)
{
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void strings_add(GPtrArray *list, ...)
{
    va_list arguments;
    va_start(arguments, list);
    for (const char *text; (text = va_arg(arguments, const char *));)
        g_ptr_array_add(list, g_strdup(text));
    va_end(arguments);
}

void strings_add_printf(GPtrArray *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(list, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void strings_extend(GPtrArray *list, char *const *vector)
{
    for (; vector && *vector; vector++)
        strings_add(list, *vector, NULL);
}

void strings_add_once(GPtrArray *list, const char *text)
{
    if (!strings_have(list, text))
        strings_add(list, text, NULL);
}

bool strings_have(const GPtrArray *list, const char *text)
{
    return g_strv_contains((const char *const *)strings_vector(list), text);
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void strings_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, compare_strings);
}

char **strings_vector(const GPtrArray *list)
{
    static char *empty[] = {NULL};
    return list->len ? (char **)list->pdata : empty;
}

char *strings_join(const GPtrArray *list, const char *separator)
{
    return g_strjoinv(separator, strings_vector(list));
}

GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

/* g_intern_string would do, but it loses its old tables, and a leak checker says so. */
const char *intern(const char *text)
{
    static GStringChunk *kept;
    if (!kept)
        kept = g_string_chunk_new(PATH_MAX);
    return text ? g_string_chunk_insert_const(kept, text) : NULL;
}
