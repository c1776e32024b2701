#include "language/list.h"
#include "runner/common/rust.h"
#include "runner/formats/junit.h"
#include "runner/list.h"

typedef struct {
    Harness *harness;
    const char *unit;
    Ending ending;
} Reader;

static GPtrArray *command_line(const Harness *harness, const char *unit)
{
    GPtrArray *argv = harness_launcher(harness, WORDS("cargo", "nextest", "run"));
    strings_add_printf(argv, "--tool-config-file=mutate:%s/nextest.toml", harness->folder);
    strings_add(argv, "--profile=mutate", NULL);
    rust_add_target(harness, unit, argv);
    return argv;
}

static bool configure(Harness *harness)
{
    g_autofree char *path = path_join(harness->folder, "nextest.toml");
    g_autofree char *text =
        g_strdup_printf("store.dir = '%s/nextest'\nprofile.mutate.junit.path = '%s'\n",
                        harness->folder, harness->report_path);
    g_autoptr(GError) error = NULL;
    if (!file_replace(path, text, &error))
        results_note(&harness->results->build_error, error->message);
    return !error && rust_configure(harness);
}

static bool await_build(Harness *harness, const GPtrArray *units)
{
    FOR_EACH (char, unit, units) {
        g_autoptr(GPtrArray) argv = command_line(harness, unit);
        strings_add(argv, "--no-run", NULL);
        if (!harness_await_build(harness, argv, (Command){0}))
            return false;
    }
    return true;
}

static void take_case(const JunitCase *each, void *data)
{
    const Reader *reader = data;
    Test *test = junit_add(reader->harness->results, reader->unit, each->name, each);
    /* Told to stop, nextest fails the tests that it ends. */
    if (ending_was_forced(reader->ending) && test->status == TEST_FAILED &&
        !g_str_has_prefix(each->failure_type, "test failure"))
        test->status = TEST_UNFINISHED;
}

static void await_run_unit(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = command_line(harness, unit);
    strings_add(argv, "--no-fail-fast", "--no-tests=pass", NULL);
    g_autoptr(GPtrArray) names = selection->tests ? selection_names(selection, unit) : NULL;
    if (names) {
        strings_add(argv, "--", "--exact", NULL);
        strings_extend(argv, strings_vector(names));
    }
    Reader reader = {harness, unit, harness_await_test(harness, argv, (Command){.gentle = true})};
    g_autoptr(GBytes) xml = harness_read(harness, harness->report_path);
    g_autoptr(GError) error = NULL;
    harness->results->began |= xml != NULL;
    harness->results->cut_off |= !xml;
    if (xml && !junit_parse(xml, take_case, &reader, &error))
        harness_reject_report(harness, &error);
}

static void await_run(Harness *harness, const Selection *selection)
{
    harness_await_each_unit(harness, selection, await_run_unit);
}

const Runner nextest_runner = {
    .name = "nextest",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("Cargo.toml"),
    .language = &rust_language,
    .unit_words = WORDS("lib", "bins"),
    .survey = rust_survey,
    .suggest_units = rust_suggest_units,
    .await_configure = configure,
    .await_build = await_build,
    .await_run = await_run,
};
