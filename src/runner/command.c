/* The half of a site that adapters call. */
#include "runner/site.h"

#include "base/text.h"
#include "runner/shelf.h"

#include <unistd.h>

/* No file that a test writes is bounded more tightly than this. */
static const guint64 LEAST_FILE_LIMIT = MEGABYTES(2048);
static const size_t OUTPUT_SEARCHED = MEGABYTES(1);

GPtrArray *site_launcher(const Site *site, const char *const *words)
{
    const GPtrArray *command = site->suite->keys->command;
    GPtrArray *argv = strings_new();
    strings_extend(argv, command ? strings_vector(command) : (char *const *)words);
    return argv;
}

void site_add_args(const Site *site, GPtrArray *argv)
{
    const Suite *suite = site->suite;
    bool configured = suite->runner->takes_definitions;
    if (suite->keys->args)
        FOR_EACH (char, arg, suite->keys->args)
            if (!configured || !g_str_has_prefix(arg, "-D"))
                strings_add(argv, arg, NULL);
}

void site_add_definitions(const Site *site, GPtrArray *argv)
{
    if (site->suite->keys->args)
        FOR_EACH (char, arg, site->suite->keys->args)
            if (g_str_has_prefix(arg, "-D"))
                strings_add(argv, arg, NULL);
}

Child *site_start(Site *site, const GPtrArray *argv, Command command)
{
    g_autoptr(GPtrArray) words = strings_new();
    FOR_EACH (char, word, argv)
        g_ptr_array_add(words, workspace_translate(site->workspace, word));
    const char *folder = command.folder ? command.folder : site->root;
    g_auto(GStrv) env = g_environ_setenv(g_strdupv(site->env), "PWD", folder, TRUE);
    for (const char *const *setting = command.env; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        env = g_environ_setenv(env, parts[0], parts[1], TRUE);
    }
    tree_remove(AT_FDCWD, site->report_path);
    tree_remove(AT_FDCWD, site->stdout_path);
    return child_start(&(Launch){
        .argv = strings_vector(words),
        .env = env,
        .folder = folder,
        .namespaces = workspace_namespaces(site->workspace),
        .log_path = site->log_path,
        .stdout_path = command.split ? site->stdout_path : NULL,
        .file_size_limit = MAX(site->build_limits.memory, LEAST_FILE_LIMIT),
        .gentle = command.gentle,
    });
}

void site_account(Site *site, Ending ending)
{
    Ending *total = &site->results->ending;
    if (ending_is_success(*total) || ending_was_forced(ending)) {
        total->kind = ending.kind;
        total->code = ending.code;
    }
    total->seconds += ending.seconds;
    total->cpu_seconds += ending.cpu_seconds;
    site->limits.seconds -= ending.seconds;
    site->limits.cpu_seconds -= ending.cpu_seconds;
}

static char *describe_failed_start(const GPtrArray *argv, Ending ending)
{
    return g_strdup_printf("cannot run %s (%s); install it, or set `command`",
                           (char *)argv->pdata[0], g_strerror(ending.code));
}

Ending site_test(Site *site, const GPtrArray *argv, Command command)
{
    g_autoptr(Child) child = site_start(site, argv, command);
    Ending ending = child_finish(child, &site->limits);
    site_account(site, ending);
    g_autofree char *why =
        ending.kind == END_UNSTARTED ? describe_failed_start(argv, ending) : NULL;
    if (why)
        results_note(&site->results->outside, why);
    return ending;
}

bool site_build(Site *site, const GPtrArray *argv, Command command)
{
    g_autoptr(Child) child = site_start(site, argv, command);
    Ending ending = child_finish(child, &site->build_limits);
    if (ending_is_success(ending))
        return true;
    site_account(site, ending);
    g_autofree char *ended = ending_describe(ending);
    g_autofree char *line = ending.kind == END_UNSTARTED ? describe_failed_start(argv, ending)
                            : ending.kind == END_EXITED  ? site_error_line(site)
                                                         : NULL;
    g_autofree char *plain = g_strconcat("the build ", ended, NULL);
    results_note(&site->results->build_error, line ? line : plain);
    return false;
}

bool site_goes_on(const Site *site, const Selection *selection)
{
    const Results *results = site->results;
    if (ending_was_forced(results->ending) || results->build_error)
        return false;
    if (!selection->bail)
        return true;
    FOR_EACH (const Test, test, results->tests)
        if (test->status == TEST_FAILED)
            return false;
    return !results->load_errors->len;
}

void site_each_unit(Site *site, const Selection *selection,
                    void (*run)(Site *site, const char *unit, const Selection *selection))
{
    /* A plain run goes to its end. */
    Selection whole = *selection;
    whole.bail = false;
    FOR_EACH (char, unit, selection->units)
        if (site_goes_on(site, &whole))
            run(site, unit, &whole);
}

GBytes *site_read(Site *site, const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes =
        access(path, F_OK) == 0 ? file_read(AT_FDCWD, path, REPORT_LIMIT, &error) : NULL;
    if (error)
        site_reject_report(site, &error);
    return bytes;
}

void site_reject_report(Site *site, GError **error)
{
    g_prefix_error(error, "the report cannot be read: ");
    results_note(&site->results->unreadable, (*error)->message);
    g_clear_error(error);
}

char *site_error_line(const Site *site)
{
    g_autofree char *output = file_excerpt(site->log_path, OUTPUT_SEARCHED);
    return text_error_line(output);
}

char *site_path(const Site *site, const char *path)
{
    return g_canonicalize_filename(path, site->top);
}

GPtrArray *site_new_notes(Site *site, const char *unit)
{
    GPtrArray *notes = strings_new();
    g_hash_table_insert(site->notes, g_strdup(unit), notes);
    return notes;
}

void site_add_product(Site *site, const char *path)
{
    g_autofree char *reached = workspace_reach(site->workspace, path);
    shelf_add(site->shelf, reached);
}

void site_add_test_source(Site *site, const char *path)
{
    g_autofree char *normal = site_path(site, path);
    const char *below = path_below(site->top, normal);
    if (below && file_exists(site->suite->sources->root, below))
        strings_add_once(site->test_sources, below);
}
