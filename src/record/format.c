/* The record's format. schemas/record.json describes the same, and a test holds them together. */
#include "record/record.h"

#include "base/files.h"
#include "record/shape.h"

static const size_t RECORD_LIMIT = MEGABYTES(256);

static const Shape test_name_shape, entry_shape, file_shape, suite_shape, dropped_shape,
    omission_shape, exemption_shape, gate_shape, record_shape;

void test_name_free(TestName *name)
{
    shape_free(&test_name_shape, name);
}

void entry_free(Entry *entry)
{
    shape_free(&entry_shape, entry);
}

static void file_free(void *file)
{
    shape_free(&file_shape, file);
}

static void suite_free(void *suite)
{
    shape_free(&suite_shape, suite);
}

static void dropped_free(void *dropped)
{
    shape_free(&dropped_shape, dropped);
}

static void exemption_record_free(void *exemption)
{
    shape_free(&exemption_shape, exemption);
}

static void omission_free(void *omission)
{
    shape_free(&omission_shape, omission);
}

static void gate_free(void *gate)
{
    shape_free(&gate_shape, gate);
}

void record_free(Record *record)
{
    shape_free(&record_shape, record);
}

#define MEMBER(Type, field, name, how, ...)                                               \
    {                                                                                     \
        .key = (name), .kind = MEMBER_##how, .offset = offsetof(Type, field), __VA_ARGS__ \
    }
#define REQUIRED .required = true
#define OPTIONAL .required = false
#define SPARSE .sparse = true
#define A_MESSAGE .origin = ORIGIN_MESSAGE
#define A_NAME .origin = ORIGIN_NAME

// clang-format off
static const Shape test_name_shape = {sizeof(TestName), (GDestroyNotify)test_name_free, (const Member[]){
    MEMBER(TestName, file, "file", TEXT, REQUIRED),
    MEMBER(TestName, project, "project", TEXT, A_NAME),
    MEMBER(TestName, name, "name", TEXT, A_NAME),
    MEMBER(TestName, ordinal, "ordinal", COUNT, OPTIONAL),
    {0},
}, true};

static const Shape entry_shape = {sizeof(Entry), (GDestroyNotify)entry_free, (const Member[]){
    MEMBER(Entry, id, "id", TEXT, REQUIRED),
    MEMBER(Entry, file, "file", TEXT, REQUIRED),
    MEMBER(Entry, line, "line", COUNT, REQUIRED),
    MEMBER(Entry, verdict, "verdict", NAME, REQUIRED, .names = verdict_names),
    MEMBER(Entry, by, "by", NAME, .names = killed_by_names),
    MEMBER(Entry, reason, "reason", NAME, .names = reason_names),
    MEMBER(Entry, effect, "effect", NAME, .names = effect_names),
    MEMBER(Entry, control, "control", FLAG, OPTIONAL),
    MEMBER(Entry, killed_by, "killedBy", OBJECT, .shape = &test_name_shape),
    MEMBER(Entry, detail, "detail", TEXT, A_MESSAGE),
    MEMBER(Entry, method, "method", TEXT, OPTIONAL),
    MEMBER(Entry, reach, "reach", TEXT, OPTIONAL),
    MEMBER(Entry, executed_by, "executedBy", LIST, SPARSE, .shape = &test_name_shape),
    MEMBER(Entry, executors, "executedByCount", COUNT, SPARSE),
    MEMBER(Entry, unconfined, "unconfined", FLAG, SPARSE),
    MEMBER(Entry, runs, "runs", STRINGS, OPTIONAL),
    MEMBER(Entry, seconds, "seconds", SECONDS, OPTIONAL),
    MEMBER(Entry, log, "log", TEXT, OPTIONAL),
    MEMBER(Entry, why, "why", TEXT, OPTIONAL),
    MEMBER(Entry, operator, "operator", TEXT, OPTIONAL),
    MEMBER(Entry, killer, "killer", TEXT, OPTIONAL),
    MEMBER(Entry, equivalent, "equivalent", TEXT, OPTIONAL),
    MEMBER(Entry, column, "column", COUNT, OPTIONAL),
    MEMBER(Entry, end_line, "endLine", COUNT, OPTIONAL),
    MEMBER(Entry, end_column, "endColumn", COUNT, OPTIONAL),
    MEMBER(Entry, find, "find", TEXT, REQUIRED),
    MEMBER(Entry, replace, "replace", TEXT, REQUIRED),
    MEMBER(Entry, diff, "diff", TEXT, REQUIRED),
    MEMBER(Entry, exemption, "exemption", TEXT, OPTIONAL),
    {0},
}, false};

static const Shape file_shape = {sizeof(FileRecord), file_free, (const Member[]){
    MEMBER(FileRecord, path, "path", TEXT, REQUIRED),
    MEMBER(FileRecord, sha256, "sha256", TEXT, REQUIRED),
    MEMBER(FileRecord, source, "source", TEXT, OPTIONAL),
    {0},
}, false};

static const Shape suite_shape = {sizeof(SuiteRecord), suite_free, (const Member[]){
    MEMBER(SuiteRecord, runner, "runner", TEXT, REQUIRED),
    MEMBER(SuiteRecord, version, "version", TEXT, OPTIONAL),
    MEMBER(SuiteRecord, root, "root", TEXT, REQUIRED),
    MEMBER(SuiteRecord, tests, "tests", STRINGS, REQUIRED),
    MEMBER(SuiteRecord, baseline_seconds, "baselineSeconds", SECONDS, OPTIONAL),
    MEMBER(SuiteRecord, traced, "tracedFiles", COUNT, SPARSE),
    MEMBER(SuiteRecord, baseline, "baseline", LIST, REQUIRED, .shape = &test_name_shape),
    {0},
}, false};

static const Shape dropped_shape = {sizeof(Dropped), dropped_free, (const Member[]){
    MEMBER(Dropped, rule, "rule", TEXT, REQUIRED),
    MEMBER(Dropped, count, "count", COUNT, REQUIRED),
    {0},
}, false};

static const Shape omission_shape = {sizeof(Omission), omission_free, (const Member[]){
    MEMBER(Omission, standing, "reason", NAME, REQUIRED, .names = standing_names),
    MEMBER(Omission, files, "files", STRINGS, REQUIRED),
    {0},
}, false};

static const Shape exemption_shape = {sizeof(ExemptionRecord), exemption_record_free, (const Member[]){
    MEMBER(ExemptionRecord, place, "place", TEXT, REQUIRED),
    MEMBER(ExemptionRecord, mutants, "mutants", STRINGS, REQUIRED),
    MEMBER(ExemptionRecord, partial, "partial", FLAG, OPTIONAL),
    {0},
}, false};

static const Shape gate_shape = {sizeof(GateRecord), gate_free, (const Member[]){
    MEMBER(GateRecord, path, "path", TEXT, REQUIRED),
    MEMBER(GateRecord, folder, "folder", TEXT, REQUIRED),
    MEMBER(GateRecord, scope, "scope", TEXT, REQUIRED),
    MEMBER(GateRecord, base, "base", TEXT, OPTIONAL),
    MEMBER(GateRecord, lines, "lines", STRINGS, REQUIRED),
    MEMBER(GateRecord, changed_files, "changedFiles", COUNT, REQUIRED),
    MEMBER(GateRecord, dropped, "dropped", LIST, .shape = &dropped_shape),
    MEMBER(GateRecord, omissions, "leftOut", LIST, .shape = &omission_shape),
    MEMBER(GateRecord, exemptions, "exemptions", LIST, .shape = &exemption_shape),
    {0},
}, false};

static const Shape record_shape = {sizeof(Record), (GDestroyNotify)record_free, (const Member[]){
    MEMBER(Record, format, "format", COUNT, REQUIRED),
    MEMBER(Record, status, "status", NAME, REQUIRED, .names = status_names),
    MEMBER(Record, isolation, "isolation", TEXT, REQUIRED),
    MEMBER(Record, problem, "problem", TEXT, A_MESSAGE),
    MEMBER(Record, problem_output, "problemOutput", TEXT, A_MESSAGE),
    MEMBER(Record, errors, "errors", STRINGS, OPTIONAL),
    MEMBER(Record, notes, "notes", STRINGS, A_MESSAGE),
    MEMBER(Record, id, "id", TEXT, REQUIRED),
    MEMBER(Record, mutate_version, "mutateVersion", TEXT, REQUIRED),
    MEMBER(Record, started, "started", TEXT, REQUIRED),
    MEMBER(Record, seconds, "seconds", SECONDS, OPTIONAL),
    MEMBER(Record, spec, "spec", TEXT, OPTIONAL),
    MEMBER(Record, gate, "gate", OBJECT, .shape = &gate_shape),
    MEMBER(Record, about, "about", TEXT, OPTIONAL),
    MEMBER(Record, commit, "commit", TEXT, OPTIONAL),
    MEMBER(Record, dirty, "dirty", FLAG, REQUIRED),
    MEMBER(Record, edited, "edited", STRINGS, OPTIONAL),
    MEMBER(Record, edited_meanwhile, "editedMeanwhile", STRINGS, OPTIONAL),
    MEMBER(Record, tree, "tree", TEXT, OPTIONAL),
    MEMBER(Record, jobs, "jobs", COUNT, OPTIONAL),
    MEMBER(Record, only, "only", STRINGS, OPTIONAL),
    MEMBER(Record, shard, "shard", COUNT, REQUIRED),
    MEMBER(Record, shards, "shards", COUNT, REQUIRED),
    MEMBER(Record, total, "total", COUNT, REQUIRED),
    MEMBER(Record, mutants, "mutants", LIST, REQUIRED, .shape = &entry_shape),
    MEMBER(Record, suites, "suites", LIST, REQUIRED, .shape = &suite_shape),
    MEMBER(Record, files, "files", LIST, REQUIRED, .shape = &file_shape),
    {0},
}, false};
// clang-format on

Record *record_new(void)
{
    Record *record = shape_new(&record_shape);
    record->format = RECORD_FORMAT;
    record->shard = record->shards = 1;
    return record;
}

Entry *entry_new(void)
{
    return shape_new(&entry_shape);
}

SuiteRecord *suite_record_new(void)
{
    return shape_new(&suite_shape);
}

GateRecord *gate_record_new(void)
{
    return shape_new(&gate_shape);
}

Record *record_copy(const Record *record, const TextFilter *filter)
{
    return shape_copy(&record_shape, record, filter);
}

static char *print(const Shape *shape, const void *object, const TextFilter *filter,
                   bool is_indented)
{
    GString *out = g_string_new(NULL);
    shape_print(shape, object, (Printer){out, filter, is_indented, 0});
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}

char *record_to_json(const Record *record, const TextFilter *filter)
{
    return print(&record_shape, record, filter, true);
}

char *entry_to_json(const Entry *entry)
{
    return print(&entry_shape, entry, NULL, false);
}

static void take_entry(const Json *line, void *entries)
{
    Entry *entry = shape_read(&entry_shape, line, NULL);
    if (entry)
        g_ptr_array_add(entries, entry);
}

GPtrArray *entries_read(const char *path)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_autoptr(GBytes) lines = file_read(AT_FDCWD, path, RECORD_LIMIT, NULL);
    if (lines)
        json_parse_lines(lines, take_entry, entries, NULL);
    return entries;
}

bool record_is_at(const char *path)
{
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_excerpt(path, MEGABYTES(1)) : NULL;
    return text && *text == '{' && strstr(text, "\"mutateVersion\":");
}

static Record *record_of(const Json *json, const char *path, GError **error)
{
    if (json_number(json, "format") > RECORD_FORMAT)
        return fail(error, "%s has format %g, and this mutate reads format %d; upgrade mutate",
                    path, json_number(json, "format"), RECORD_FORMAT),
               NULL;
    Record *record = shape_read(&record_shape, json, error);
    if (!record)
        g_prefix_error(error, "%s is not a record that mutate wrote: $", path);
    return record;
}

Record *record_read(const char *path, GError **error)
{
    g_autoptr(Json) json = json_read(path, RECORD_LIMIT, error);
    return json ? record_of(json, path, error) : NULL;
}

Record *record_read_head(const char *path)
{
    g_autoptr(GBytes) bytes = file_read(AT_FDCWD, path, RECORD_LIMIT, NULL);
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : "";
    /* The long lists come last, and no string holds a line break. */
    const char *lists = strstr(text, "\n \"mutants\":");
    if (!lists)
        return record_read(path, NULL);
    g_autofree char *head = g_strdup_printf("%.*s\"mutants\": [], \"suites\": [], \"files\": []}",
                                            (int)(lists - text), text);
    g_autoptr(Json) json = json_parse(head, strlen(head), NULL);
    return record_of(json, path, NULL);
}
