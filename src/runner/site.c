#include "runner/site.h"

#include "base/assets.h"
#include "base/text.h"
#include "runner/adapters.h"
#include "runner/server.h"
#include "runner/shelf.h"

#include <unistd.h>

static const size_t OUTPUT_KEPT = (size_t)32 << 10;

void site_setenv(Site *site, const char *name, const char *value)
{
    site->env = g_environ_setenv(site->env, name, value, TRUE);
}

static void make_environment(Site *site, unsigned worker)
{
    g_auto(GStrv) env = suite_environment(site->suite);
    site->env = g_new0(char *, g_strv_length(env) + 1);
    for (size_t i = 0; env[i]; i++)
        site->env[i] = workspace_translate(site->workspace, env[i]);
    g_autofree char *checkout_root = suite_folder(site->suite);
    for (const char *const *name = cargo_folder_variables; *name; name++) {
        const char *value = g_environ_getenv(env, *name);
        g_autofree char *folder =
            value && *value ? g_canonicalize_filename(value, checkout_root) : NULL;
        g_autofree char *private = folder ? workspace_build_folder(site->workspace, folder) : NULL;
        if (private)
            site_setenv(site, *name, private);
    }
    g_autofree char *number = g_strdup_printf("%u", worker);
    site_setenv(site, "MUTATE_WORKER", number);
    site_setenv(site, "TMPDIR", site->tmp);
}

Site *site_new(Suite *suite, Workspace *workspace, const char *folder, unsigned worker,
               Limits limits, GError **error)
{
    Site *site = g_new(Site, 1);
    *site = (Site){.suite = suite, .workspace = workspace, .build_limits = limits};
    site->top = workspace_translate(workspace, suite->sources->root);
    site->root = path_join(site->top, suite->root);
    site->folder = g_strdup(folder);
    site->tmp = path_join(folder, "tmp");
    site->inside = path_join(folder, "inside");
    site->log_path = path_join(folder, "log");
    site->report_path = path_join(folder, "report");
    site->stdout_path = path_join(folder, "stdout");
    site->notes = table_new((GDestroyNotify)g_ptr_array_unref);
    site->test_sources = strings_new();
    site->shelf = shelf_new();
    make_environment(site, worker);
    mkdir(site->tmp, S_IRWXU);
    if (assets_unpack("runner/inside", site->inside, error))
        return site;
    site_free(site);
    return NULL;
}

void site_free(Site *site)
{
    site_cool(site);
    shelf_free(site->shelf);
    g_ptr_array_unref(site->test_sources);
    g_hash_table_unref(site->notes);
    g_strfreev(site->env);
    g_free(site->stdout_path);
    g_free(site->report_path);
    g_free(site->log_path);
    g_free(site->inside);
    g_free(site->tmp);
    g_free(site->folder);
    g_free(site->root);
    g_free(site->top);
    g_free(site);
}

static void begin_run(Site *site, Limits limits)
{
    site->results = results_new();
    site->limits = limits;
    /* In place, since a server holds it open. */
    if (truncate(site->log_path, 0) < 0)
        tree_remove(AT_FDCWD, site->log_path);
}

/* Names must be the same in every workspace, and a record holds no path of this machine. */
static void hide_own_paths(Site *site)
{
    g_autoptr(GPtrArray) moves = moves_new();
    moves_add(moves, site->top, ".");
    moves_add(moves, site->tmp, "$TMPDIR");
    moves_add(moves, site->folder, "$WORKSPACE");
    Results *results = site->results;
    FOR_EACH (Test, test, results->tests) {
        g_autofree char *raw = strchr(test->name, '/') ? test->name : NULL;
        if (raw)
            test->name = moves_apply(moves, raw);
    }
}

static Results *end_run(Site *site)
{
    hide_own_paths(site);
    results_seal(site->results);
    site->results->output = file_excerpt(site->log_path, OUTPUT_KEPT);
    g_autoptr(GPtrArray) left = folder_list(AT_FDCWD, site->tmp);
    if (left->len)
        tree_remove(AT_FDCWD, site->tmp);
    mkdir(site->tmp, S_IRWXU);
    return g_steal_pointer(&site->results);
}

static bool run_build_key(Site *site)
{
    const GPtrArray *build = site->suite->keys->build;
    bool built = !build || site_build(site, build, (Command){0});
    if (build && built)
        workspace_keep_writes(site->workspace);
    return built;
}

static bool build_units(Site *site, const GPtrArray *units)
{
    const Runner *runner = site->suite->runner;
    return !runner->build || !units->len || runner->build(site, units);
}

Results *site_prepare(Site *site)
{
    const Runner *runner = site->suite->runner;
    begin_run(site, site->build_limits);
    if ((!runner->configure || runner->configure(site)) && run_build_key(site))
        build_units(site, site->suite->units);
    workspace_keep_writes(site->workspace);
    return end_run(site);
}

bool site_warm(Site *site, const Selection *selection, GError **error)
{
    const Runner *runner = site->suite->runner;
    if (site->suite->keys->build)
        return fail(error, "the spec has a `build` step");
    if (site->obstacle)
        return fail(error, "%s", site->obstacle);
    if (runner->server)
        return site->server || (site->server = server_start(site, selection, error));
    g_autoptr(GPtrArray) args = strings_new();
    site_add_args(site, args);
    if (site->suite->keys->command || args->len)
        return fail(error, "only the runner itself can apply the spec's `command` or `args`");
    return shelf_stock(site->shelf, error);
}

void site_cool(Site *site)
{
    g_clear_pointer(&site->server, server_free);
}

/* Each unit is built only when its turn comes, since the first is often all that is needed. */
static void run_as_built(Site *site, const Order *order)
{
    const Selection *selection = order->selection;
    FOR_EACH (char, unit, selection->units) {
        g_autoptr(GPtrArray) due = strings_new();
        strings_add(due, order->kept ? NULL : unit, NULL);
        if (!site_goes_on(site, selection) || !build_units(site, due))
            return;
        site->suite->runner->run_built(site, unit, selection);
    }
}

static void run_quickly(Site *site, const Order *order)
{
    if (site->server) {
        if (!server_run(site->server, order->selection))
            site_cool(site);
        return;
    }
    bool swapped = order->kept && order->clean;
    if (swapped && !shelf_swap(site->shelf))
        results_note(&site->results->unreadable, "the clean build could not be put in place");
    else
        run_as_built(site, order);
    if (swapped && !shelf_swap_back(site->shelf))
        results_note(&site->results->unreadable, "the mutant's build could not be put back");
}

Results *site_run(Site *site, const Order *order)
{
    begin_run(site, order->limits);
    if (run_build_key(site)) {
        if (order->quick)
            run_quickly(site, order);
        else if (build_units(site, order->selection->units))
            site->suite->runner->run(site, order->selection);
    }
    return end_run(site);
}
