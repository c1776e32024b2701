/* ctest, once for each test, since it writes its report only at its end. */
#include "base/json.h"
#include "language/list.h"
#include "runner/common/native.h"
#include "runner/formats/junit.h"
#include "runner/kept_build.h"
#include "runner/list.h"

typedef struct {
    Results *results;
    const char *unit;
} Reader;

static bool claims(const char *folder)
{
    return native_is_project(folder, "CMakeLists.txt");
}

static bool survey(Suite *suite, G_GNUC_UNUSED GError **error)
{
    native_note_version(suite, "ctest");
    return true;
}

static GPtrArray *command_line(const Harness *harness)
{
    GPtrArray *argv = harness_launcher(harness, WORDS("ctest"));
    strings_add(argv, "--test-dir", NULL);
    g_ptr_array_add(argv, native_build_folder(harness));
    harness_add_args(harness, argv);
    return argv;
}

/* Some tests are known only once they are built. */
static bool await_find_tests(Harness *harness)
{
    g_autoptr(GPtrArray) argv = command_line(harness);
    strings_add(argv, "--show-only=json-v1", NULL);
    if (!cmake_await_build(harness, NULL) ||
        !harness_await_build(harness, argv, (Command){.split = true}))
        return false;
    g_autoptr(Json) listing = json_read(harness->stdout_path, REPORT_LIMIT, NULL);
    JSON_FOR_EACH (test, json_get(listing, "tests"))
        strings_add_once(harness->suite->units, json_string(test, "name"));
    return true;
}

static bool await_configure(Harness *harness)
{
    return cmake_await_configure(harness) &&
           (!harness->suite->search_folder || await_find_tests(harness));
}

static void take_case(const JunitCase *each, void *data)
{
    const Reader *reader = data;
    if (g_str_equal(each->name, reader->unit))
        junit_add(reader->results, reader->unit, each->name, each);
    else if (each->status == TEST_FAILED)
        results_note(&reader->results->outside, "a fixture that ctest runs around the test failed");
}

static void await_run_test(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) names = strings_new();
    strings_add(names, selection->tests && !selection->tests->len ? "mutate_selects_no_test" : unit,
                NULL);
    g_autofree char *pattern = names_pattern(names);
    g_autoptr(GPtrArray) argv = command_line(harness);
    strings_add(argv, "--output-on-failure", "--output-junit", harness->report_path, "-R", pattern,
                NULL);
    if (ending_was_forced(harness_await_test(harness, argv, (Command){0}))) {
        results_add(harness->results, unit, NULL, unit, TEST_UNFINISHED);
        return;
    }
    g_autoptr(GBytes) xml = harness_read(harness, harness->report_path);
    g_autoptr(GError) error = NULL;
    harness->results->cut_off |= !xml;
    if (xml && !junit_parse(xml, take_case, &(Reader){harness->results, unit}, &error))
        harness_reject_report(harness, &error);
}

static void await_run(Harness *harness, const Selection *selection)
{
    harness_await_each_unit(harness, selection, await_run_test);
}

static const KeptBuildShortcut shortcut = {
    .shortcut = KEPT_BUILD_SHORTCUT,
    .list_products = cmake_list_products,
    .await_run_unit = await_run_test,
};

const Runner ctest_runner = {
    .name = "ctest",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("CMakeLists.txt"),
    .must_claim = true,
    .claims = claims,
    .language = &c_language,
    .takes_definitions = true,
    .survey = survey,
    .await_configure = await_configure,
    .await_build = cmake_await_build,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
