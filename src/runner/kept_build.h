/* Runs test programs without their runner, and keeps those of the clean build beside a mutant's,
 * so that a kill is confirmed by swapping files and not by building twice more. */
#pragma once

#include "runner/shortcut.h"

#define CLEAN_TWIN_SUFFIX ".mutate-clean"

typedef struct {
    /* KEPT_BUILD_SHORTCUT. */
    Shortcut shortcut;
    /* Adds each file that a build makes and that tests run or load. */
    void (*list_products)(const Harness *harness, GPtrArray *paths);
    /* Runs one unit, and builds nothing. */
    void (*await_run_unit)(Harness *harness, const char *unit, const Selection *selection);
    /* Why only the runner itself can run this project's tests, or NULL. Optional. */
    const char *(*find_obstacle)(const Harness *harness);
} KeptBuildShortcut;

void *kept_build_await_open(Harness *harness, const Selection *selection, GError **error);
bool kept_build_await_run(void *state, const RunOptions *options);
void kept_build_close(void *state);

#define KEPT_BUILD_SHORTCUT                                                                \
    {                                                                                      \
        "kept-build", false, kept_build_await_open, kept_build_await_run, kept_build_close \
    }
