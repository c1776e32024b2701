/* What git holds. A failure to read it is always an error, never "clean" or "no change". */
#pragma once

#include "base/base.h"

typedef struct Repo Repo;

/* `top` is a folder that has a `.git`. */
Repo *repo_open(const char *top, GError **error);
void repo_free(Repo *repo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repo, repo_free)

/* The full id of HEAD, or NULL before the first commit. */
const char *repo_head(const Repo *repo);
/* Succeeds if the file, which holds `bytes`, is in HEAD with that content. */
bool repo_holds(Repo *repo, const char *path, GBytes *bytes, GError **error);
/* The tracked files that differ from HEAD, each with a string that changes when it does. */
GHashTable *repo_edits(Repo *repo, GError **error);
/* Those of them that assume-unchanged or skip-worktree hides from status and from a diff. */
GHashTable *repo_hidden_edits(Repo *repo);
/* The paths, in order, whose entries differ between two such tables. `before` may be NULL. */
GPtrArray *repo_edits_between(GHashTable *before, GHashTable *after);
/* The files at or below `path` that git tracks, or else those that it neither tracks nor ignores.
 */
GPtrArray *repo_files(Repo *repo, const char *path, bool tracked, GError **error);
/* A digest of the commit, the edits and the untracked files, but for mutate's own output. */
char *repo_state(Repo *repo, GHashTable *edits);
/* An ignored file that has changed since this time, such as an installed package, or NULL. Caches
 * and mutate's own output do not count. */
char *repo_ignored_change(Repo *repo, struct timespec since);
/* Makes the working tree that commit's, and keeps only ignored files and installed packages beside
 * it. It refuses unless all that it would write lies below `within`. */
bool repo_check_out(Repo *repo, const char *commit, const char *within, GError **error);
/* The full id of the merge base of a revision and HEAD. */
char *repo_merge_base(Repo *repo, const char *revision, GError **error);
/* A unified diff from a commit to HEAD, or to the working tree. Files that `wanted` does not take
 * may be named with no lines. */
GBytes *repo_diff(Repo *repo, const char *commit, bool to_working_tree,
                  bool (*wanted)(const char *path), GError **error);
bool repo_has_commit(Repo *repo, const char *commit);
