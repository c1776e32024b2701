/* For a pull request or a step summary: what needs attention, and the rest folded away. */
#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

/* GitHub takes a comment of at most 65,536 characters. */
enum {
    FINDINGS_BUDGET = 40000,
    TOTAL_BUDGET = 60000
};

static void put_text(GString *out, const char *text)
{
    g_autofree char *line = text_one_line(text);
    for (const char *at = line; *at; at++) {
        if (strchr("<>&@", *at))
            g_string_append_printf(out, *at == '@' ? "&#%d;&#8203;" : "&#%d;", *at);
        else if (strchr("\\`*_[]|~#!$", *at) ||
                 (*at == ':' && at[1] != ' ' && !g_ascii_isdigit(at[1])))
            g_string_append_printf(out, "\\%c", *at);
        else
            g_string_append_c(out, *at);
    }
}

static void put_paragraph(GString *out, const char *lead, const char *text, const char *trail)
{
    g_string_append(out, lead);
    put_text(out, text);
    g_string_append(out, trail);
}

/* The fence is longer than any run of backticks inside it. */
static void put_block(GString *out, const char *language, const char *text)
{
    g_autofree char *unix_text = text_replace(text, "\r\n", "\n");
    g_autofree char *code = g_strchomp(text_printable(unix_text, -1));
    size_t longest = 2;
    for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_string_append_printf(out, "%s%s\n%s\n%s\n\n", fence, language, code, fence);
}

static void put_finding(GString *out, const Record *record, const Entry *entry)
{
    g_autofree char *heading = g_strdup_printf("%s: %s at %s:%u", verdict_names[entry->verdict],
                                               entry->id, entry->file, entry->line);
    g_autofree char *evidence = wording_evidence(record, entry);
    put_paragraph(out, "### ", heading, "\n\n");
    if (entry->why)
        put_paragraph(out, "Why: ", entry->why, "\n\n");
    put_paragraph(out, "Evidence: ", evidence, "\n\n");
    put_block(out, "diff", entry->diff);
    if (entry->exemption)
        put_block(out, "yaml", entry->exemption);
}

static void put_rest(GString *out, const Record *record, unsigned unshown)
{
    g_string_append(out, "<details><summary>Every mutant</summary>\n\n"
                         "| Verdict | Mutant | Place | Evidence |\n|---|---|---|---|\n");
    unsigned rows = 0;
    for (; rows < record->mutants->len && out->len < TOTAL_BUDGET; rows++) {
        const Entry *entry = record->mutants->pdata[rows];
        g_autofree char *evidence = wording_evidence(record, entry);
        put_paragraph(out, "| ", verdict_names[entry->verdict], "");
        put_paragraph(out, " | ", entry->id, "");
        put_paragraph(out, " | ", entry->file, "");
        g_string_append_printf(out, ":%u", entry->line);
        put_paragraph(out, " | ", evidence, " |\n");
    }
    g_string_append(out, "\n</details>\n");
    if (unshown || rows < record->mutants->len)
        g_string_append_printf(out,
                               "\nLeft out for length: %u of the findings and %u of the rows. "
                               "The HTML report has them all.\n",
                               unshown, record->mutants->len - rows);
}

void report_markdown(GString *out, const Record *record)
{
    g_autofree char *title = wording_title(record);
    g_autofree char *outcome = wording_outcome(record);
    put_paragraph(out, "## mutate: ", title, "\n\n");
    put_paragraph(out, "**", outcome, "**\n\n");
    if (record->problem)
        put_block(out, "text", record->problem);
    FOR_EACH (char, error, record->errors)
        put_block(out, "text", error);
    g_autoptr(GPtrArray) grounds = wording_grounds(record);
    FOR_EACH (char, sentence, grounds)
        put_paragraph(out, "- ", sentence, "\n");
    g_string_append_c(out, '\n');
    if (record_tally(record).verdicts[VERDICT_SURVIVED])
        g_string_append(out, "Ask of each survivor: " SURVIVOR_QUESTIONS "\n\n");
    unsigned unshown = 0;
    FOR_EACH (const Entry, entry, record->mutants) {
        if (!wording_needs_attention(record, entry))
            continue;
        if (out->len + strlen(entry->diff) < FINDINGS_BUDGET)
            put_finding(out, record, entry);
        else
            unshown++;
    }
    if (wording_stands(record) && record->mutants->len)
        put_rest(out, record, unshown);
}
