/* Any command that writes JUnit XML or TAP. It is always run whole. */
#include "base/text.h"
#include "runner/adapters.h"
#include "runner/formats/junit.h"
#include "runner/formats/tap.h"
#include "runner/site.h"

/* Returns the report's path: where `{report}` stood, or else the command's standard output. */
static const char *run_command(Site *site)
{
    g_autoptr(GPtrArray) written = site_launcher(site, NULL);
    site_add_args(site, written);
    g_autoptr(GPtrArray) argv = strings_new();
    bool named = false;
    FOR_EACH (char, word, written) {
        named = named || strstr(word, "{report}");
        g_ptr_array_add(argv, text_replace(word, "{report}", site->report_path));
    }
    site_test(site, argv, (Command){.split = !named});
    return named ? site->report_path : site->stdout_path;
}

static void take_case(const JunitCase *each, void *data)
{
    g_autofree char *name = junit_full_name(each);
    junit_add(data, "", name, each);
}

static void read_junit(Site *site, const char *path)
{
    g_autoptr(GBytes) xml = site_read(site, path);
    g_autoptr(GError) error = NULL;
    if (!xml || !g_bytes_get_size(xml))
        site->results->cut_off = true;
    else if (!junit_parse(xml, take_case, site->results, &error))
        site_reject_report(site, &error);
}

static void run_junit(Site *site, G_GNUC_UNUSED const Selection *selection)
{
    const char *report = run_command(site);
    if (!g_file_test(report, G_FILE_TEST_IS_DIR)) {
        read_junit(site, report);
        return;
    }
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, report);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(report, name);
        if (g_str_has_suffix(name, ".xml"))
            read_junit(site, path);
    }
}

static void run_tap(Site *site, G_GNUC_UNUSED const Selection *selection)
{
    g_autoptr(GBytes) text = site_read(site, run_command(site));
    TapSummary summary = text ? tap_parse(text, "", site->results) : (TapSummary){0};
    site->results->began |= summary.planned && !site->results->outside;
    site->results->cut_off = !summary.complete;
}

const Runner junit_runner = {.name = "junit", .units = UNITS_ARE_OPAQUE, .run = run_junit};
const Runner tap_runner = {.name = "tap", .units = UNITS_ARE_OPAQUE, .run = run_tap};
