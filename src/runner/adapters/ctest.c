/* ctest, once for each test, since it writes its report only at its end. */
#include "base/json.h"
#include "runner/adapters.h"
#include "runner/adapters/native.h"
#include "runner/formats/junit.h"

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

static GPtrArray *command_line(const Site *site)
{
    GPtrArray *argv = site_launcher(site, WORDS("ctest"));
    strings_add(argv, "--test-dir", NULL);
    g_ptr_array_add(argv, native_build_folder(site));
    site_add_args(site, argv);
    return argv;
}

/* Some tests are known only once they are built. */
static bool find_tests(Site *site)
{
    g_autoptr(GPtrArray) argv = command_line(site);
    strings_add(argv, "--show-only=json-v1", NULL);
    if (!cmake_build(site, NULL) || !site_build(site, argv, (Command){.split = true}))
        return false;
    g_autoptr(Json) listing = json_read(site->stdout_path, REPORT_LIMIT, NULL);
    JSON_FOR_EACH (test, json_get(listing, "tests"))
        strings_add_once(site->suite->units, json_string(test, "name"));
    return true;
}

static bool configure(Site *site)
{
    return cmake_configure(site) && (!site->suite->scope || find_tests(site));
}

static void take_case(const JunitCase *each, void *data)
{
    const Reader *reader = data;
    if (g_str_equal(each->name, reader->unit))
        junit_add(reader->results, reader->unit, each->name, each);
    else if (each->status == TEST_FAILED)
        results_note(&reader->results->outside, "a fixture that ctest runs around the test failed");
}

static void run_test(Site *site, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) names = strings_new();
    strings_add(names, selection->tests && !selection->tests->len ? "mutate_selects_no_test" : unit,
                NULL);
    g_autofree char *pattern = names_pattern(names);
    g_autoptr(GPtrArray) argv = command_line(site);
    strings_add(argv, "--output-on-failure", "--output-junit", site->report_path, "-R", pattern,
                NULL);
    if (ending_was_forced(site_test(site, argv, (Command){0}))) {
        results_add(site->results, unit, NULL, unit, TEST_UNFINISHED);
        return;
    }
    g_autoptr(GBytes) xml = site_read(site, site->report_path);
    g_autoptr(GError) error = NULL;
    site->results->cut_off |= !xml;
    if (xml && !junit_parse(xml, take_case, &(Reader){site->results, unit}, &error))
        site_reject_report(site, &error);
}

static void run(Site *site, const Selection *selection)
{
    site_each_unit(site, selection, run_test);
}

const Runner ctest_runner = {
    .name = "ctest",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("CMakeLists.txt"),
    .must_claim = true,
    .claims = claims,
    .suffixes = native_suffixes,
    .takes_definitions = true,
    .survey = survey,
    .configure = configure,
    .build = cmake_build,
    .run = run,
    .run_built = run_test,
};
