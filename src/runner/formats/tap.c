#include "runner/formats/tap.h"

#include "base/text.h"

#include <stdlib.h>

enum {
    SUBTEST_INDENT = 4,
    DEPTH_LIMIT = 32
};

typedef struct {
    const char *unit;
    Results *results;
    TapSummary summary;
    /* For each depth, the index of the first test that is waiting for its parent's name. */
    unsigned first_child[DEPTH_LIMIT + 1];
    guint64 planned;
    /* The number of the last top-level test in the current plan. */
    guint64 number;
    bool broken;
    /* The indentation of the YAML block that is open, or -1. */
    int block_indent;
    Test *last;
} Reader;

/* Cuts the directive off a description, and undoes the escapes of what is left. */
static const char *split_directive(char *description)
{
    char *to = description;
    const char *directive = NULL;
    for (const char *at = description; *at && !directive; at++) {
        const char *word = at + 1 + strspn(at + 1, " ");
        if (*at == '\\' && (at[1] == '#' || at[1] == '\\'))
            *to++ = *++at;
        else if (*at == '#' && (at == description || g_ascii_isspace(at[-1])) &&
                 (!g_ascii_strncasecmp(word, "skip", 4) || !g_ascii_strncasecmp(word, "todo", 4) ||
                  !strncmp(word, "time=", 5)))
            directive = word;
        else
            *to++ = *at;
    }
    *to = '\0';
    return directive && *directive && strncmp(directive, "time=", 5) != 0 ? directive : NULL;
}

static void adopt_children(Reader *reader, unsigned depth, const char *name)
{
    GPtrArray *tests = reader->results->tests;
    for (unsigned i = reader->first_child[depth]; i < tests->len; i++) {
        Test *child = tests->pdata[i];
        g_autofree char *own = child->name;
        child->name = g_strconcat(name, " ", own, NULL);
    }
    for (; depth <= DEPTH_LIMIT; depth++)
        reader->first_child[depth] = tests->len + 1;
}

static void read_test(Reader *reader, unsigned depth, bool ok, char *rest)
{
    static const char fixture_failure[] = " Could not run test";
    char *name;
    guint64 number = g_ascii_strtoull(rest, &name, 10);
    bool numbered = name != rest;
    name += strspn(name, " ");
    name += g_str_has_prefix(name, "- ") ? 2 : 0;
    if (numbered && number == 0) { /* cmocka's group set-up or teardown */
        results_note(&reader->results->outside, name);
        return;
    }
    if (!depth && numbered && number != reader->number + 1) {
        /* A test has printed a line that looks like its result, and here is the real one. */
        GPtrArray *tests = reader->results->tests;
        if (number != reader->number || !reader->last) {
            reader->broken = true;
            return;
        }
        g_ptr_array_remove_index(tests, tests->len - 1);
        reader->summary.finished--;
        reader->number--;
    }
    const char *directive = split_directive(name);
    char *suffix = strstr(name, fixture_failure);
    if (suffix)
        *suffix = '\0';
    /* cmocka writes a skipped test's name after the directive. */
    const char *skipped_name = directive && !*name ? directive + strcspn(directive, " ") : NULL;
    g_autofree char *title = g_strstrip(g_strdup(skipped_name ? skipped_name : name));
    g_autofree char *fallback =
        *title ? NULL : g_strdup_printf("test %lu", numbered ? number : reader->number + 1);
    adopt_children(reader, depth, fallback ? fallback : title);
    reader->last = results_add(reader->results, reader->unit, NULL, fallback ? fallback : title,
                               directive ? TEST_SKIPPED
                               : ok      ? TEST_PASSED
                                         : TEST_FAILED);
    reader->number += !depth;
    reader->summary.finished += !depth;
}

static void read_plan(Reader *reader, const char *count)
{
    if (reader->summary.planned && reader->summary.finished == reader->planned)
        reader->number = 0;
    reader->summary.planned = true;
    reader->planned += g_ascii_strtoull(count, NULL, 10);
}

static void read_message(const Reader *reader, const char *text)
{
    if (reader->last && reader->last->status == TEST_FAILED && text[strspn(text, " |->")])
        results_note(&reader->last->message, text);
}

static bool starts_word(const char *line, const char *word)
{
    return g_str_has_prefix(line, word) && (!line[strlen(word)] || line[strlen(word)] == ' ');
}

static void read_line(Reader *reader, char *line)
{
    int indent = (int)strspn(line, " ");
    char *text = g_strchomp(line) + MIN((size_t)indent, strlen(line));
    bool in_block = reader->block_indent >= 0 && (indent >= reader->block_indent || !*text);
    if (in_block) {
        if (indent == reader->block_indent && g_str_equal(text, "..."))
            reader->block_indent = -1;
        else if (g_str_has_prefix(text, "message:") || g_str_has_prefix(text, "error:"))
            read_message(reader, strchr(text, ':') + 1);
        return;
    }
    reader->block_indent = indent && g_str_equal(text, "---") ? indent : -1;
    unsigned depth = indent / SUBTEST_INDENT;
    if (indent % SUBTEST_INDENT || depth > DEPTH_LIMIT)
        return;
    if (starts_word(text, "ok") || starts_word(text, "not ok"))
        read_test(reader, depth, *text == 'o', strstr(text, "ok") + strlen("ok"));
    else if (!depth && g_str_has_prefix(text, "1..") && g_ascii_isdigit(text[3]))
        read_plan(reader, text + 3);
    else if (g_str_has_prefix(text, "Bail out!"))
        reader->broken = true, results_note(&reader->results->outside, text);
    else if (*text == '#' && !g_str_has_prefix(text, "# Subtest"))
        read_message(reader, text + 1);
}

TapSummary tap_parse(GBytes *text, const char *unit, Results *results)
{
    Reader reader = {.unit = unit, .results = results, .block_indent = -1};
    for (size_t depth = 0; depth <= DEPTH_LIMIT; depth++)
        reader.first_child[depth] = results->tests->len;
    g_autofree char *lines = text_from_bytes(text);
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));)
        read_line(&reader, line);
    reader.summary.complete =
        reader.summary.planned && reader.summary.finished == reader.planned && !reader.broken;
    return reader.summary;
}
