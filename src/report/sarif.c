/* SARIF 2.1.0, for code scanning: a result for each mutant that needs attention. */
#include "base/json.h"
#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

/* In a SARIF message, brackets make links and braces stand for arguments. */
static void add_message(Json *parent, const char *key, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (strchr("[]\\", *at))
            g_string_append_c(escaped, '\\');
        else if (strchr("{}", *at))
            g_string_append_c(escaped, *at);
        g_string_append_c(escaped, *at);
    }
    json_add_text(json_add_object(parent, key), "text", escaped->str);
}

static void add_tool(Json *run, const Record *record)
{
    static const char *const rules[][2] = {
        {"survived", "No test noticed this change."},
        {"invalid", "This mutant has no verdict, or its reason to survive is stale."},
    };
    Json *driver = json_add_object(json_add_object(run, "tool"), "driver");
    json_add_text(driver, "name", "mutate");
    json_add_text(driver, "version", record->mutate_version);
    Json *list = json_add_array(driver, "rules");
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        Json *rule = json_add_object(list, NULL);
        json_add_text(rule, "id", rules[i][0]);
        add_message(rule, "shortDescription", rules[i][1]);
    }
}

static void add_invocation(Json *run, const Record *record)
{
    bool invalid = status_to_exit(record->status) == EXIT_INVALID;
    Json *invocation = json_add_object(json_add_array(run, "invocations"), NULL);
    json_add_flag(invocation, "executionSuccessful", !invalid);
    json_add_number(invocation, "exitCode", status_to_exit(record->status));
    g_autoptr(GPtrArray) messages = strings_new();
    g_ptr_array_add(messages, wording_outcome(record));
    strings_add(messages, record->problem, NULL);
    strings_extend(messages, strings_vector(record->errors));
    Json *notifications = json_add_array(invocation, "toolExecutionNotifications");
    FOR_EACH (char, message, messages) {
        Json *notification = json_add_object(notifications, NULL);
        json_add_text(notification, "level", invalid ? "error" : "note");
        add_message(notification, "message", message);
    }
}

static void add_result(Json *results, const Record *record, const Entry *entry)
{
    bool survived = entry->verdict == VERDICT_SURVIVED;
    g_autofree char *message = wording_finding(record, entry);
    Json *result = json_add_object(results, NULL);
    json_add_text(result, "ruleId", survived ? "survived" : "invalid");
    json_add_text(result, "level", survived ? "error" : "warning");
    add_message(result, "message", message);
    json_add_text(json_add_object(result, "partialFingerprints"), "mutantId/v1", entry->id);
    Json *place = json_add_object(json_add_object(json_add_array(result, "locations"), NULL),
                                  "physicalLocation");
    g_autofree char *path = entry_path(record, entry);
    g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
    json_add_text(json_add_object(place, "artifactLocation"), "uri", uri);
    Json *region = json_add_object(place, "region");
    json_add_number(region, "startLine", MAX(entry->line, 1));
    json_add_number(region, "startColumn", MAX(entry->column, 1));
    json_add_number(region, "endLine", MAX(entry->end_line, 1));
    json_add_number(region, "endColumn", MAX(entry->end_column, 1));
}

void report_sarif(GString *out, const Record *record)
{
    g_autoptr(Json) log = json_add_object(NULL, NULL);
    json_add_text(log, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_add_text(log, "version", "2.1.0");
    Json *run = json_add_object(json_add_array(log, "runs"), NULL);
    add_tool(run, record);
    add_invocation(run, record);
    json_add_text(run, "columnKind", "utf16CodeUnits");
    /* An empty list would say that all is well. */
    Json *results = wording_stands(record) ? json_add_array(run, "results") : NULL;
    FOR_EACH (const Entry, entry, record->mutants)
        if (wording_needs_attention(record, entry))
            add_result(results, record, entry);
    g_autofree char *text = json_print(log);
    g_string_append(out, text);
}
