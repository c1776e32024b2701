#include "runner/adapters.h"
#include "runner/adapters/rust.h"
#include "runner/formats/junit.h"

typedef struct {
    Site *site;
    const char *unit;
    Ending ending;
} Reader;

static GPtrArray *command_line(const Site *site, const char *unit)
{
    GPtrArray *argv = site_launcher(site, WORDS("cargo", "nextest", "run"));
    strings_add_printf(argv, "--tool-config-file=mutate:%s/nextest.toml", site->folder);
    strings_add(argv, "--profile=mutate", NULL);
    rust_add_target(site, unit, argv);
    return argv;
}

static bool configure(Site *site)
{
    g_autofree char *path = path_join(site->folder, "nextest.toml");
    g_autofree char *text =
        g_strdup_printf("store.dir = '%s/nextest'\nprofile.mutate.junit.path = '%s'\n",
                        site->folder, site->report_path);
    g_autoptr(GError) error = NULL;
    if (!file_replace(path, text, &error))
        results_note(&site->results->build_error, error->message);
    return !error && rust_configure(site);
}

static bool build(Site *site, const GPtrArray *units)
{
    FOR_EACH (char, unit, units) {
        g_autoptr(GPtrArray) argv = command_line(site, unit);
        strings_add(argv, "--no-run", NULL);
        if (!site_build(site, argv, (Command){0}))
            return false;
    }
    return true;
}

static void take_case(const JunitCase *each, void *data)
{
    const Reader *reader = data;
    Test *test = junit_add(reader->site->results, reader->unit, each->name, each);
    /* Told to stop, nextest fails the tests that it ends. */
    if (ending_was_forced(reader->ending) && test->status == TEST_FAILED &&
        !g_str_has_prefix(each->failure_type, "test failure"))
        test->status = TEST_UNFINISHED;
}

static void run_unit(Site *site, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = command_line(site, unit);
    strings_add(argv, "--no-fail-fast", "--no-tests=pass", NULL);
    g_autoptr(GPtrArray) names = selection->tests ? selection_names(selection, unit) : NULL;
    if (names) {
        strings_add(argv, "--", "--exact", NULL);
        strings_extend(argv, strings_vector(names));
    }
    Reader reader = {site, unit, site_test(site, argv, (Command){.gentle = true})};
    g_autoptr(GBytes) xml = site_read(site, site->report_path);
    g_autoptr(GError) error = NULL;
    site->results->began |= xml != NULL;
    site->results->cut_off |= !xml;
    if (xml && !junit_parse(xml, take_case, &reader, &error))
        site_reject_report(site, &error);
}

static void run(Site *site, const Selection *selection)
{
    site_each_unit(site, selection, run_unit);
}

const Runner nextest_runner = {
    .name = "nextest",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("Cargo.toml"),
    .suffixes = WORDS(".rs"),
    .survey = rust_survey,
    .configure = configure,
    .build = build,
    .run = run,
};
