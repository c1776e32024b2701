#include "generate/legible.h"

#include "base/text.h"
#include "language/language.h"

enum {
    LONG_LINE = 1000,
    FOLDED_WIDTH = 60
};

static void add_break(Legible *legible, const char *line_break)
{
    for (; *line_break; line_break++) {
        g_array_append_val(legible->added, legible->text->len);
        g_string_append_c(legible->text, *line_break);
    }
}

/* It breaks after commas outside strings, up to anything that may start a comment or a regex. */
static void append_folded(Legible *legible, const char *line, size_t size, const char *line_break)
{
    char quote = '\0';
    bool is_clear = true;
    size_t width = 0;
    for (size_t at = 0; at < size; at++, width++) {
        char c = line[at];
        g_string_append_c(legible->text, c);
        if (c == '\\' && at + 1 < size)
            g_string_append_c(legible->text, line[++at]);
        else if (quote && c == quote)
            quote = '\0';
        else if (!quote && strchr("'\"`", c))
            quote = c;
        else if (!quote && (c == '/' || (c == '#' && at)))
            is_clear = false;
        else if (!quote && is_clear && c == ',' && width >= FOLDED_WIDTH &&
                 size - at > FOLDED_WIDTH)
            add_break(legible, line_break), width = 0;
    }
}

Legible *legible_new(const Source *source)
{
    g_autofree char *text = g_memdup2(source->text, source->size + 1);
    for (const char *at = text; !g_utf8_validate_len(at, text + source->size - at, &at);)
        text[at - text] = '_';
    for (char *at = text; (at = strstr(at, "ast-grep-ignore"));)
        *at = '_';
    Legible *legible = g_new(Legible, 1);
    *legible = (Legible){source, g_string_sized_new(source->size),
                         g_array_new(FALSE, FALSE, sizeof(size_t))};
    const char *line_break = language_of(source->path)->joins_lines ? "\\\n" : "\n";
    for (size_t start = 0, end; start < source->size; start = end) {
        end = text_line_end(text, source->size, start);
        if (end - start < LONG_LINE)
            g_string_append_len(legible->text, text + start, (gssize)(end - start));
        else
            append_folded(legible, text + start, end - start, line_break);
    }
    return legible;
}

void legible_free(Legible *legible)
{
    g_array_unref(legible->added);
    g_string_free(legible->text, TRUE);
    g_free(legible);
}

size_t legible_source_offset(const Legible *legible, size_t offset)
{
    return MIN(offset - offsets_before(legible->added, offset), legible->source->size);
}
