/* One page that needs no network. The record goes in as data, which page/page.js shows as text. */
#include "base/assets.h"
#include "base/json.h"
#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

static void add_printable(Json *json, const char *key, const char *text)
{
    g_autofree char *unix_text = text ? text_replace(text, "\r\n", "\n") : NULL;
    g_autofree char *printable = text ? text_printable(unix_text, -1) : NULL;
    json_add_text(json, key, printable);
}

static void add_mutant(Json *mutants, const Record *record, const Entry *entry)
{
    Json *mutant = json_add_object(mutants, NULL);
    g_autofree char *evidence = wording_evidence(record, entry);
    g_autofree char *killer = entry->killed_by ? test_name_label(entry->killed_by) : NULL;
    add_printable(mutant, "id", entry->id);
    g_autofree char *path = entry_path(record, entry);
    add_printable(mutant, "file", path);
    json_add_number(mutant, "line", entry->line);
    json_add_text(mutant, "verdict", verdict_names[entry->verdict]);
    json_add_flag(mutant, "control", entry->control);
    json_add_flag(mutant, "attention", wording_needs_attention(record, entry));
    json_add_text(mutant, "evidence", evidence);
    json_add_text(mutant, "killer", killer && !*killer ? "the suite" : killer);
    add_printable(mutant, "message", entry->by == BY_TEST ? entry->detail : NULL);
    add_printable(mutant, "why", entry->why);
    add_printable(mutant, "diff", entry->diff);
    add_printable(mutant, "exemption", entry->exemption);
    json_add_strings(mutant, "runs", entry->runs);
}

static Json *page_data(const Record *record)
{
    Json *data = json_add_object(NULL, NULL);
    g_autoptr(GPtrArray) grounds = wording_grounds(record);
    g_autofree char *errors = strings_join(record->errors, "\n");
    add_printable(data, "about", record->about);
    add_printable(data, "problem", record->problem ? record->problem : *errors ? errors : NULL);
    add_printable(data, "output", record->problem_output);
    json_add_flag(data, "stands", wording_stands(record));
    json_add_strings(data, "grounds", grounds);
    json_add_text(data, "questions", SURVIVOR_QUESTIONS);
    Json *mutants = json_add_array(data, "mutants");
    FOR_EACH (const Entry, entry, record->mutants)
        add_mutant(mutants, record, entry);
    Json *sources = json_add_object(data, "sources");
    FOR_EACH (const FileRecord, file, record->files)
        add_printable(sources, file->path, file->source);
    return data;
}

void report_html(GString *out, const Record *record)
{
    g_autoptr(Json) data = page_data(record);
    g_autofree char *json = json_print_line(data);
    g_autofree char *plain_title = wording_title(record);
    g_autofree char *plain_outcome = wording_outcome(record);
    g_autofree char *title = g_markup_escape_text(plain_title, -1);
    g_autofree char *outcome = g_markup_escape_text(plain_outcome, -1);
    /* With no `<`, nothing in the data can end its element. */
    g_autofree char *inert = text_replace(json, "<", "\\u003c");
    const char *const slots[][2] = {
        {"{title}", title},
        {"{status}", status_names[record->status]},
        {"{outcome}", outcome},
        {"{style}", asset_text("report/page/page.css")},
        {"{script}", asset_text("report/page/page.js")},
        {"{data}", inert},
    };
    for (const char *at = asset_text("report/page/page.html"); *at;) {
        size_t slot = 0;
        while (slot < G_N_ELEMENTS(slots) && !g_str_has_prefix(at, slots[slot][0]))
            slot++;
        if (slot < G_N_ELEMENTS(slots)) {
            g_string_append(out, slots[slot][1]);
            at += strlen(slots[slot][0]);
        } else {
            g_string_append_c(out, *at++);
        }
    }
}
