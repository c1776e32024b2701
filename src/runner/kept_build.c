#include "runner/kept_build.h"

#include <stdio.h>

typedef struct {
    Harness *harness;
    /* As mutate reaches them. Each has its clean twin beside it. */
    GPtrArray *products;
} KeptBuild;

void kept_build_close(void *state)
{
    g_ptr_array_unref(((KeptBuild *)state)->products);
    g_free(state);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeptBuild, kept_build_close)

static const KeptBuildShortcut *shortcut_of(const Harness *harness)
{
    return (const KeptBuildShortcut *)harness->suite->runner->shortcut;
}

static char *clean_twin(const char *product)
{
    return g_strconcat(product, CLEAN_TWIN_SUFFIX, NULL);
}

static bool keep(const char *product, GError **error)
{
    g_autofree char *twin = clean_twin(product);
    g_auto(Fd) from = open(product, O_RDONLY | O_CLOEXEC);
    g_auto(Fd) to = open(twin, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0777);
    return (from >= 0 && to >= 0 && fd_copy(from, to)) ||
           fail_errno(error, "cannot keep a copy of %s", path_name(product));
}

static const char *find_obstacle(const Harness *harness)
{
    g_autoptr(GPtrArray) args = strings_new();
    harness_add_args(harness, args);
    if (harness->suite->keys->command || args->len)
        return "only the runner itself can apply the spec's `command` or `args`";
    return shortcut_of(harness)->find_obstacle ? shortcut_of(harness)->find_obstacle(harness)
                                               : NULL;
}

void *kept_build_await_open(Harness *harness, const Selection *selection, GError **error)
{
    const char *obstacle = find_obstacle(harness);
    if (obstacle)
        return fail(error, "%s", obstacle), NULL;
    /* The last build may have been of a mutant. */
    if (!harness_await_units_built(harness, selection->units))
        return fail(error, "%s", harness->results->build_error), NULL;
    g_autoptr(KeptBuild) kept = g_new(KeptBuild, 1);
    *kept = (KeptBuild){harness, strings_new()};
    g_autoptr(GPtrArray) paths = strings_new();
    shortcut_of(harness)->list_products(harness, paths);
    FOR_EACH (char, path, paths) {
        g_autofree char *product = workspace_reach(harness->workspace, path);
        if (!g_file_test(product, G_FILE_TEST_IS_REGULAR) || strings_have(kept->products, product))
            continue;
        if (!keep(product, error))
            return NULL;
        strings_add(kept->products, product, NULL);
    }
    return g_steal_pointer(&kept);
}

static bool swap(const KeptBuild *kept, unsigned index)
{
    const char *product = kept->products->pdata[index];
    g_autofree char *twin = clean_twin(product);
    return renameat2(AT_FDCWD, product, AT_FDCWD, twin, RENAME_EXCHANGE) == 0;
}

static void await_units(Harness *harness, const Selection *selection)
{
    FOR_EACH (char, unit, selection->units)
        if (harness_goes_on(harness, selection))
            shortcut_of(harness)->await_run_unit(harness, unit, selection);
}

/* Returns whether the twins are still clean. */
static bool await_clean_units(const KeptBuild *kept, const Selection *selection)
{
    Results *results = kept->harness->results;
    unsigned swapped = 0;
    while (swapped < kept->products->len && swap(kept, swapped))
        swapped++;
    if (swapped == kept->products->len)
        await_units(kept->harness, selection);
    else
        results_note(&results->unreadable, "the clean build could not be put in place");
    bool sound = true;
    while (swapped--)
        if (!swap(kept, swapped)) {
            tree_remove(AT_FDCWD, kept->products->pdata[swapped]); /* so that it is built again */
            results_note(&results->unreadable, "the mutant's build could not be put back");
            sound = false;
        }
    return sound;
}

bool kept_build_await_run(void *state, const RunOptions *options)
{
    const KeptBuild *kept = state;
    if (options->kept && options->clean)
        return await_clean_units(kept, options->selection);
    /* Every unit first, since a mutant that one of them cannot compile is unviable. */
    if (options->kept || harness_await_units_built(kept->harness, options->selection->units))
        await_units(kept->harness, options->selection);
    return true;
}
