/* The half of a harness that adapters call. */
#include "runner/harness.h"

#include "base/text.h"

#include <unistd.h>

/* No file that a test writes is bounded more tightly than this. */
static const guint64 LEAST_FILE_LIMIT = MEGABYTES(2048);
static const size_t OUTPUT_SEARCHED = MEGABYTES(1);

GPtrArray *harness_launcher(const Harness *harness, const char *const *words)
{
    const GPtrArray *command = harness->suite->keys->command;
    GPtrArray *argv = strings_new();
    strings_extend(argv, command ? strings_vector(command) : (char *const *)words);
    return argv;
}

void harness_add_args(const Harness *harness, GPtrArray *argv)
{
    const Suite *suite = harness->suite;
    bool configured = suite->runner->takes_definitions;
    if (suite->keys->args)
        FOR_EACH (char, arg, suite->keys->args)
            if (!configured || !g_str_has_prefix(arg, "-D"))
                strings_add(argv, arg, NULL);
}

void harness_add_definitions(const Harness *harness, GPtrArray *argv)
{
    if (harness->suite->keys->args)
        FOR_EACH (char, arg, harness->suite->keys->args)
            if (g_str_has_prefix(arg, "-D"))
                strings_add(argv, arg, NULL);
}

Child *harness_start(Harness *harness, const GPtrArray *argv, Command command)
{
    g_autoptr(GPtrArray) words = strings_new();
    FOR_EACH (char, word, argv)
        g_ptr_array_add(words, workspace_translate(harness->workspace, word));
    const char *folder = command.folder ? command.folder : harness->root;
    g_auto(GStrv) env = g_environ_setenv(g_strdupv(harness->env), "PWD", folder, TRUE);
    for (const char *const *setting = command.env; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        env = g_environ_setenv(env, parts[0], parts[1], TRUE);
    }
    tree_remove(AT_FDCWD, harness->report_path);
    tree_remove(AT_FDCWD, harness->stdout_path);
    return child_start(&(Launch){
        .argv = strings_vector(words),
        .env = env,
        .folder = folder,
        .namespaces = workspace_namespaces(harness->workspace),
        .log_path = harness->log_path,
        .stdout_path = command.split ? harness->stdout_path : NULL,
        .file_size_limit = MAX(harness->build_limits.memory, LEAST_FILE_LIMIT),
        .gentle = command.gentle,
    });
}

void harness_account(Harness *harness, Ending ending)
{
    Ending *total = &harness->results->ending;
    if (ending_is_success(*total) || ending_was_forced(ending)) {
        total->kind = ending.kind;
        total->code = ending.code;
    }
    total->seconds += ending.seconds;
    total->cpu_seconds += ending.cpu_seconds;
    harness->limits.seconds -= ending.seconds;
    harness->limits.cpu_seconds -= ending.cpu_seconds;
}

static char *describe_failed_start(const GPtrArray *argv, Ending ending)
{
    return g_strdup_printf("cannot run %s (%s); install it, or set `command`",
                           (char *)argv->pdata[0], g_strerror(ending.code));
}

Ending harness_await_test(Harness *harness, const GPtrArray *argv, Command command)
{
    g_autoptr(Child) child = harness_start(harness, argv, command);
    Ending ending = child_await_end(child, &harness->limits);
    harness_account(harness, ending);
    g_autofree char *why =
        ending.kind == END_UNSTARTED ? describe_failed_start(argv, ending) : NULL;
    if (why)
        results_note(&harness->results->outside, why);
    return ending;
}

bool harness_await_build(Harness *harness, const GPtrArray *argv, Command command)
{
    g_autoptr(Child) child = harness_start(harness, argv, command);
    Ending ending = child_await_end(child, &harness->build_limits);
    if (ending_is_success(ending))
        return true;
    harness_account(harness, ending);
    g_autofree char *ended = ending_describe(ending);
    g_autofree char *line = ending.kind == END_UNSTARTED ? describe_failed_start(argv, ending)
                            : ending.kind == END_EXITED  ? harness_error_line(harness)
                                                         : NULL;
    g_autofree char *plain = g_strconcat("the build ", ended, NULL);
    results_note(&harness->results->build_error, line ? line : plain);
    return false;
}

bool harness_goes_on(const Harness *harness, const Selection *selection)
{
    const Results *results = harness->results;
    if (ending_was_forced(results->ending) || results->build_error)
        return false;
    if (!selection->bail)
        return true;
    FOR_EACH (const Test, test, results->tests)
        if (test->status == TEST_FAILED)
            return false;
    return !results->load_errors->len;
}

void harness_await_each_unit(Harness *harness, const Selection *selection,
                             void (*run)(Harness *harness, const char *unit,
                                         const Selection *selection))
{
    /* A cold run goes to its end. */
    Selection whole = *selection;
    whole.bail = false;
    FOR_EACH (char, unit, selection->units)
        if (harness_goes_on(harness, &whole))
            run(harness, unit, &whole);
}

GBytes *harness_read(Harness *harness, const char *path)
{
    g_autoptr(GError) error = NULL;
    GBytes *bytes =
        access(path, F_OK) == 0 ? file_read(AT_FDCWD, path, REPORT_LIMIT, &error) : NULL;
    if (error)
        harness_reject_report(harness, &error);
    return bytes;
}

void harness_reject_report(Harness *harness, GError **error)
{
    g_prefix_error(error, "the report cannot be read: ");
    results_note(&harness->results->unreadable, (*error)->message);
    g_clear_error(error);
}

char *harness_error_line(const Harness *harness)
{
    g_autofree char *output = file_excerpt(harness->log_path, OUTPUT_SEARCHED);
    return text_error_line(output);
}

char *harness_path(const Harness *harness, const char *path)
{
    return g_canonicalize_filename(path, harness->top);
}

void harness_add_test_source(Harness *harness, const char *path)
{
    g_autofree char *normal = harness_path(harness, path);
    const char *below = path_below(harness->top, normal);
    if (below && file_exists(harness->suite->sources->root, below))
        strings_add_once(harness->test_sources, below);
}
