#include "runner/events.h"

#include "base/json.h"
#include "base/text.h"
#include "runner/executions.h"

#include <unistd.h>

typedef struct {
    Harness *harness;
    const Selection *selection;
    /* A later event with the same id replaces a test's result. */
    GHashTable *tests_by_id;
    /* The unit of each path that an event has named, or NULL if it was not asked for. */
    GHashTable *units_by_path;
    ExecutionReader executions;
    /* The runner has stopped a test. What fails after that says nothing of the mutant. */
    bool stopped;
    bool ended;
} Reader;

/* Only once, since there may be thousands. Returns the file's path. */
static char *write_targets(const Harness *harness)
{
    char *path = path_join(harness->folder, "targets");
    if (file_exists(harness->folder, "targets"))
        return path;
    g_autoptr(Json) list = json_add_array(NULL, NULL);
    FOR_EACH (char, target, harness->suite->targets) {
        g_autofree char *file = harness_path(harness, target);
        json_add_text(list, NULL, file);
    }
    g_autofree char *text = json_print_line(list);
    file_replace(path, text, NULL);
    return path;
}

static char *write_request(const Harness *harness, const Selection *selection)
{
    g_autoptr(Json) request = json_add_object(NULL, NULL);
    g_autoptr(GPtrArray) files = strings_new();
    events_add_files(harness, selection, files);
    json_add_strings(request, "files", files);
    Json *tests = selection->tests ? json_add_array(request, "tests") : NULL;
    if (tests)
        FOR_EACH (const Test, test, selection->tests) {
            g_autofree char *file = harness_path(harness, test->unit);
            Json *entry = json_add_object(tests, NULL);
            json_add_text(entry, "file", file);
            json_add_text(entry, "name", test->name);
        }
    g_autofree char *targets = write_targets(harness);
    json_add_text(request, "targets", targets);
    const GPtrArray *plants = workspace_planted(harness->workspace);
    Json *planted = json_add_array(request, "planted");
    if (plants)
        FOR_EACH (const Plant, plant, plants) {
            g_autofree char *file = harness_path(harness, plant->source->path);
            json_add_text(planted, NULL, file);
        }
    json_add_flag(request, "bail", selection->bail);
    static const char *const watches[] = {[WATCH_NONE] = "",
                                          [WATCH_HASTY] = "hasty",
                                          [WATCH_COUNTED] = "counted",
                                          [WATCH_TRACED] = "traced"};
    json_add_text(request, "watch", watches[selection->watch]);
    json_add_number(request, "patience", selection->patience);
    json_add_text(request, "hits", harness->hits_path);
    json_add_text(request, "report", harness->report_path);
    Json *moves = json_add_object(request, "moves");
    for (char **move = strings_vector(workspace_moves(harness->workspace)); *move; move += 2)
        json_add_text(moves, move[0], move[1]);
    return json_print_line(request);
}

char *events_post(Harness *harness, const Selection *selection)
{
    g_autofree char *path = path_join(harness->folder, "request");
    g_autofree char *request = write_request(harness, selection);
    /* If the write fails, the runner finds no request, and its run shows nothing. */
    tree_remove(AT_FDCWD, path);
    g_file_set_contents_full(path, request, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    if (selection->watch >= WATCH_COUNTED)
        close(open(harness->hits_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    return g_strconcat("MUTATE_REQUEST=", path, NULL);
}

void events_add_files(const Harness *harness, const Selection *selection, GPtrArray *argv)
{
    FOR_EACH (char, unit, selection->units)
        g_ptr_array_add(argv, harness_path(harness, unit));
}

static const char *unit_of(const Reader *reader, const Json *event)
{
    const char *path = json_string(event, "file");
    void *unit = NULL;
    if (g_hash_table_lookup_extended(reader->units_by_path, path, NULL, &unit))
        return unit;
    const char *below = path_below(reader->harness->top, path);
    FOR_EACH (char, selected, reader->selection->units)
        if (below && path_below(selected, below))
            unit = (char *)intern(below);
    g_hash_table_insert(reader->units_by_path, g_strdup(path), unit);
    return unit;
}

static void take_test(Reader *reader, const Json *event)
{
    Results *results = reader->harness->results;
    const char *unit = unit_of(reader, event);
    if (!unit)
        return;
    const char *id = json_text(event, "id");
    Test *test = id ? g_hash_table_lookup(reader->tests_by_id, id) : NULL;
    if (!test) {
        test = results_add(results, unit, json_text(event, "project"), json_string(event, "name"),
                           TEST_UNFINISHED);
        if (id)
            g_hash_table_insert(reader->tests_by_id, g_strdup(id), test);
    }
    test->status = json_says(event, "status", "passed")    ? TEST_PASSED
                   : json_says(event, "status", "failed")  ? TEST_FAILED
                   : json_says(event, "status", "skipped") ? TEST_SKIPPED
                                                           : TEST_UNFINISHED;
    if (reader->stopped)
        test->status = TEST_UNFINISHED;
    test->retried = test->retried || json_flag(event, "retried");
    test->seconds = json_number(event, "seconds");
    if (test->status == TEST_FAILED)
        results_note(&test->message, json_string(event, "message"));
}

static void note_target(const Reader *reader, GHashTable *table, const Json *event, const char *key)
{
    const char *target = path_below(reader->harness->top, json_string(event, "file"));
    if (!target)
        return;
    /* A file that was loaded in two versions has no one hash. */
    const char *earlier = g_hash_table_lookup(table, target);
    bool mixed =
        earlier && table == reader->harness->results->loaded && !json_says(event, key, earlier);
    g_hash_table_insert(table, g_strdup(target), g_strdup(mixed ? "" : json_string(event, key)));
}

static void take_execution(Reader *reader, const Json *event)
{
    const char *unit = json_text(event, "file") ? unit_of(reader, event) : NULL;
    if (unit || !json_text(event, "file"))
        executions_take(&reader->executions, unit, event);
}

static void take_stop(Reader *reader, const Json *event)
{
    Results *results = reader->harness->results;
    reader->stopped = results->began = true;
    results->runaway = json_flag(event, "runaway");
    results->ending.kind = END_TIMEOUT;
}

static void take_event(const Json *event, void *data)
{
    Reader *reader = data;
    Results *results = reader->harness->results;
    const char *kind = json_string(event, "event");
    const char *message = json_text(event, "message");
    if (g_str_equal(kind, "test"))
        take_test(reader, event);
    else if (g_str_equal(kind, "executed"))
        take_execution(reader, event);
    else if (g_str_equal(kind, "stopped"))
        take_stop(reader, event);
    else if (g_str_equal(kind, "untraceable"))
        results_note(&results->trace.obstacle, message);
    else if (g_str_equal(kind, "version"))
        results_note(&results->version, message);
    else if (g_str_equal(kind, "interpreter"))
        results_note(&results->interpreter, message);
    else if (g_str_equal(kind, "began"))
        results->began = true;
    else if (g_str_equal(kind, "unloadable") && !reader->stopped &&
             (!json_text(event, "file") || unit_of(reader, event)))
        results_add_load_error(results, unit_of(reader, event), message);
    else if (g_str_equal(kind, "outside"))
        results_note(&results->outside, message);
    else if (g_str_equal(kind, "crash"))
        results->began = results->cut_off = true;
    else if (g_str_equal(kind, "loaded"))
        note_target(reader, results->loaded, event, "sha256");
    else if (g_str_equal(kind, "parsed"))
        results->parsed = true;
    else if (g_str_equal(kind, "copy"))
        note_target(reader, results->other_copies, event, "message");
    else if (g_str_equal(kind, "tainted"))
        results_note(&results->tainted, message);
    else if (g_str_equal(kind, "end"))
        reader->ended = true;
}

void events_read(Harness *harness, const Selection *selection, Ending ending)
{
    Results *results = harness->results;
    g_autoptr(GHashTable) tests_by_id = table_new(NULL);
    g_autoptr(GHashTable) units_by_path = table_new(NULL);
    GBytes *hits =
        selection->watch == WATCH_TRACED ? harness_read(harness, harness->hits_path) : NULL;
    Reader reader = {.harness = harness,
                     .selection = selection,
                     .tests_by_id = tests_by_id,
                     .units_by_path = units_by_path,
                     .executions = executions_begin(&results->trace, hits)};
    g_autoptr(GBytes) lines = harness_read(harness, harness->report_path);
    g_autoptr(GError) error = NULL;
    if (lines && !json_parse_lines(lines, take_event, &reader, &error))
        harness_reject_report(harness, &error);
    executions_end(&reader.executions);
    results->cut_off = results->cut_off || !reader.ended;
    bool gave_up = ending.kind == END_EXITED && ending.code != 0 && !results->began &&
                   !results->load_errors->len && !results->unreadable;
    if (gave_up && (!reader.ended || results->outside)) {
        g_autofree char *line =
            results->outside ? g_strdup(results->outside) : harness_error_line(harness);
        results_add_load_error(results, NULL, line);
    }
}

void events_await_run(Harness *harness, const GPtrArray *argv, const Selection *selection,
                      const char *setting)
{
    g_autofree char *request = events_post(harness, selection);
    events_read(harness, selection,
                harness_await_test(harness, argv, (Command){.env = WORDS(request, setting)}));
}
