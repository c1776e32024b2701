#include "runner/harness.h"

#include "base/assets.h"
#include "base/text.h"
#include "runner/shortcut.h"

#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const size_t OUTPUT_KEPT = (size_t)32 << 10;

void harness_setenv(Harness *harness, const char *name, const char *value)
{
    harness->env = g_environ_setenv(harness->env, name, value, TRUE);
}

static void make_environment(Harness *harness, unsigned worker)
{
    g_auto(GStrv) env = suite_environment(harness->suite);
    harness->env = g_new0(char *, g_strv_length(env) + 1);
    for (size_t i = 0; env[i]; i++)
        harness->env[i] = workspace_translate(harness->workspace, env[i]);
    g_autoptr(GHashTable) variables = suite_build_variables(harness->suite);
    GHashTableIter each;
    void *name;
    void *folder;
    for (g_hash_table_iter_init(&each, variables); g_hash_table_iter_next(&each, &name, &folder);) {
        g_autofree char *private = workspace_build_folder(harness->workspace, folder);
        harness_setenv(harness, name, private);
    }
    g_autofree char *number = g_strdup_printf("%u", worker);
    harness_setenv(harness, "MUTATE_WORKER", number);
    harness_setenv(harness, "TMPDIR", harness->tmp);
}

static bool unpack(const Harness *harness, const char *name, GError **error)
{
    g_autofree char *prefix = path_join("runner", name);
    g_autofree char *folder = path_join(harness->inside, name);
    return assets_unpack(prefix, folder, error);
}

Harness *harness_new(Suite *suite, Workspace *workspace, const char *folder, unsigned worker,
                     Limits limits, GError **error)
{
    Harness *harness = g_new(Harness, 1);
    *harness = (Harness){.suite = suite, .workspace = workspace, .build_limits = limits};
    harness->top = workspace_translate(workspace, suite->sources->root);
    harness->root = path_join(harness->top, suite->root);
    harness->folder = g_strdup(folder);
    harness->tmp = path_join(folder, "tmp");
    harness->inside = path_join(folder, "inside");
    harness->log_path = path_join(folder, "log");
    harness->report_path = path_join(folder, "report");
    harness->stdout_path = path_join(folder, "stdout");
    harness->hits_path = path_join(folder, "hits");
    harness->test_sources = strings_new();
    make_environment(harness, worker);
    mkdir(harness->tmp, S_IRWXU);
    if (unpack(harness, "common", error) && unpack(harness, suite->runner->name, error))
        return harness;
    harness_free(harness);
    return NULL;
}

void harness_free(Harness *harness)
{
    harness_close_shortcut(harness);
    g_ptr_array_unref(harness->test_sources);
    adapter_state_clear(&harness->state);
    g_strfreev(harness->env);
    g_free(harness->hits_path);
    g_free(harness->stdout_path);
    g_free(harness->report_path);
    g_free(harness->log_path);
    g_free(harness->inside);
    g_free(harness->tmp);
    g_free(harness->folder);
    g_free(harness->root);
    g_free(harness->top);
    g_free(harness);
}

static void begin_run(Harness *harness, Limits limits)
{
    harness->results = results_new();
    harness->limits = limits;
    /* In place, since a server holds it open. */
    if (truncate(harness->log_path, 0) < 0)
        tree_remove(AT_FDCWD, harness->log_path);
}

/* Names must be the same in every workspace, and a record holds no path of this machine. */
static void hide_own_paths(Harness *harness)
{
    g_autoptr(GPtrArray) moves = moves_new();
    moves_add(moves, harness->top, ".");
    moves_add(moves, harness->tmp, "$TMPDIR");
    moves_add(moves, harness->folder, "$WORKSPACE");
    Results *results = harness->results;
    FOR_EACH (Test, test, results->tests) {
        g_autofree char *raw = strchr(test->name, '/') ? test->name : NULL;
        if (raw)
            test->name = moves_apply(moves, raw);
    }
}

char *harness_localise(const Harness *harness, const char *text)
{
    g_autoptr(GString) out = g_string_new(text);
    g_autofree char *build = path_join(harness->folder, "build");
    g_autofree char *top_from_build = path_relative(build, harness->top);
    for (const char *const *top = WORDS(top_from_build, harness->top); *top; top++) {
        g_autofree char *below = g_strconcat(*top, "/", NULL);
        g_autofree char *url = g_strconcat("file://", below, NULL);
        g_string_replace(out, url, "", 0);
        g_string_replace(out, below, "", 0);
    }
    g_autoptr(GPtrArray) moves = moves_new();
    moves_add(moves, harness->top, ".");
    return moves_apply(moves, out->str);
}

/* A run that could not write its report or its temporary files shows nothing. */
static void check_space(Harness *harness)
{
    struct statvfs disk;
    g_autofree char *why = statvfs(harness->folder, &disk) == 0 && disk.f_blocks && !disk.f_bfree
                               ? g_strconcat("TMPDIR is full: ", g_strerror(ENOSPC), NULL)
                               : NULL;
    if (why)
        results_note(&harness->results->unreadable, why);
}

static Results *end_run(Harness *harness)
{
    check_space(harness);
    hide_own_paths(harness);
    results_seal(harness->results);
    harness->results->output = file_excerpt(harness->log_path, OUTPUT_KEPT);
    g_autoptr(GPtrArray) left = folder_list(AT_FDCWD, harness->tmp);
    if (left->len)
        tree_remove(AT_FDCWD, harness->tmp);
    mkdir(harness->tmp, S_IRWXU);
    return g_steal_pointer(&harness->results);
}

static bool await_build_key(Harness *harness)
{
    const GPtrArray *build = harness->suite->keys->build;
    bool built = !build || harness_await_build(harness, build, (Command){0});
    if (build && built)
        workspace_keep_writes(harness->workspace);
    return built;
}

bool harness_await_units_built(Harness *harness, const GPtrArray *units)
{
    const Runner *runner = harness->suite->runner;
    return !runner->await_build || !units->len || runner->await_build(harness, units);
}

Results *harness_await_prepare(Harness *harness)
{
    const Runner *runner = harness->suite->runner;
    begin_run(harness, harness->build_limits);
    harness->is_prepared = (!runner->await_configure || runner->await_configure(harness)) &&
                           await_build_key(harness) &&
                           harness_await_units_built(harness, harness->suite->units);
    workspace_keep_writes(harness->workspace);
    return end_run(harness);
}

bool harness_await_shortcut(Harness *harness, const Selection *selection, const Limits *limits,
                            GError **error)
{
    if (harness->suite->keys->build)
        return fail(error, "the spec has a `build` step");
    if (harness->shortcut_state)
        return true;
    begin_run(harness, *limits);
    harness->shortcut_state =
        harness->suite->runner->shortcut->await_open(harness, selection, error);
    g_clear_pointer(&harness->results, results_free);
    return harness->shortcut_state != NULL;
}

void harness_close_shortcut(Harness *harness)
{
    if (harness->shortcut_state)
        harness->suite->runner->shortcut->close(g_steal_pointer(&harness->shortcut_state));
}

Results *harness_await_run(Harness *harness, const RunOptions *options)
{
    const Runner *runner = harness->suite->runner;
    begin_run(harness, options->limits);
    if (options->build_only) {
        harness->results->began = await_build_key(harness) &&
                                  harness_await_units_built(harness, options->selection->units);
    } else if (options->shortcut) {
        if (!runner->shortcut->await_run(harness->shortcut_state, options))
            harness_close_shortcut(harness);
    } else if (await_build_key(harness) &&
               harness_await_units_built(harness, options->selection->units)) {
        runner->await_run(harness, options->selection);
    }
    return end_run(harness);
}
