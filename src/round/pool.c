#include "round/pool.h"

#include "process/family.h"

static const double DEFAULT_TIMEOUT = 900;
static const guint64 MEMORY_FOR_A_JOB = MEGABYTES(1024);
static const guint64 MOST_DEFAULT_MEMORY = MEGABYTES(4096);

/* Fills in what the flags leave open. Returns the memory that each worker can have. */
static guint64 size_up(Settings *settings, const RunKeys *keys, unsigned mutants)
{
    guint64 usable = machine_free_memory() / 4 * 3;
    if (!settings->timeout)
        settings->timeout = keys->timeout ? keys->timeout : DEFAULT_TIMEOUT;
    if (!settings->memory)
        settings->memory = keys->memory;
    guint64 fitting = usable / MAX(settings->memory, MEMORY_FOR_A_JOB);
    if (!settings->jobs)
        settings->jobs = keys->jobs ? keys->jobs : (unsigned)CLAMP(fitting, 1, machine_cores());
    if (settings->isolation == ISOLATION_IN_PLACE)
        settings->jobs = 1;
    settings->jobs = CLAMP(mutants, 1, settings->jobs);
    guint64 share = MAX(usable / settings->jobs, MEMORY_FOR_A_JOB);
    if (!settings->memory)
        settings->memory = MIN(share, MOST_DEFAULT_MEMORY);
    return MAX(share, settings->memory);
}

static Workspace *open_workspace(const Suite *suite, Checkout *checkout, Settings *settings,
                                 const char *folder, GPtrArray *notes, GError **error)
{
    WorkspaceOptions options = {suite->sources, suite->runner->cache_names, suite->build_folders,
                                settings->alias, checkout};
    if (settings->isolation == ISOLATION_AUTO) {
        g_autoptr(GError) why = NULL;
        Workspace *overlay = workspace_open(ISOLATION_OVERLAY, &options, folder, &why);
        settings->isolation = overlay ? ISOLATION_OVERLAY : ISOLATION_COPY;
        if (overlay)
            return overlay;
        g_autofree char *note = g_strconcat("Workers use copies, since ", why->message, ".", NULL);
        strings_add_once(notes, note);
    }
    Workspace *workspace = workspace_open(settings->isolation, &options, folder, error);
    if (!workspace && settings->isolation == ISOLATION_OVERLAY)
        g_prefix_error(error, "there is no overlay to be had, so try --isolation copy: ");
    return workspace;
}

Pool *pool_open(const Plan *plan, unsigned mutants, Settings *settings, const Cancel *cancel,
                GPtrArray *notes, GError **error)
{
    /* One more worker can trace while the first runs the baseline. */
    bool traces = plan->suite->runner->traces && !settings->cold;
    guint64 memory = size_up(settings, &plan->spec->run, mutants + traces);
    Limits limits = {settings->timeout, G_MAXDOUBLE, memory, cancel, NULL};
    g_autoptr(Pool) pool = g_new(Pool, 1);
    *pool =
        (Pool){scratch_new(plan->sources->root, error),
               g_ptr_array_new_with_free_func((GDestroyNotify)workspace_free),
               g_ptr_array_new_with_free_func((GDestroyNotify)harness_free),
               settings->isolation == ISOLATION_IN_PLACE ? NULL : checkout_watch(plan->sources)};
    if (!pool->scratch)
        return NULL;
    for (unsigned number = 0; number < settings->jobs; number++) {
        g_autofree char *folder = g_strdup_printf("%s/%u", pool->scratch->path, number);
        Workspace *workspace =
            open_workspace(plan->suite, pool->checkout, settings, folder, notes, error);
        if (!workspace)
            return NULL;
        g_ptr_array_add(pool->workspaces, workspace);
        Harness *harness = harness_new(plan->suite, workspace, folder, number, limits, error);
        if (!harness)
            return NULL;
        g_ptr_array_add(pool->harnesses, harness);
    }
    return g_steal_pointer(&pool);
}

bool pool_check(const Pool *pool, GError **error)
{
    FOR_EACH (Workspace, workspace, pool->workspaces)
        if (!workspace_check_all(workspace, error))
            return false;
    return true;
}

void pool_free(Pool *pool)
{
    g_ptr_array_unref(pool->harnesses);
    g_ptr_array_unref(pool->workspaces);
    g_clear_pointer(&pool->checkout, checkout_free);
    g_clear_pointer(&pool->scratch, scratch_free);
    g_free(pool);
}
