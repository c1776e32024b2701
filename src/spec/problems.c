#include "spec/problems.h"

#include "base/text.h"

typedef struct {
    Place place;
    char *message;
} Problem;

struct Problems {
    char *file;
    GArray *list;
};

static void problem_clear(void *data)
{
    g_free(((Problem *)data)->message);
}

Problems *problems_new(const char *file)
{
    Problems *problems = g_new(Problems, 1);
    problems->file = text_one_line(file);
    problems->list = g_array_new(FALSE, FALSE, sizeof(Problem));
    g_array_set_clear_func(problems->list, problem_clear);
    return problems;
}

void problems_free(Problems *problems)
{
    g_array_unref(problems->list);
    g_free(problems->file);
    g_free(problems);
}

void problem(Problems *problems, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Problem added = {place, text_printable(message, -1)};
    g_array_append_val(problems->list, added);
}

void problem_from(Problems *problems, Place place, GError **error)
{
    problem(problems, place, "%s", (*error)->message);
    g_clear_error(error);
}

unsigned problems_count(const Problems *problems)
{
    return problems->list->len;
}

static int compare_places(const void *left, const void *right)
{
    Place a = ((const Problem *)left)->place;
    Place b = ((const Problem *)right)->place;
    return a.line != b.line ? (int)a.line - (int)b.line : (int)a.column - (int)b.column;
}

char *problems_text(Problems *problems)
{
    g_array_sort(problems->list, compare_places);
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < problems->list->len; i++) {
        const Problem *each = &g_array_index(problems->list, Problem, i);
        g_string_append(out, problems->file);
        if (each->place.line)
            g_string_append_printf(out, ":%u:%u", each->place.line, each->place.column);
        g_string_append_printf(out, ": %s\n", each->message);
    }
    return g_string_free(out, FALSE);
}
