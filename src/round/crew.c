#include "round/state.h"

#include "process/family.h"
#include "process/loop.h"

static const double DEFAULT_TIMEOUT = 900;
static const guint64 MEMORY_FOR_A_JOB = MEGABYTES(1024);
static const guint64 MOST_DEFAULT_MEMORY = MEGABYTES(4096);

/* Fills in what the flags leave open. Returns the memory that each worker can have. */
static guint64 size_up(Round *round)
{
    Settings *settings = &round->settings;
    const RunKeys *keys = &round->plan->spec->run;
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
    settings->jobs = CLAMP(round->mutants->len, 1, settings->jobs);
    guint64 share = MAX(usable / settings->jobs, MEMORY_FOR_A_JOB);
    if (!settings->memory)
        settings->memory = MIN(share, MOST_DEFAULT_MEMORY);
    return MAX(share, settings->memory);
}

static Workspace *open_workspace(Round *round, const char *folder, GError **error)
{
    const Suite *suite = round->plan->suite;
    Settings *settings = &round->settings;
    Blueprint blueprint = {suite->sources, suite->runner->cache_names, suite->build_folders,
                           settings->alias};
    if (settings->isolation == ISOLATION_AUTO) {
        g_autoptr(GError) why = NULL;
        Workspace *overlay = workspace_open(ISOLATION_OVERLAY, &blueprint, folder, &why);
        settings->isolation = overlay ? ISOLATION_OVERLAY : ISOLATION_COPY;
        if (overlay)
            return overlay;
        g_autofree char *note = g_strconcat("Workers use copies, since ", why->message, ".", NULL);
        strings_add_once(round->ledger->record->notes, note);
    }
    Workspace *workspace = workspace_open(settings->isolation, &blueprint, folder, error);
    if (!workspace && settings->isolation == ISOLATION_OVERLAY)
        g_prefix_error(error, "there is no overlay to be had, so try --isolation copy: ");
    return workspace;
}

bool crew_hire(Round *round, GError **error)
{
    guint64 memory = size_up(round);
    Limits limits = {round->settings.timeout, G_MAXDOUBLE, memory, &round->halted};
    round->scratch = scratch_new(round->plan->sources->root, error);
    if (!round->scratch)
        return false;
    for (unsigned number = 0; number < round->settings.jobs; number++) {
        g_autofree char *folder = g_strdup_printf("%s/%u", round->scratch->path, number);
        g_autoptr(Workspace) workspace = open_workspace(round, folder, error);
        Site *site = workspace
                         ? site_new(round->plan->suite, workspace, folder, number, limits, error)
                         : NULL;
        if (!site)
            return false;
        Worker worker = {round, number, g_steal_pointer(&workspace), site, false, false};
        g_ptr_array_add(round->workers, g_memdup2(&worker, sizeof worker));
    }
    round->jobs = round->workers->len;
    return true;
}

void crew_run(Round *round, void (*task)(void *worker))
{
    FOR_EACH (Worker, worker, round->workers)
        if (worker->number < round->jobs && !worker->excused && !round_is_over(round))
            loop_spawn(task, worker);
    loop_run();
}

static void cool(void *data)
{
    site_cool(((Worker *)data)->site);
}

void crew_cool(Round *round)
{
    FOR_EACH (Worker, worker, round->workers)
        loop_spawn(cool, worker);
    loop_run();
}

void crew_dismiss(Round *round)
{
    crew_cool(round);
    FOR_EACH (Worker, worker, round->workers) {
        site_free(worker->site);
        workspace_free(worker->workspace);
    }
    g_ptr_array_set_size(round->workers, 0);
    g_clear_pointer(&round->scratch, scratch_free);
}
