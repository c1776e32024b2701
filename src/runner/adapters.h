/* The adapters, each of which is one file in adapters/. */
#pragma once

#include "runner/runner.h"

extern const Runner vitest_runner;
extern const Runner jest_runner;
extern const Runner mocha_runner;
extern const Runner node_runner;
extern const Runner pytest_runner;
extern const Runner cargo_runner;
extern const Runner nextest_runner;
extern const Runner go_runner;
extern const Runner meson_runner;
extern const Runner ctest_runner;
extern const Runner gtest_runner;
extern const Runner junit_runner;
extern const Runner tap_runner;

/* The variables that say where cargo builds. */
extern const char *const cargo_folder_variables[];
