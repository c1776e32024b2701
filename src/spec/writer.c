#include "spec/writer.h"

#include "base/text.h"
#include "spec/anchor.h"

static bool needs_escape(gunichar c)
{
    return c != '\t' && !text_is_plain(c);
}

static bool has_escapes(const char *text, bool but_newlines)
{
    for (; *text; text = g_utf8_next_char(text))
        if (needs_escape(g_utf8_get_char(text)) && !(but_newlines && *text == '\n'))
            return true;
    return false;
}

char *writer_quote(const char *text, size_t size)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    if (!has_escapes(valid, false)) {
        g_autofree char *doubled = text_replace(valid, "'", "''");
        return g_strconcat("'", doubled, "'", NULL);
    }
    GString *out = g_string_new("\"");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        static const char plain[] = "\n\r\t\"\\";
        const char *known = strchr(plain, *at);
        gunichar c = g_utf8_get_char(at);
        if (known)
            g_string_append_printf(out, "\\%c", "nrt\"\\"[known - plain]);
        else if (needs_escape(c))
            g_string_append_printf(out, c > 0xffff ? "\\U%08x" : "\\u%04x", c);
        else
            g_string_append_unichar(out, c);
    }
    return g_string_free(g_string_append_c(out, '"'), FALSE);
}

char *writer_scalar(const char *text)
{
    static const char safe[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./- ";
    size_t size = strlen(text);
    bool bare = g_ascii_isalpha(*text) && strspn(text, safe) == size && text[size - 1] != ' ';
    return bare ? g_strdup(text) : writer_quote(text, size);
}

void writer_code(GString *out, unsigned indent, const char *key, const Source *source,
                 const char *code, size_t size)
{
    g_autofree char *valid = g_utf8_make_valid(code, (gssize)size);
    g_autofree char *text = text_replace(valid, source->crlf ? "\r\n" : "", "\n");
    /* Editors strip white space from the ends of lines, so a block must not depend on it. */
    bool block = strchr(text, '\n') && !has_escapes(text, true) && *text != '\n' &&
                 !g_ascii_isspace(text[strlen(text) - 1]) && !strstr(text, " \n") &&
                 !strstr(text, "\t\n");
    if (!block) {
        g_autofree char *quoted = writer_quote(text, strlen(text));
        g_string_append_printf(out, "%*s%s: %s\n", indent, "", key, quoted);
        return;
    }
    g_string_append_printf(out, "%*s%s: |2-\n", indent, "", key);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%*s%s\n", **line ? indent + 2 : 0, "", *line);
}

static void write_text(GString *out, const char *key, const char *text)
{
    g_autofree char *scalar = text ? writer_scalar(text) : NULL;
    if (scalar)
        g_string_append_printf(out, "%s: %s\n", key, scalar);
}

void writer_mutant(GString *out, const Mutant *mutant)
{
    const Source *source = mutant->source;
    Span span = {mutant->offset, mutant_end(mutant)};
    /* An addition hangs on the line before it. */
    while (span.start && mutant->control && !g_bytes_get_size(mutant->find) &&
           strspn(source->text + span.start, " \t\r\n") >= span.end - span.start)
        span.start = text_line_start(source->text, span.start - 1);
    bool anchored = anchor_widen(source, &span);
    g_autoptr(GString) replace = mutant_excerpt(mutant, span.start, span.end);
    if (!anchored || !g_utf8_validate_len(replace->str, replace->len, NULL)) {
        g_string_append_printf(out, "  # %s is left out: no UTF-8 text marks out its place.\n",
                               mutant->id);
        return;
    }
    g_autofree char *line =
        text_first_line(source->text + text_line_start(source->text, mutant->offset));
    if (!mutant->control)
        g_string_append_printf(out, "  # Line %u: %s\n", mutant_line(mutant), line);
    write_text(out, "  - id", mutant->id);
    if (mutant->control)
        g_string_append(out, "    control: true\n");
    write_text(out, "    file", mutant->file);
    writer_code(out, 4, "find", source, source->text + span.start, span.end - span.start);
    writer_code(out, 4, "replace", source, replace->str, replace->len);
    write_text(out, "    why", mutant->why);
}

static void write_words(GString *out, const char *key, const GPtrArray *words)
{
    bool is_map = g_str_equal(key, "env");
    if (!words || !words->len)
        return;
    g_string_append_printf(out, "%s:\n", key);
    FOR_EACH (char, word, words) {
        size_t name_size = is_map ? strcspn(word, "=") : 0;
        g_autofree char *name = writer_quote(word, name_size);
        g_autofree char *value = writer_scalar(word + name_size + is_map);
        g_string_append_printf(out, "  %s%s %s\n", is_map ? name : "-", is_map ? ":" : "", value);
    }
}

void writer_spec(GString *out, const char *about, const RunKeys *run, const GPtrArray *tests,
                 const GPtrArray *mutants)
{
    write_text(out, "about", about);
    write_text(out, "runner", run->runner);
    write_text(out, "root", run->root && !*run->root ? "." : run->root);
    write_words(out, "command", run->command);
    write_words(out, "args", run->args);
    write_words(out, "env", run->env);
    write_words(out, "build", run->build);
    g_string_append(out, "# Only these tests judge the mutants.\n");
    g_string_append(out, tests->len ? "tests:\n" : "tests: [] # none was found: list them here\n");
    FOR_EACH (char, test, tests) {
        g_autofree char *scalar = writer_scalar(test);
        g_string_append_printf(out, "  - %s\n", scalar);
    }
    g_string_append(out, "# Each `find` occurs once in its file. A test must notice each change, "
                         "but for the control.\nmutants:\n");
    FOR_EACH (const Mutant, mutant, mutants)
        writer_mutant(out, mutant);
}
