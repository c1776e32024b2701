#include "runner/runner.h"

#include "runner/list.h"

#define ADDRESS(name) &name##_runner,
const Runner *const runners[] = {EACH_RUNNER(ADDRESS) NULL};

const Runner *runner_named(const char *name)
{
    for (const Runner *const *runner = runners; *runner; runner++)
        if (g_str_equal((*runner)->name, name))
            return *runner;
    return NULL;
}

bool runner_takes(const Runner *runner, const char *path)
{
    return !runner->language || runner->language == language_of(path);
}
