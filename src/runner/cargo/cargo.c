/* cargo test on a stable toolchain. libtest's JSON is unlocked for the test programs alone. */
#include "base/json.h"
#include "base/text.h"
#include "language/list.h"
#include "runner/common/rust.h"
#include "runner/kept_build.h"
#include "runner/list.h"

#define RUNNER_SETTING "target.\"cfg(all())\".runner="

typedef struct {
    char *path;
    char *folder;
    char *name;
    /* Else it is a binary that tests may run. */
    bool is_test;
} Program;

typedef struct {
    GPtrArray *programs;
    char *error;
} BuildReader;

static void program_free(void *data)
{
    Program *program = data;
    g_free(program->path);
    g_free(program->folder);
    g_free(program->name);
    g_free(program);
}

/* The state is a list of Program for each unit, as its last build made them. */
static const GPtrArray *programs_of(const Harness *harness, const char *unit)
{
    return g_hash_table_lookup(harness->state.data, unit);
}

static unsigned count_tests(const GPtrArray *programs)
{
    unsigned count = 0;
    FOR_EACH (const Program, program, programs)
        count += program->is_test;
    return count;
}

static bool configure(Harness *harness)
{
    harness->state = (AdapterState){table_new((GDestroyNotify)g_ptr_array_unref),
                                    (GDestroyNotify)g_hash_table_unref};
    return rust_configure(harness);
}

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
    Program made = {g_strdup(program), path_folder(json_string(line, "manifest_path")),
                    g_strdup(json_string(json_get(line, "target"), "name")),
                    json_flag(json_get(line, "profile"), "test")};
    g_ptr_array_add(reader->programs, g_memdup2(&made, sizeof made));
}

static bool await_build_unit(Harness *harness, const char *unit)
{
    g_autoptr(GPtrArray) argv = harness_launcher(harness, WORDS("cargo", "test"));
    strings_add(argv, "--message-format=json", "--config", NULL);
    strings_add_printf(argv, RUNNER_SETTING "[\"%s/cargo/note-environment.sh\", \"%s\"]",
                       harness->inside, harness->folder);
    rust_add_target(harness, unit, argv);
    bool built = harness_await_build(harness, argv, (Command){.split = true});
    BuildReader reader = {g_ptr_array_new_with_free_func(program_free), NULL};
    g_hash_table_insert(harness->state.data, g_strdup(unit), reader.programs);
    g_autoptr(GBytes) lines = harness_read(harness, harness->stdout_path);
    if (lines)
        json_parse_lines(lines, take_message, &reader, NULL);
    if (!built && reader.error) {
        g_free(harness->results->build_error);
        harness->results->build_error = g_steal_pointer(&reader.error);
    }
    g_free(reader.error);
    return built;
}

static bool await_build(Harness *harness, const GPtrArray *units)
{
    FOR_EACH (char, unit, units)
        if (!await_build_unit(harness, unit))
            return false;
    return true;
}

static void list_products(const Harness *harness, GPtrArray *paths)
{
    FOR_EACH (char, unit, harness->suite->units)
        FOR_EACH (const Program, program, programs_of(harness, unit))
            strings_add(paths, program->path, NULL);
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
        FOR_EACH (const Program, program, reader->programs)
            if (count_tests(reader->programs) > 1 && json_says(event, "path", program->path))
                reader->project = program->name;
    } else if (json_says(event, "type", "suite")) {
        reader->results->began = true;
        reader->suites_ended += !json_says(event, "event", "started");
    }
}

/* A test that prints with no newline leaves its text glued to the front of an event. */
static void read_events(Harness *harness, const char *unit, unsigned suites)
{
    g_autoptr(GBytes) bytes = harness_read(harness, harness->stdout_path);
    g_autofree char *text = bytes ? text_from_bytes(bytes) : NULL;
    g_autoptr(GHashTable) running = table_new(NULL);
    TestReader reader = {harness->results, unit, programs_of(harness, unit), NULL, running, 0};
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *start = g_strrstr(line, "{ \"type\": ");
        g_autoptr(Json) event = start ? json_parse(start, strlen(start), NULL) : NULL;
        take_event(&reader, event);
    }
    harness->results->cut_off |= reader.suites_ended < suites;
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

static void await_run_unit(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = harness_launcher(harness, WORDS("cargo", "test"));
    strings_add(argv, "--no-fail-fast", "--config", NULL);
    strings_add_printf(argv, RUNNER_SETTING "[\"%s/cargo/libtest.sh\"]", harness->inside);
    rust_add_target(harness, unit, argv);
    strings_add(argv, "--", NULL);
    add_libtest_options(unit, selection, argv);
    harness_await_test(harness, argv, (Command){.split = true});
    read_events(harness, unit, count_tests(programs_of(harness, unit)));
}

static void await_run(Harness *harness, const Selection *selection)
{
    harness_await_each_unit(harness, selection, await_run_unit);
}

/* What cargo would have given the program. */
static GPtrArray *noted_environment(Harness *harness, const char *program)
{
    g_autofree char *path = g_strdup_printf("%s/%s.env", harness->folder, path_name(program));
    g_autoptr(GBytes) bytes = harness_read(harness, path);
    size_t size = 0;
    const char *noted = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    GPtrArray *env = strings_new();
    for (size_t at = 0; at < size; at += strlen(noted + at) + 1)
        strings_add(env, noted + at, NULL);
    if (!size)
        results_note(&harness->results->unreadable, "cargo did not tell the tests' environment");
    return env;
}

static void await_run_built(Harness *harness, const char *unit, const Selection *selection)
{
    FOR_EACH (const Program, program, programs_of(harness, unit)) {
        if (!program->is_test)
            continue;
        g_autoptr(GPtrArray) argv = strings_new();
        strings_add_printf(argv, "%s/cargo/libtest.sh", harness->inside);
        strings_add(argv, program->path, NULL);
        add_libtest_options(unit, selection, argv);
        g_autoptr(GPtrArray) env = noted_environment(harness, program->path);
        harness_await_test(harness, argv,
                           (Command){.folder = program->folder,
                                     .env = (const char *const *)strings_vector(env),
                                     .split = true});
        read_events(harness, unit, 1);
    }
}

static const KeptBuildShortcut shortcut = {
    .shortcut = KEPT_BUILD_SHORTCUT,
    .list_products = list_products,
    .await_run_unit = await_run_built,
};

const Runner cargo_runner = {
    .name = "cargo",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("Cargo.toml"),
    .claims = claims,
    .language = &rust_language,
    .unit_words = WORDS("lib", "bins"),
    .survey = rust_survey,
    .suggest_units = rust_suggest_units,
    .await_configure = configure,
    .await_build = await_build,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
