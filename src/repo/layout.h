/* Where a repository's parts are. This reads no git data, so it works for every format. */
#pragma once

#include "base/base.h"

/* The nearest folder at or above this absolute one that has a `.git`, or NULL. */
char *layout_top(const char *folder);
/* The repository's git folder if it lies outside `top`, as a linked worktree's does; else NULL. */
char *layout_outside_git_folder(const char *top);
/* `env` without the variables by which git would find another repository than the folder's. */
char **layout_clear_env(char **env);
