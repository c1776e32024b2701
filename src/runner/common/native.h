/* What the adapters for C and C++ share. Each worker configures a build folder of its own. */
#pragma once

#include "runner/harness.h"

bool native_file_matches(const char *path, const char *pattern);
/* Whether a folder has this build file, and that starts a project. */
bool native_is_project(const char *folder, const char *build_file);
char *native_build_folder(const Harness *harness);
/* Turns warnings off, so that -Werror cannot make a sound mutant unviable. */
void native_silence_warnings(Harness *harness);
/* Notes a tool's version: the last word of the first line that it prints. */
void native_note_version(Suite *suite, const char *tool);

bool cmake_await_configure(Harness *harness);
/* Builds everything, since CMake does not say what a test needs. */
bool cmake_await_build(Harness *harness, const GPtrArray *units);
void cmake_list_products(const Harness *harness, GPtrArray *paths);
