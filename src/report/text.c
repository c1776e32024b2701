/* For a person at a terminal: a line for each mutant, then the survivors, then one closing line. */
#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

#define BOLD "1"
#define DIM "2"
#define RED "31"
#define GREEN "32"
#define YELLOW "33"

enum {
    COLUMN_LIMIT = 40
};

typedef struct {
    GString *out;
    bool colour;
} Page;

static void put(const Page *page, const char *style, const char *format, ...) G_GNUC_PRINTF(3, 4);
static void put(const Page *page, const char *style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = text_printable(raw, -1);
    if (page->colour && style)
        g_string_append_printf(page->out, "\033[%sm%s\033[0m", style, text);
    else
        g_string_append(page->out, text);
}

/* With `as_diff`, each line is coloured by its mark. */
static void put_block(const Page *page, const char *indent, const char *text, bool as_diff)
{
    g_autofree char *unix_text = text_replace(text, "\r\n", "\n");
    g_auto(GStrv) lines = g_strsplit(unix_text, "\n", -1);
    for (char **line = lines; *line && (**line || line[1]); line++) {
        const char *style = !as_diff ? NULL : **line == '-' ? RED : **line == '+' ? GREEN : DIM;
        put(page, style, "%s%s", **line ? indent : "", *line);
        put(page, NULL, "\n");
    }
}

static char *place_of(const Entry *entry)
{
    g_autofree char *file = text_one_line(entry->file);
    return g_strdup_printf("%s:%u", file, entry->line);
}

static const char *style_of(const Record *record, const Entry *entry)
{
    if (entry->control || entry->verdict == VERDICT_EQUIVALENT)
        return DIM;
    if (entry->verdict == VERDICT_SURVIVED)
        return RED;
    return entry->verdict == VERDICT_KILLED && !entry_is_invalid(record, entry) ? GREEN : YELLOW;
}

static bool has_long_detail(const Entry *entry)
{
    return entry->verdict == VERDICT_UNVIABLE && entry->detail && strchr(entry->detail, '\n');
}

static void put_lines(const Page *page, const Record *record)
{
    int verdict_width = 0;
    int id_width = 0;
    int place_width = 0;
    FOR_EACH (const Entry, entry, record->mutants) {
        g_autofree char *place = place_of(entry);
        verdict_width = MAX(verdict_width, (int)strlen(verdict_names[entry->verdict]));
        id_width = CLAMP((int)strlen(entry->id), id_width, COLUMN_LIMIT);
        place_width = CLAMP((int)strlen(place), place_width, COLUMN_LIMIT);
    }
    FOR_EACH (const Entry, entry, record->mutants) {
        g_autofree char *id = text_one_line(entry->id);
        g_autofree char *place = place_of(entry);
        g_autofree char *evidence = has_long_detail(entry) && wording_needs_attention(record, entry)
                                        ? text_first_line(entry->detail)
                                        : wording_evidence(record, entry);
        put(page, style_of(record, entry), "  %-*s", verdict_width, verdict_names[entry->verdict]);
        put(page, NULL, "  %-*s  ", id_width, id);
        put(page, DIM, "%-*s", place_width, place);
        put(page, NULL, "  %s\n", evidence);
    }
}

/* A survivor, or a mutant that makes the round invalid and has more to show than its line. */
static void put_finding(const Page *page, const Entry *entry)
{
    g_autofree char *id = text_one_line(entry->id);
    g_autofree char *place = place_of(entry);
    put(page, NULL, "\n");
    bool survived = entry->verdict == VERDICT_SURVIVED;
    put(page, BOLD ";" RED, "%s %s%s", id, survived ? "" : "is ", verdict_names[entry->verdict]);
    put(page, NULL, " at %s", place);
    if (entry->operator)
        put(page, NULL, " (%s)", entry->operator);
    put(page, NULL, "\n");
    put_block(page, "  ", entry->why ? entry->why : "", false);
    if (has_long_detail(entry))
        put_block(page, "  | ", entry->detail, false);
    else if (entry->detail)
        put(page, NULL, "  Cause: %s.\n", entry->detail);
    put_block(page, "    ", entry->diff, true);
    if (survived)
        put(page, NULL, "  " SURVIVOR_QUESTIONS "\n");
    if (entry->exemption) {
        put(page, NULL, "  If no test can kill it, add this under `exempt:` in mutate.yaml:\n");
        put_block(page, "", entry->exemption, false);
    }
}

void report_terminal(GString *out, const Record *record, bool colour)
{
    const Page *page = &(Page){out, colour};
    g_autofree char *title = wording_title(record);
    g_autofree char *about = record->about ? text_first_line(record->about) : NULL;
    put(page, BOLD, "%s", title);
    put(page, NULL, "%s%s\n", about ? ": " : "", about ? about : "");
    if (wording_stands(record))
        put_lines(page, record);
    if (record->problem_output)
        put_block(page, "  | ", record->problem_output, false);
    g_autoptr(GPtrArray) grounds = wording_grounds(record);
    FOR_EACH (char, sentence, grounds) {
        put(page, DIM, "%s", sentence);
        put(page, NULL, "\n");
    }
    FOR_EACH (const Entry, entry, record->mutants)
        if (wording_needs_attention(record, entry) &&
            (entry->verdict == VERDICT_SURVIVED || entry->exemption || has_long_detail(entry)))
            put_finding(page, entry);
    put(page, NULL, "\n");
    FOR_EACH (char, error, record->errors)
        put_block(page, "", error, false);
    if (record->problem)
        put(page, NULL, "error: %s\n", record->problem);
    g_autofree char *outcome = wording_outcome(record);
    put(page,
        record->status == STATUS_OK          ? BOLD ";" GREEN
        : record->status == STATUS_SURVIVORS ? BOLD ";" RED
                                             : BOLD ";" YELLOW,
        "%s", outcome);
    put(page, NULL, "\n");
}

void report_text(GString *out, const Record *record)
{
    report_terminal(out, record, false);
}
