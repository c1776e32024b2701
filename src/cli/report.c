#include "report/report.h"
#include "cli/commands.h"
#include "cli/console.h"

ExitStatus command_report(const Options *options)
{
    const ReportFormat *format = report_formats;
    g_autoptr(GPtrArray) names = strings_new();
    for (; options->format && format->name && !g_str_equal(format->name, options->format); format++)
        strings_add(names, format->name, NULL);
    g_autofree char *all = strings_join(names, ", ");
    if (!format->name)
        return console_fail("there is no format `%s`; choose one of %s", options->format, all);

    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = record_load(options->operands->pdata[0], &error);
    if (!record)
        return console_fail_with(error);
    g_autoptr(GString) out = g_string_new(NULL);
    format->write(out, record);
    if (!options->output && format->write == report_text)
        console_print(out->str);
    else if (!options->output)
        console_write(out->str, out->len);
    else if (!file_deliver(options->output, out->str, &error))
        return console_fail_with(error);
    return EXIT_OK;
}
