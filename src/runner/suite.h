/* The tests of one round: their runner, where it starts, and its environment. */
#pragma once

#include "runner/selection.h"
#include "spec/spec.h"

typedef struct Runner Runner;

/* What an adapter has learnt, in a type of its own. */
typedef struct {
    void *data;
    GDestroyNotify free;
} AdapterState;

void adapter_state_clear(AdapterState *state);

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
    char *search_folder;
    /* The config's `features`, or NULL. */
    GPtrArray *features;
    /* Its mutants are generated, so they are judged by behaviour and not by their types. */
    bool ignores_types;
    /* The files that mutants are planted in. */
    GPtrArray *targets;
    /* Absolute. */
    GPtrArray *build_folders;
    /* From the adapter's `survey`. */
    AdapterState state;
    char *version;
} Suite;

/* Chooses the runner and its root, and reads the listed files into `sources`. `search_folder` is
 * NULL unless the runner is to find the tests. NULL after a problem. */
Suite *suite_new(const Spec *spec, Sources *sources, const char *search_folder, Problems *problems);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)
/* Lets the adapter look at the checkout, which may run its tools. */
bool suite_survey(Suite *suite, GError **error);
/* What to run while no baseline says what there is. */
Selection *suite_selection(const Suite *suite);
/* The runner's root in the checkout. */
char *suite_folder(const Suite *suite);
/* mutate's own environment, with the spec's added. */
char **suite_environment(const Suite *suite);
/* The absolute folder that each of its variables for a build folder names. */
GHashTable *suite_build_variables(const Suite *suite);
/* What a tool prints when it is run there. It must write nothing. */
char *suite_ask(const Suite *suite, const char *const *argv, GError **error);
