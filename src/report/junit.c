/* For CI systems: a test case for the round, and one for each mutant. A survivor is a failure. */
#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

typedef struct {
    GString *body;
    unsigned failures;
    unsigned errors;
    unsigned skipped;
} Cases;

static void put_escaped(GString *out, const char *lead, const char *text, const char *trail)
{
    g_autofree char *printable = text_printable(text, -1);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append_printf(out, "%s%s%s", lead, escaped, trail);
}

/* `outcome` is the child element's name, or NULL for a pass. */
static void put_case(Cases *cases, const char *class_name, const char *name, double seconds,
                     const char *outcome, const char *message, const char *text)
{
    GString *out = cases->body;
    put_escaped(out, "    <testcase classname=\"", class_name, "\"");
    put_escaped(out, " name=\"", name, "\"");
    g_string_append_printf(out, " time=\"%.3f\"%s>", seconds, outcome ? "" : "/");
    if (outcome) {
        g_string_append_printf(out, "<%s", outcome);
        put_escaped(out, " message=\"", message, "\">");
        put_escaped(out, "", text, "");
        g_string_append_printf(out, "</%s></testcase>", outcome);
        cases->failures += g_str_equal(outcome, "failure");
        cases->errors += g_str_equal(outcome, "error");
        cases->skipped += g_str_equal(outcome, "skipped");
    }
    g_string_append_c(out, '\n');
}

static const char *outcome_of(const Record *record, const Entry *entry)
{
    if (!wording_stands(record))
        return "skipped";
    if (entry_is_invalid(record, entry))
        return "error";
    if (entry->control || entry->verdict == VERDICT_KILLED)
        return NULL;
    return entry->verdict == VERDICT_SURVIVED ? "failure" : "skipped";
}

void report_junit(GString *out, const Record *record)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Cases cases = {.body = body};
    g_autofree char *title = wording_title(record);
    g_autofree char *outcome = wording_outcome(record);
    g_autofree char *errors = strings_join(record->errors, "\n");
    put_case(&cases, "mutate", "the round stands", 0,
             status_to_exit(record->status) == EXIT_INVALID ? "error" : NULL, outcome,
             record->problem ? record->problem : errors);
    FOR_EACH (const Entry, entry, record->mutants) {
        g_autofree char *evidence = wording_evidence(record, entry);
        g_autofree char *message =
            g_strdup_printf("%s at line %u%s%s", verdict_names[entry->verdict], entry->line,
                            *evidence ? ": " : "", evidence);
        put_case(&cases, entry->file, entry->id, entry->seconds, outcome_of(record, entry), message,
                 entry->diff);
    }
    g_autofree char *counts = g_strdup_printf(
        "tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\"",
        record->mutants->len + 1, cases.failures, cases.errors, cases.skipped, record->seconds);
    g_string_append_printf(
        out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"mutate\" %s>\n",
        counts);
    put_escaped(out, "  <testsuite name=\"", title, "\"");
    g_string_append_printf(out, " %s>\n%s  </testsuite>\n</testsuites>\n", counts, body->str);
}
