/* One adapter for each test runner, each a folder here and a name in meson.build. An adapter makes
 * command lines and turns reports into Results. It decides no verdict. */
#pragma once

#include "language/language.h"
#include "runner/results.h"
#include "runner/suite.h"

typedef struct Harness Harness;
typedef struct Shortcut Shortcut;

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
    /* The runner starts in the nearest folder that has one of these, or is a package. With
     * `must_claim`, since its manifests nest, that is the nearest one which it also claims. */
    const char *const *manifests;
    bool must_claim;
    /* Whether the manifests in a folder choose this runner. NULL if none can. */
    bool (*claims)(const char *folder);
    /* It is chosen only for files in this language. NULL for any. */
    const Language *language;
    /* Folders in which it keeps caches that a mutant cannot poison. */
    const char *const *cache_names;
    /* One process runs all units, so their order can matter. */
    bool shares_process;
    /* It can tell which tests execute which probes. Its language has a `prober`. */
    bool traces;
    /* Those of `args` that start with `-D` configure its build. */
    bool takes_definitions;

    /* It has no launcher of its own. */
    bool needs_command;
    /* Units that are never paths, even if the repository has a folder of that name. */
    const char *const *unit_words;

    /* The rest are optional, but for `await_run`. */

    /* Looks at the checkout before any workspace is made. */
    bool (*survey)(Suite *suite, GError **error);
    /* Adds the units that a new spec for this file should list. By default that is all. */
    void (*suggest_units)(const Suite *suite, const char *path, GPtrArray *units);
    /* The program that runs the tests' code, if that is known before they run. */
    const char *(*interpreter)(const Suite *suite);
    /* Once in each workspace. Both fail by setting the results' `build_error`. */
    bool (*await_configure)(Harness *harness);
    bool (*await_build)(Harness *harness, const GPtrArray *units);
    /* A cold run: a new process of the runner, as the project configures it. */
    void (*await_run)(Harness *harness, const Selection *selection);
    const Shortcut *shortcut;
};

bool runner_takes(const Runner *runner, const char *path);
const Runner *runner_named(const char *name);
/* Ends with NULL. Where manifests choose several, the first wins. */
extern const Runner *const runners[];
