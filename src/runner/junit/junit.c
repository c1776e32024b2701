/* Any command that writes JUnit XML. */
#include "runner/formats/junit.h"
#include "runner/common/whole_command.h"
#include "runner/list.h"

static void take_case(const JunitCase *each, void *data)
{
    g_autofree char *name = junit_full_name(each);
    junit_add(data, "", name, each);
}

static void read_junit(Harness *harness, const char *path)
{
    g_autoptr(GBytes) xml = harness_read(harness, path);
    g_autoptr(GError) error = NULL;
    if (!xml || !g_bytes_get_size(xml))
        harness->results->cut_off = true;
    else if (!junit_parse(xml, take_case, harness->results, &error))
        harness_reject_report(harness, &error);
}

static void await_run(Harness *harness, G_GNUC_UNUSED const Selection *selection)
{
    const char *report = whole_command_await(harness);
    if (!g_file_test(report, G_FILE_TEST_IS_DIR)) {
        read_junit(harness, report);
        return;
    }
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, report);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(report, name);
        if (g_str_has_suffix(name, ".xml"))
            read_junit(harness, path);
    }
}

const Runner junit_runner = {
    .name = "junit",
    .units = UNITS_ARE_OPAQUE,
    .needs_command = true,
    .await_run = await_run,
};
