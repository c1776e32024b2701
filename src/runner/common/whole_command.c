#include "runner/common/whole_command.h"

#include "base/text.h"

const char *whole_command_await(Harness *harness)
{
    g_autoptr(GPtrArray) written = harness_launcher(harness, NULL);
    harness_add_args(harness, written);
    g_autoptr(GPtrArray) argv = strings_new();
    bool named = false;
    FOR_EACH (char, word, written) {
        named = named || strstr(word, "{report}");
        g_ptr_array_add(argv, text_replace(word, "{report}", harness->report_path));
    }
    harness_await_test(harness, argv, (Command){.split = !named});
    return named ? harness->report_path : harness->stdout_path;
}
