/* googletest. A unit is a test program: a path in CMake's build folder, or, if the spec has a
 * `build`, from the runner's root. With a `command`, that is the program for every unit. */
#include "base/text.h"
#include "runner/common/native.h"
#include "runner/formats/junit.h"
#include "runner/kept_build.h"
#include "runner/list.h"

typedef struct {
    Results *results;
    const char *unit;
    /* The tests that the console shows to have begun. The report passes tests that never ran. */
    GHashTable *begun;
} Reader;

static bool uses_cmake(const Harness *harness)
{
    return !harness->suite->keys->build && !harness->suite->keys->command;
}

static bool await_configure(Harness *harness)
{
    return !uses_cmake(harness) || cmake_await_configure(harness);
}

static bool await_build(Harness *harness, const GPtrArray *units)
{
    return !uses_cmake(harness) || cmake_await_build(harness, units);
}

static void take_case(const JunitCase *each, void *data)
{
    const Reader *reader = data;
    g_autofree char *name = junit_full_name(each);
    if (g_hash_table_contains(reader->begun, name) || each->status == TEST_SKIPPED)
        junit_add(reader->results, reader->unit, name, each);
    else if (each->status == TEST_FAILED)
        results_note(&reader->results->outside, each->message);
}

/* With `no_report`, it also gives each test's result. */
static void read_console(const Reader *reader, GBytes *console, bool no_report)
{
    static const char began[] = "[ RUN      ] ";
    g_autofree char *text = text_from_bytes(console);
    Test *test = NULL;
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        const char *name = strstr(line, began);
        if (name)
            g_hash_table_add(reader->begun, g_strdup(name + strlen(began)));
        if (name && no_report)
            test = results_add(reader->results, reader->unit, NULL, name + strlen(began),
                               TEST_UNFINISHED);
        else if (test && strstr(line, test->name) && strstr(line, "[       OK ] "))
            test->status = TEST_PASSED;
        else if (test && strstr(line, test->name) && strstr(line, "[  FAILED  ] "))
            test->status = TEST_FAILED;
        else if (test && strstr(line, test->name) && strstr(line, "[  SKIPPED ] "))
            test->status = TEST_SKIPPED;
    }
}

static void await_run_program(Harness *harness, const char *unit, const Selection *selection)
{
    g_autofree char *folder =
        uses_cmake(harness) ? native_build_folder(harness) : g_strdup(harness->root);
    g_autofree char *program = path_join(folder, unit);
    g_autoptr(GPtrArray) argv = harness_launcher(harness, WORDS(program));
    harness_add_args(harness, argv);
    strings_add(argv, "--gtest_brief=0", "--gtest_color=no", NULL);
    strings_add_printf(argv, "--gtest_output=xml:%s", harness->report_path);
    g_autoptr(GPtrArray) names = selection->tests ? selection_names(selection, unit) : NULL;
    g_autofree char *filter = names ? strings_join(names, ":") : NULL;
    if (filter)
        strings_add_printf(argv, "--gtest_filter=%s", filter);
    harness_await_test(harness, argv, (Command){.split = true});

    g_autoptr(GHashTable) begun = table_new(NULL);
    Reader reader = {harness->results, unit, begun};
    g_autoptr(GBytes) xml = harness_read(harness, harness->report_path);
    g_autoptr(GBytes) console = harness_read(harness, harness->stdout_path);
    g_autoptr(GError) error = NULL;
    if (console)
        read_console(&reader, console, !xml);
    harness->results->cut_off |= !xml;
    if (xml && !junit_parse(xml, take_case, &reader, &error))
        harness_reject_report(harness, &error);
}

static void await_run(Harness *harness, const Selection *selection)
{
    harness_await_each_unit(harness, selection, await_run_program);
}

static const KeptBuildShortcut shortcut = {
    .shortcut = KEPT_BUILD_SHORTCUT,
    .list_products = cmake_list_products,
    .await_run_unit = await_run_program,
};

const Runner gtest_runner = {
    .name = "gtest",
    .units = UNITS_ARE_NAMES,
    .takes_definitions = true,
    .await_configure = await_configure,
    .await_build = await_build,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
