/* One worker's place for running tests: a workspace, a temporary folder and an environment. */
#pragma once

#include "runner/runner.h"
#include "workspace/workspace.h"

#define REPORT_LIMIT MEGABYTES(128)

typedef struct {
    const Selection *selection;
    /* For the tests. A build has the harness's own. */
    Limits limits;
    bool shortcut;
    /* With `shortcut`: build nothing, and run the clean build or else the last one. */
    bool kept;
    bool clean;
    bool build_only;
} RunOptions;

struct Harness {
    Suite *suite;
    Workspace *workspace;
    /* As commands see them: the repository's root, and the runner's. */
    char *top;
    char *root;
    /* Ours alone, and outside the workspace. */
    char *folder;
    char *tmp;
    /* Holds the code that runs inside the runner, by its path from src/runner/. */
    char *inside;
    char *log_path;
    char *report_path;
    char *stdout_path;
    /* Where probes write what the runner does not hear. */
    char *hits_path;
    char **env;
    Limits build_limits;

    /* The run in hand, and what is left of its limits. */
    Results *results;
    Limits limits;

    /* What the adapter has learnt in this workspace. */
    AdapterState state;
    /* Files, from the repository's root, that the listed tests are built from. */
    GPtrArray *test_sources;
    bool is_prepared;
    /* NULL unless the shortcut is open. */
    void *shortcut_state;
};

/* `limits` bound each build. */
Harness *harness_new(Suite *suite, Workspace *workspace, const char *folder, unsigned worker,
                     Limits limits, GError **error);
void harness_free(Harness *harness);

/* Configures and builds the clean code. The results hold a `build_error` if that fails. */
Results *harness_await_prepare(Harness *harness);
/* With the code clean: opens the runner's shortcut unless it is open, or says why there is none. */
bool harness_await_shortcut(Harness *harness, const Selection *selection, const Limits *limits,
                            GError **error);
void harness_close_shortcut(Harness *harness);
Results *harness_await_run(Harness *harness, const RunOptions *options);
/* Text in which each path into the repository starts at its root, whatever the workspace. */
char *harness_localise(const Harness *harness, const char *text);

/* The rest is for adapters. */

typedef struct {
    /* The runner's root by default. */
    const char *folder;
    /* "NAME=value", on top of the harness's environment. */
    const char *const *env;
    /* Standard output goes to `stdout_path`, and not to the log. */
    bool split;
    bool gentle;
} Command;

/* The spec's `command` if it has one, or else these words. */
GPtrArray *harness_launcher(const Harness *harness, const char *const *words);
/* Adds the spec's `args`: those for the runner, or those for configuring its build. */
void harness_add_args(const Harness *harness, GPtrArray *argv);
void harness_add_definitions(const Harness *harness, GPtrArray *argv);
/* Runs tests, after removing any earlier report. */
Ending harness_await_test(Harness *harness, const GPtrArray *argv, Command command);
/* Runs a step of the build. If it fails, the results get its first error. */
bool harness_await_build(Harness *harness, const GPtrArray *argv, Command command);
/* Has the adapter build these units, if it builds. */
bool harness_await_units_built(Harness *harness, const GPtrArray *units);
Child *harness_start(Harness *harness, const GPtrArray *argv, Command command);
/* Adds a command's end to the run in hand. */
void harness_account(Harness *harness, Ending ending);
/* Whether the run should go on to another unit. */
bool harness_goes_on(const Harness *harness, const Selection *selection);
/* Calls `run` for each selected unit, for as long as the run should go on. */
void harness_await_each_unit(Harness *harness, const Selection *selection,
                             void (*run)(Harness *harness, const char *unit,
                                         const Selection *selection));
/* A report's bytes. NULL if there is none, or with `unreadable` set if it cannot be read. */
GBytes *harness_read(Harness *harness, const char *path);
/* Sets `unreadable` from an error, and clears that. */
void harness_reject_report(Harness *harness, GError **error);
/* The most telling line of the run's output so far. */
char *harness_error_line(const Harness *harness);
void harness_setenv(Harness *harness, const char *name, const char *value);
/* The absolute path of a file or folder of the repository. */
char *harness_path(const Harness *harness, const char *path);
void harness_add_test_source(Harness *harness, const char *path);
