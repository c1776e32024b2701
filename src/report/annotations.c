#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

static void put_escaped(GString *out, const char *text, const char *special)
{
    g_autofree char *printable = text_printable(text, -1);
    for (const char *at = printable; *at; at++)
        if (strchr(special, *at))
            g_string_append_printf(out, "%%%02X", *at);
        else
            g_string_append_c(out, *at);
}

static void put_message(GString *out, const char *text)
{
    g_string_append(out, "::");
    put_escaped(out, text, "%\n");
    g_string_append_c(out, '\n');
}

void report_annotations(GString *out, const Record *record)
{
    FOR_EACH (const Entry, entry, record->mutants) {
        if (!wording_needs_attention(record, entry))
            continue;
        g_autofree char *message = wording_finding(record, entry);
        g_string_append(out, "::error file=");
        g_autofree char *path = entry_path(record, entry);
        put_escaped(out, path, "%\n:,");
        g_string_append_printf(out, ",line=%u,endLine=%u,title=Mutant %s", entry->line,
                               entry->end_line, verdict_names[entry->verdict]);
        put_message(out, message);
    }
    if (status_to_exit(record->status) != EXIT_INVALID)
        return;
    g_autofree char *outcome = wording_outcome(record);
    g_autofree char *message = g_strjoin("\n", outcome, record->problem, NULL);
    g_string_append(out, "::error title=mutate");
    put_message(out, message);
}
