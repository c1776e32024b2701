#include "cli/commands.h"
#include "cli/console.h"
#include "cli/session.h"

ExitStatus command_gate(const Options *options)
{
    if (options->base && options->diff)
        return console_fail("give --base or --diff, not both");
    const char *given = options->operands->len ? options->operands->pdata[0] : ".";
    g_autoptr(Project) project = project_around(given);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = project_path(project, given, &error);
    if (!path || !session_open(project, options, &error))
        return console_fail_with(error);
    g_autoptr(Record) record = record_new();
    GateOptions gate = {.path = path,
                        .base = options->base,
                        .diff_path = options->diff,
                        .allow_dirty = options->allow_dirty};
    g_autoptr(GPtrArray) plans = project_plan_gate(project, &gate, record);
    if (!plans)
        return EXIT_INVALID;
    return session_run_and_report(
        (Session){.project = project, .options = options, .plans = plans, .record = record});
}
