/* cargo test on a stable toolchain. libtest's JSON is unlocked for the test programs alone. */
#include "base/json.h"
#include "base/text.h"
#include "runner/adapters.h"
#include "runner/adapters/rust.h"

#define RUNNER_SETTING "target.\"cfg(all())\".runner="

/* The notes on a unit are three for each of its programs. */
enum {
    PROGRAM_PATH,
    PROGRAM_FOLDER,
    PROGRAM_NAME,
    PROGRAM_NOTES
};

typedef struct {
    Site *site;
    GPtrArray *programs;
    char *error;
} BuildReader;

static bool claims(const char *folder)
{
    return file_exists(folder, "Cargo.toml");
}

static void take_message(const Json *line, void *data)
{
    BuildReader *reader = data;
    const Json *message = json_get(line, "message");
    const char *program = json_text(line, "executable");
    if (json_says(message, "level", "error"))
        results_note(&reader->error, json_string(message, "rendered"));
    if (!program)
        return;
    site_add_product(reader->site, program);
    g_autofree char *folder = path_folder(json_string(line, "manifest_path"));
    if (json_flag(json_get(line, "profile"), "test"))
        strings_add(reader->programs, program, folder,
                    json_string(json_get(line, "target"), "name"), NULL);
}

static bool build_unit(Site *site, const char *unit)
{
    g_autoptr(GPtrArray) argv = site_launcher(site, WORDS("cargo", "test"));
    strings_add(argv, "--message-format=json", "--config", NULL);
    strings_add_printf(argv, RUNNER_SETTING "[\"%s/note-environment.sh\", \"%s\"]", site->inside,
                       site->folder);
    rust_add_target(site, unit, argv);
    bool built = site_build(site, argv, (Command){.split = true});
    BuildReader reader = {site, site_new_notes(site, unit), NULL};
    g_autoptr(GBytes) lines = site_read(site, site->stdout_path);
    if (lines)
        json_parse_lines(lines, take_message, &reader, NULL);
    if (!built && reader.error) {
        g_free(site->results->build_error);
        site->results->build_error = g_steal_pointer(&reader.error);
    }
    g_free(reader.error);
    return built;
}

static bool build(Site *site, const GPtrArray *units)
{
    FOR_EACH (char, unit, units)
        if (!build_unit(site, unit))
            return false;
    return true;
}

typedef struct {
    Results *results;
    const char *unit;
    const GPtrArray *programs;
    const char *project;
    GHashTable *running;
    unsigned suites_ended;
} TestReader;

static void take_test(TestReader *reader, const Json *event)
{
    const char *name = json_string(event, "name");
    Test *test = g_hash_table_lookup(reader->running, name);
    if (json_says(event, "event", "started") && !test) {
        test = results_add(reader->results, reader->unit, reader->project, name, TEST_UNFINISHED);
        g_hash_table_insert(reader->running, g_strdup(name), test);
    }
    /* The last word on a test is libtest's, whatever the test itself has printed. */
    if (!test || json_says(event, "event", "started") || json_says(event, "event", "timeout"))
        return;
    test->status = json_says(event, "event", "ok")       ? TEST_PASSED
                   : json_says(event, "event", "failed") ? TEST_FAILED
                                                         : TEST_SKIPPED;
    test->seconds = json_number(event, "exec_time");
    const char *panic = strstr(json_string(event, "stdout"), " panicked at ");
    if (test->status == TEST_FAILED)
        results_note(&test->message, panic && strchr(panic, '\n')  ? strchr(panic, '\n')
                                     : json_text(event, "message") ? json_text(event, "message")
                                                                   : json_text(event, "stdout"));
}

static void take_event(TestReader *reader, const Json *event)
{
    if (json_says(event, "type", "test")) {
        take_test(reader, event);
    } else if (json_says(event, "type", "program")) {
        g_hash_table_remove_all(reader->running);
        for (char **each = strings_vector(reader->programs); *each; each += PROGRAM_NOTES)
            if (reader->programs->len > PROGRAM_NOTES &&
                json_says(event, "path", each[PROGRAM_PATH]))
                reader->project = each[PROGRAM_NAME];
    } else if (json_says(event, "type", "suite")) {
        reader->results->began = true;
        reader->suites_ended += !json_says(event, "event", "started");
    }
}

/* A test that prints with no newline leaves its text glued to the front of an event. */
static void read_events(Site *site, const char *unit, unsigned suites)
{
    g_autoptr(GBytes) bytes = site_read(site, site->stdout_path);
    g_autofree char *text = bytes ? text_from_bytes(bytes) : NULL;
    g_autoptr(GHashTable) running = table_new(NULL);
    TestReader reader = {site->results, unit,    g_hash_table_lookup(site->notes, unit),
                         NULL,          running, 0};
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *start = g_strrstr(line, "{ \"type\": ");
        g_autoptr(Json) event = start ? json_parse(start, strlen(start), NULL) : NULL;
        take_event(&reader, event);
    }
    site->results->cut_off |= reader.suites_ended < suites;
}

static void add_libtest_options(const char *unit, const Selection *selection, GPtrArray *argv)
{
    strings_add(argv, "-Zunstable-options", "--format=json", "--report-time", NULL);
    g_autoptr(GPtrArray) names = selection->tests ? selection_names(selection, unit) : NULL;
    if (names) {
        strings_add(argv, "--exact", NULL);
        strings_extend(argv, strings_vector(names));
    }
}

static void run_unit(Site *site, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = site_launcher(site, WORDS("cargo", "test"));
    strings_add(argv, "--no-fail-fast", "--config", NULL);
    strings_add_printf(argv, RUNNER_SETTING "[\"%s/libtest.sh\"]", site->inside);
    rust_add_target(site, unit, argv);
    strings_add(argv, "--", NULL);
    add_libtest_options(unit, selection, argv);
    site_test(site, argv, (Command){.split = true});
    const GPtrArray *programs = g_hash_table_lookup(site->notes, unit);
    read_events(site, unit, programs->len / PROGRAM_NOTES);
}

static void run(Site *site, const Selection *selection)
{
    site_each_unit(site, selection, run_unit);
}

/* What cargo would have given the program. */
static GPtrArray *noted_environment(Site *site, const char *program)
{
    g_autofree char *path = g_strdup_printf("%s/%s.env", site->folder, path_name(program));
    g_autoptr(GBytes) bytes = site_read(site, path);
    size_t size = 0;
    const char *noted = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    GPtrArray *env = strings_new();
    for (size_t at = 0; at < size; at += strlen(noted + at) + 1)
        strings_add(env, noted + at, NULL);
    if (!size)
        results_note(&site->results->unreadable, "cargo did not tell the tests' environment");
    return env;
}

static void run_built(Site *site, const char *unit, const Selection *selection)
{
    const GPtrArray *programs = g_hash_table_lookup(site->notes, unit);
    for (char **each = strings_vector(programs); *each; each += PROGRAM_NOTES) {
        g_autoptr(GPtrArray) argv = strings_new();
        strings_add_printf(argv, "%s/libtest.sh", site->inside);
        strings_add(argv, each[PROGRAM_PATH], NULL);
        add_libtest_options(unit, selection, argv);
        g_autoptr(GPtrArray) env = noted_environment(site, each[PROGRAM_PATH]);
        site_test(site, argv,
                  (Command){.folder = each[PROGRAM_FOLDER],
                            .env = (const char *const *)strings_vector(env),
                            .split = true});
        read_events(site, unit, 1);
    }
}

const Runner cargo_runner = {
    .name = "cargo",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("Cargo.toml"),
    .claims = claims,
    .suffixes = WORDS(".rs"),
    .survey = rust_survey,
    .configure = rust_configure,
    .build = build,
    .run = run,
    .run_built = run_built,
};
