#include "spec/mutant.h"

#include "base/text.h"

enum {
    LONG_LINE = 500,
    SHOWN_BESIDE_EDIT = 60
};

static GBytes *terminated_bytes(const char *text, size_t size)
{
    return g_string_free_to_bytes(g_string_new_len(text, (gssize)size));
}

Mutant *mutant_new(const Source *source, size_t start, size_t end, const char *replace)
{
    Mutant *mutant = g_new0(Mutant, 1);
    mutant->file = g_strdup(source->path);
    mutant->find = terminated_bytes(source->text + start, end - start);
    mutant->replace = terminated_bytes(replace, strlen(replace));
    mutant->source = source;
    mutant->offset = start;
    return mutant;
}

void mutant_free(Mutant *mutant)
{
    g_free(mutant->id);
    g_free(mutant->file);
    g_free(mutant->why);
    g_bytes_unref(mutant->find);
    g_bytes_unref(mutant->replace);
    g_free(mutant->killer);
    g_free(mutant->equivalent);
    g_free(mutant->operator);
    g_free(mutant->condition);
    g_free(mutant);
}

GPtrArray *mutants_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)mutant_free);
}

size_t mutant_end(const Mutant *mutant)
{
    return mutant->offset + g_bytes_get_size(mutant->find);
}

Span mutant_span(const Mutant *mutant)
{
    return (Span){mutant->offset, mutant_end(mutant)};
}

unsigned mutant_line(const Mutant *mutant)
{
    return source_line(mutant->source, mutant->offset);
}

unsigned mutant_last_line(const Mutant *mutant)
{
    return source_line(mutant->source, MAX(mutant_end(mutant), mutant->offset + 1) - 1);
}

size_t mutant_first_change(const Mutant *mutant)
{
    size_t size;
    const char *replace = g_bytes_get_data(mutant->replace, &size);
    size_t same = 0;
    while (same < MIN(size, g_bytes_get_size(mutant->find)) &&
           replace[same] == mutant->source->text[mutant->offset + same])
        same++;
    return mutant->offset + same;
}

GString *mutant_excerpt(const Mutant *mutant, size_t start, size_t end)
{
    const char *text = mutant->source->text;
    GString *out = g_string_new_len(text + start, (gssize)(mutant->offset - start));
    g_string_append_len(out, g_bytes_get_data(mutant->replace, NULL),
                        (gssize)g_bytes_get_size(mutant->replace));
    return g_string_append_len(out, text + mutant_end(mutant), (gssize)(end - mutant_end(mutant)));
}

GBytes *mutant_apply(const Mutant *mutant)
{
    return g_string_free_to_bytes(mutant_excerpt(mutant, 0, mutant->source->size));
}

/* Appends each line with a mark before it, and returns how many there were. */
static unsigned append_marked(GString *out, char mark, const char *text, size_t size)
{
    unsigned count = 0;
    for (size_t start = 0, end; start < size; start = end, count++) {
        end = text_line_end(text, size, start);
        g_string_append_len(g_string_append_c(out, mark), text + start, (gssize)(end - start));
        if (text[end - 1] != '\n')
            g_string_append(out, "\n\\ No newline at end of file\n");
    }
    return count;
}

GString *mutant_hunk(const Mutant *mutant, unsigned context)
{
    const Source *source = mutant->source;
    const char *text = source->text;
    size_t start = text_line_start(text, mutant_first_change(mutant));
    size_t end = text_line_end(text, source->size, mutant_end(mutant));
    size_t from = MIN(start, mutant->offset);
    g_autoptr(GString) after =
        g_string_erase(mutant_excerpt(mutant, from, end), 0, (gssize)(start - from));
    while (end > start && after->len) {
        size_t last = text_line_start(text, end - 1);
        size_t after_last = text_line_start(after->str, after->len - 1);
        if (end - last != after->len - after_last ||
            memcmp(text + last, after->str + after_last, end - last) != 0)
            break;
        end = last;
        g_string_truncate(after, after_last);
    }

    size_t top = start;
    size_t bottom = end;
    for (unsigned i = 0; i < context; i++) {
        top = top ? text_line_start(text, top - 1) : 0;
        bottom = text_line_end(text, source->size, bottom);
    }
    GString *hunk = g_string_new(NULL);
    unsigned kept = append_marked(hunk, ' ', text + top, start - top);
    unsigned removed = append_marked(hunk, '-', text + start, end - start);
    unsigned added = append_marked(hunk, '+', after->str, after->len);
    kept += append_marked(hunk, ' ', text + end, bottom - end);
    unsigned first = source_line(source, top);
    g_autofree char *header =
        g_strdup_printf("@@ -%u,%u +%u,%u @@\n", first - !(kept + removed), kept + removed,
                        first - !(kept + added), kept + added);
    return g_string_prepend(hunk, header);
}

static bool has_long_line(const Source *source, unsigned first, unsigned last)
{
    for (unsigned line = first; line <= last; line++)
        if (source_line_offset(source, line + 1) - source_line_offset(source, line) > LONG_LINE)
            return true;
    return false;
}

static size_t character_start(const Source *source, size_t offset)
{
    while (offset && (source->text[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

GString *mutant_brief_hunk(const Mutant *mutant, unsigned context)
{
    const Source *source = mutant->source;
    unsigned first = mutant_line(mutant);
    unsigned last = source_line(source, mutant_end(mutant));
    if (!has_long_line(source, MAX(first, context + 1) - context, last + context))
        return mutant_hunk(mutant, context);
    Span lines = {source_line_offset(source, first), source_line_offset(source, last + 1)};
    size_t start = character_start(
        source, mutant->offset - MIN(mutant->offset - lines.start, SHOWN_BESIDE_EDIT));
    size_t end =
        MAX(character_start(source, MIN(mutant_end(mutant) + SHOWN_BESIDE_EDIT, lines.end)),
            mutant_end(mutant));
    g_autoptr(GString) before = g_string_new_len(source->text + start, (gssize)(end - start));
    g_autoptr(GString) after = mutant_excerpt(mutant, start, end);
    GString *const sides[] = {before, after};
    unsigned counts[G_N_ELEMENTS(sides)];
    GString *hunk = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_string_prepend(sides[i], start > lines.start ? "..." : "");
        g_string_append(sides[i], end < lines.end ? "...\n" : "");
        counts[i] = append_marked(hunk, "-+"[i], sides[i] -> str, sides[i] -> len);
    }
    g_autofree char *header =
        g_strdup_printf("@@ -%u,%u +%u,%u @@\n", first, counts[0], first, counts[1]);
    return g_string_prepend(hunk, header);
}

GString *mutant_patch(const Mutant *mutant)
{
    g_autofree char *escaped = g_strescape(mutant->file, NULL);
    const char *quote = g_str_equal(escaped, mutant->file) ? "" : "\"";
    const char *stop = strchr(escaped, ' ') ? "\t" : "";
    g_autofree char *header = g_strdup_printf("--- %sa/%s%s%s\n+++ %sb/%s%s%s\n", quote, escaped,
                                              quote, stop, quote, escaped, quote, stop);
    return g_string_prepend(mutant_hunk(mutant, 3), header);
}
