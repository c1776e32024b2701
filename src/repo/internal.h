/* Shared by the files that call libgit2. */
#pragma once

#include "repo/repo.h"

#include <git2.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_diff, git_diff_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_index, git_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_patch, git_patch_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree, git_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree_entry, git_tree_entry_free)

struct Repo {
    char *top;
    git_repository *git;
    /* Both NULL before the first commit. */
    char *head;
    git_tree *tree;
    /* The folder of HEAD that was last looked into, since the next file is often in it too. */
    char *folder_path;
    git_tree *folder;
};

void repo_start_library(void);
const char *repo_library_error(void);
/* Runs the git command, which reads index formats and runs filters that libgit2 does not. */
GBytes *repo_ask_git(const Repo *repo, const char *const *arguments, GError **error);
