/* One adapter for each test runner. An adapter makes command lines and turns reports into
 * Results. It decides no verdict. */
#pragma once

#include "runner/results.h"
#include "spec/spec.h"

typedef struct Runner Runner;
typedef struct Site Site;

/* The tests of one round, and what every worker needs to know of them. */
typedef struct {
    const Runner *runner;
    const RunKeys *keys;
    Sources *sources;
    /* Where the runner starts, from the repository's root. */
    char *root;
    /* What `tests` lists. */
    GPtrArray *units;
    /* Set if the runner is to find the tests: in the units that are folders, or with no units
     * in this folder. */
    char *scope;
    /* Cargo features to turn on, or NULL. */
    GPtrArray *features;
    /* The files that mutants are planted in. */
    GPtrArray *targets;
    /* Absolute. */
    GPtrArray *build_folders;
    /* What the adapter's `survey` learnt about each unit. */
    GHashTable *notes;
    char *version;
} Suite;

typedef enum {
    /* Each is a test file, and the report says which file a test is in. */
    UNITS_ARE_FILES,
    /* Each is a name or a folder of the runner's own. */
    UNITS_ARE_NAMES,
    /* Each is a file, but the report does not say which tests it holds. */
    UNITS_ARE_OPAQUE,
} UnitKind;

struct Runner {
    const char *name;
    UnitKind units;
    /* The runner starts in the nearest folder that has one of these. With `must_claim`, since its
     * manifests nest, that is the nearest one which it also claims. */
    const char *const *manifests;
    bool must_claim;
    /* Whether the manifests in a folder choose this runner. NULL if none can. */
    bool (*claims)(const char *folder);
    /* It is chosen only for files that end like this. */
    const char *const *suffixes;
    /* Folders in which it keeps caches that a mutant cannot poison. */
    const char *const *cache_names;
    /* One process runs all units, so their order can matter. */
    bool shares_process;
    /* Those of `args` that start with `-D` configure its build. */
    bool takes_definitions;

    /* The rest are optional, but for `run`. */

    /* Looks at the checkout before any workspace is made. */
    bool (*survey)(Suite *suite, GError **error);
    /* Once in each workspace. Like `build`, it fails by setting the results' `build_error`. */
    bool (*configure)(Site *site);
    bool (*build)(Site *site, const GPtrArray *units);
    /* A plain run, as the project configures it. */
    void (*run)(Site *site, const Selection *selection);

    /* A shortcut: runs one unit from what `build` made, building nothing. */
    void (*run_built)(Site *site, const char *unit, const Selection *selection);
    /* A shortcut: the command of a runner that stays alive. See server.h. */
    GPtrArray *(*server)(Site *site, const Selection *selection);
    /* That server forks for each run, so a run can be killed without it. */
    bool server_forks;
};

/* Chooses the runner and its root, and reads the listed files into `sources`. `scope` is NULL
 * unless the runner is to find the tests. NULL after a problem. */
Suite *suite_new(const Spec *spec, Sources *sources, const char *scope, Problems *problems);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)
/* Lets the adapter look at the checkout, which may run its tools. */
bool suite_survey(Suite *suite, GError **error);
/* The runner's root in the checkout. */
char *suite_folder(const Suite *suite);
/* mutate's own environment, with the spec's added. */
char **suite_environment(const Suite *suite);
/* What a tool prints when it is run there. It must write nothing. */
char *suite_ask(const Suite *suite, const char *const *argv, GError **error);

/* The nearest folder above a path in which this runner can start. */
char *runner_root(const Runner *runner, const char *top, const char *path);
/* The runner for a file, by the manifests above it, or NULL. */
const Runner *runner_detect(const char *top, const char *file);
/* The runner for a file under a config, or NULL. `keys`, which must be empty, get its name, and
 * the config's own unless those are for a runner of another language. */
const Runner *runner_choose(const RunKeys *config, const char *top, const char *file,
                            RunKeys *keys);
const Runner *runner_named(const char *name);
/* Ends with NULL. */
extern const Runner *const runners[];
