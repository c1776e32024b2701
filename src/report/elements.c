/* The format of mutation-testing-elements, which Stryker's viewers read. */
#include "base/json.h"
#include "language/language.h"
#include "report/report.h"
#include "report/wording.h"

/* Those viewers count `Timeout` as a kill, so no mutant without a verdict is given that status. */
static const char *status_of(const Entry *entry)
{
    switch (entry->verdict) {
    case VERDICT_VOID:
        return "Pending";
    case VERDICT_KILLED:
        return "Killed";
    case VERDICT_SURVIVED:
        return entry->reach && (entry->executors || !entry->executed_by) ? "Survived"
                                                                         : "NoCoverage";
    case VERDICT_EQUIVALENT:
        return "Ignored";
    case VERDICT_UNVIABLE:
        return "CompileError";
    case VERDICT_INCONCLUSIVE:
        return "RuntimeError";
    }
    g_assert_not_reached();
}

static void add_position(Json *location, const char *key, unsigned line, unsigned column)
{
    Json *position = json_add_object(location, key);
    json_add_number(position, "line", MAX(line, 1));
    json_add_number(position, "column", MAX(column, 1));
}

static void add_mutant(Json *mutants, const Record *record, const Entry *entry)
{
    Json *mutant = json_add_object(mutants, NULL);
    json_add_text(mutant, "id", entry->id);
    json_add_text(mutant, "mutatorName", entry->operator? entry->operator: "aimed");
    json_add_text(mutant, "description", entry->why);
    json_add_text(mutant, "replacement", entry->replace);
    Json *location = json_add_object(mutant, "location");
    add_position(location, "start", entry->line, entry->column);
    add_position(location, "end", entry->end_line, entry->end_column);
    json_add_text(mutant, "status", status_of(entry));
    g_autofree char *reason =
        wording_stands(record) ? wording_evidence(record, entry) : wording_outcome(record);
    json_add_text(mutant, "statusReason", reason);
    g_autofree char *killer = entry->by == BY_TEST ? test_name_label(entry->killed_by) : NULL;
    if (killer)
        json_add_text(json_add_array(mutant, "killedBy"), NULL, killer);
}

/* The list under `key` in the member of `parent` for this path, made on first use. */
static Json *list_for(GHashTable *lists, Json *parent, const char *path, const char *key,
                      Json **made)
{
    Json *list = g_hash_table_lookup(lists, path);
    *made = list ? NULL : json_add_object(parent, path);
    if (!list) {
        list = json_add_array(*made, key);
        g_hash_table_insert(lists, g_strdup(path), list);
    }
    return list;
}

/* The viewers highlight by the language's name, in lower case. */
static char *highlighting(const char *path)
{
    const Grammar *grammar = grammar_of(path);
    return g_ascii_strdown(grammar ? grammar->name : "text", -1);
}

static void add_files(Json *report, const Record *record)
{
    Json *files = json_add_object(report, "files");
    g_autoptr(GHashTable) lists = table_new(NULL);
    FOR_EACH (const Entry, entry, record->mutants) {
        if (entry->control)
            continue;
        Json *made;
        g_autofree char *path = entry_path(record, entry);
        add_mutant(list_for(lists, files, path, "mutants", &made), record, entry);
        const FileRecord *file = made ? record_file(record, path) : NULL;
        if (made) {
            g_autofree char *language = highlighting(entry->file);
            json_add_text(made, "language", language);
            json_add_text(made, "source", file && file->source ? file->source : "");
        }
    }
}

static void add_tests(Json *report, const Record *record)
{
    Json *files = json_add_object(report, "testFiles");
    g_autoptr(GHashTable) lists = table_new(NULL);
    FOR_EACH (const SuiteRecord, suite, record->suites)
        FOR_EACH (const TestName, name, suite->baseline) {
            Json *made;
            Json *test = json_add_object(list_for(lists, files, name->file, "tests", &made), NULL);
            g_autofree char *label = test_name_label(name);
            json_add_text(test, "id", label);
            json_add_text(test, "name", name->name ? name->name : label);
        }
}

void report_elements(GString *out, const Record *record)
{
    g_autoptr(Json) report = json_add_object(NULL, NULL);
    json_add_text(report, "schemaVersion", "2");
    /* The format requires these. One survivor is one too many. */
    Json *thresholds = json_add_object(report, "thresholds");
    json_add_number(thresholds, "high", 100);
    json_add_number(thresholds, "low", 100);
    Json *framework = json_add_object(report, "framework");
    json_add_text(framework, "name", "mutate");
    json_add_text(framework, "version", record->mutate_version);
    Json *config = json_add_object(report, "config");
    g_autofree char *outcome = wording_outcome(record);
    json_add_text(config, "status", status_names[record->status]);
    json_add_text(config, "outcome", outcome);
    add_files(report, record);
    add_tests(report, record);
    g_autofree char *text = json_print(report);
    g_string_append(out, text);
}
