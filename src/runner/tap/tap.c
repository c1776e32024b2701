/* Any command that writes TAP. */
#include "runner/formats/tap.h"
#include "runner/common/whole_command.h"
#include "runner/list.h"

static void await_run(Harness *harness, G_GNUC_UNUSED const Selection *selection)
{
    g_autoptr(GBytes) text = harness_read(harness, whole_command_await(harness));
    TapSummary summary = text ? tap_parse(text, "", harness->results) : (TapSummary){0};
    harness->results->began |= summary.planned && !harness->results->outside;
    harness->results->cut_off = !summary.complete;
}

const Runner tap_runner = {
    .name = "tap",
    .units = UNITS_ARE_OPAQUE,
    .needs_command = true,
    .await_run = await_run,
};
