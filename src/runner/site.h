/* One worker's place for running tests: a workspace, a temporary folder and an environment. */
#pragma once

#include "runner/runner.h"
#include "workspace/workspace.h"

#define REPORT_LIMIT MEGABYTES(128)

typedef struct Server Server;
typedef struct Shelf Shelf;

typedef struct {
    const Selection *selection;
    /* For the tests. A build has the site's own. */
    Limits limits;
    bool quick;
    /* With `quick`: build nothing, and run the clean build or else the last one. */
    bool kept;
    bool clean;
} Order;

struct Site {
    Suite *suite;
    Workspace *workspace;
    /* As commands see them: the repository's root, and the runner's. */
    char *top;
    char *root;
    /* Ours alone, and outside the workspace. */
    char *folder;
    char *tmp;
    /* The code that runs inside runners. */
    char *inside;
    char *log_path;
    char *report_path;
    char *stdout_path;
    char **env;
    Limits build_limits;

    /* The run in hand, and what is left of its limits. */
    Results *results;
    Limits limits;

    /* What adapters have learnt in this workspace: a list of strings for each unit. */
    GHashTable *notes;
    /* Files, from the repository's root, that the listed tests are built from. */
    GPtrArray *test_sources;
    /* Why the adapter's shortcut cannot be taken in this project, or NULL. */
    const char *obstacle;
    Shelf *shelf;
    Server *server;
};

/* `limits` bound each build, and each start of a server. */
Site *site_new(Suite *suite, Workspace *workspace, const char *folder, unsigned worker,
               Limits limits, GError **error);
void site_free(Site *site);

/* Configures and builds the clean code. The results hold a `build_error` if that fails. */
Results *site_prepare(Site *site);
/* With the code clean: gets the shortcuts ready, or says why there are none. */
bool site_warm(Site *site, const Selection *selection, GError **error);
/* Lets go of what the shortcuts hold. */
void site_cool(Site *site);
Results *site_run(Site *site, const Order *order);

/* The rest is for adapters. */

typedef struct {
    /* The runner's root by default. */
    const char *folder;
    /* "NAME=value", on top of the site's environment. */
    const char *const *env;
    /* Standard output goes to `stdout_path`, and not to the log. */
    bool split;
    bool gentle;
} Command;

/* The spec's `command` if it has one, or else these words. */
GPtrArray *site_launcher(const Site *site, const char *const *words);
/* Adds the spec's `args`: those for the runner, or those for configuring its build. */
void site_add_args(const Site *site, GPtrArray *argv);
void site_add_definitions(const Site *site, GPtrArray *argv);
/* Runs tests, after removing any earlier report. */
Ending site_test(Site *site, const GPtrArray *argv, Command command);
/* Runs a step of the build. If it fails, the results get its first error. */
bool site_build(Site *site, const GPtrArray *argv, Command command);
Child *site_start(Site *site, const GPtrArray *argv, Command command);
/* Adds a command's end to the run in hand. */
void site_account(Site *site, Ending ending);
/* Whether the run should go on to another unit. */
bool site_goes_on(const Site *site, const Selection *selection);
/* Calls `run` for each selected unit, for as long as the run should go on. */
void site_each_unit(Site *site, const Selection *selection,
                    void (*run)(Site *site, const char *unit, const Selection *selection));
/* A report's bytes. NULL if there is none, or with `unreadable` set if it cannot be read. */
GBytes *site_read(Site *site, const char *path);
/* Sets `unreadable` from an error, and clears that. */
void site_reject_report(Site *site, GError **error);
/* The most telling line of the run's output so far. */
char *site_error_line(const Site *site);
void site_setenv(Site *site, const char *name, const char *value);
/* The absolute path of a file or folder of the repository. */
char *site_path(const Site *site, const char *path);
/* The list of notes on a unit, made empty. */
GPtrArray *site_new_notes(Site *site, const char *unit);
/* Names a file that a build makes and that tests run or load. */
void site_add_product(Site *site, const char *path);
void site_add_test_source(Site *site, const char *path);
