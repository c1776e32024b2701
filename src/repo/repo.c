#include "repo/internal.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/text.h"
#include "process/tool.h"
#include "repo/layout.h"

#include <unistd.h>

static const size_t HASHED_LIMIT = MEGABYTES(8);

void repo_start_library(void)
{
    static bool started;
    if (started)
        return;
    started = true;
    git_libgit2_init();
    /* These change nothing that is read here. */
    const char *harmless[] = {"worktreeconfig", "relativeworktrees", "partialclone"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, harmless, G_N_ELEMENTS(harmless));
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
}

const char *repo_library_error(void)
{
    const git_error *last = git_error_last();
    return last ? last->message : "libgit2 gave no cause";
}

GBytes *repo_ask_git(const Repo *repo, const char *const *arguments, GError **error)
{
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "git", "--literal-pathspecs", "--no-optional-locks", NULL);
    strings_extend(argv, (char *const *)arguments);
    g_auto(GStrv) env = layout_clear_env(g_get_environ());
    return tool_run(repo->top, strings_vector(argv), env, error);
}

/* The paths that a git command with `-z` lists. */
static GPtrArray *ask_git_for_paths(const Repo *repo, const char *const *arguments, GError **error)
{
    g_autoptr(GBytes) output = repo_ask_git(repo, arguments, error);
    if (!output)
        return NULL;
    GPtrArray *paths = strings_new();
    size_t size;
    const char *text = g_bytes_get_data(output, &size);
    for (size_t at = 0; at < size; at += strlen(text + at) + 1)
        strings_add(paths, text + at, NULL);
    return paths;
}

static void explain_refusal(const char *top, int code, GError **error)
{
    const char *cause = repo_library_error();
    g_autofree char *git = path_join(top, ".git");
    struct stat status;
    bool foreign = (stat(top, &status) == 0 && status.st_uid != geteuid()) ||
                   (stat(git, &status) == 0 && status.st_uid != geteuid());
    if (code == GIT_EOWNER || (code == GIT_ENOTFOUND && foreign))
        fail(error,
             "the repository at %s has another owner; if you trust it, run `git config --global "
             "--add safe.directory %s`",
             top, top);
    else if (strstr(cause, "refstorage"))
        fail(error,
             "the repository at %s keeps its refs in a reftable, which libgit2 cannot read; run "
             "`git refs migrate --ref-format=files`",
             top);
    else if (strstr(cause, "objectformat"))
        fail(error,
             "the repository at %s names its objects with SHA-256, which libgit2 cannot read; use "
             "a SHA-1 repository",
             top);
    else
        fail(error, "libgit2 cannot open the repository at %s (%s); repair it", top, cause);
}

Repo *repo_open(const char *top, GError **error)
{
    repo_start_library();
    g_autoptr(Repo) repo = g_new0(Repo, 1);
    repo->top = g_strdup(top);
    int code = git_repository_open_ext(&repo->git, top, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL);
    if (code < 0)
        return explain_refusal(top, code, error), NULL;
    if (git_repository_head_unborn(repo->git) == 1)
        return g_steal_pointer(&repo);
    g_autoptr(git_object) commit = NULL;
    if (git_revparse_single(&commit, repo->git, "HEAD^{commit}") < 0 ||
        git_commit_tree(&repo->tree, (git_commit *)commit) < 0)
        return explain_refusal(top, GIT_ERROR, error), NULL;
    repo->head = g_strdup(git_oid_tostr_s(git_object_id(commit)));
    return g_steal_pointer(&repo);
}

void repo_free(Repo *repo)
{
    git_tree_free(repo->folder);
    g_free(repo->folder_path);
    git_tree_free(repo->tree);
    git_repository_free(repo->git);
    g_free(repo->head);
    g_free(repo->top);
    g_free(repo);
}

const char *repo_head(const Repo *repo)
{
    return repo->head;
}

/* A clean file differs from its blob where git converts line endings or runs a filter. */
static bool matches_blob(const Repo *repo, const char *path, GBytes *bytes, const git_oid *blob)
{
    git_oid found;
    if (git_odb_hash(&found, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                     GIT_OBJECT_BLOB) == 0 &&
        git_oid_equal(&found, blob))
        return true;
    g_autoptr(GBytes) filtered = repo_ask_git(repo, WORDS("hash-object", "--", path), NULL);
    return filtered && g_str_has_prefix(g_bytes_get_data(filtered, NULL), git_oid_tostr_s(blob));
}

static int look_up(Repo *repo, const char *path, git_tree_entry **entry)
{
    g_autofree char *folder = path_folder(path);
    if (*folder && g_strcmp0(folder, repo->folder_path) != 0) {
        git_object *found;
        int code =
            git_object_lookup_bypath(&found, (git_object *)repo->tree, folder, GIT_OBJECT_TREE);
        if (code < 0)
            return code;
        git_tree_free(repo->folder);
        g_free(repo->folder_path);
        repo->folder = (git_tree *)found;
        repo->folder_path = g_strdup(folder);
    }
    return git_tree_entry_bypath(entry, *folder ? repo->folder : repo->tree, path_name(path));
}

bool repo_holds(Repo *repo, const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *absolute = path_join(repo->top, path);
    g_autofree char *folder = path_folder(absolute);
    g_autofree char *top = layout_top(folder);
    g_autoptr(Repo) submodule = NULL;
    if (top && !g_str_equal(top, repo->top) && !(repo = submodule = repo_open(top, error)))
        return false;
    const char *inner = path_below(repo->top, absolute);
    g_autoptr(git_tree_entry) entry = NULL;
    int code = repo->tree ? look_up(repo, inner, &entry) : GIT_ENOTFOUND;
    if (code == GIT_ENOTFOUND)
        return fail(error, "%s is not in HEAD; commit it", path);
    if (code < 0)
        return fail(error, "cannot look %s up in HEAD (%s); fetch it", path, repo_library_error());
    return matches_blob(repo, inner, bytes, git_tree_entry_id(entry)) ||
           fail(error, "%s differs from its content in HEAD; commit it", path);
}

/* libgit2 gives a quick "nothing". Where it finds something, git has the last word, since it
 * knows sparse checkouts and filters such as LFS. */
static bool is_untouched(const Repo *repo)
{
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.ignore_submodules = GIT_SUBMODULE_IGNORE_UNTRACKED;
    g_autoptr(git_diff) diff = NULL;
    return git_diff_tree_to_workdir_with_index(&diff, repo->git, repo->tree, &options) == 0 &&
           git_diff_num_deltas(diff) == 0;
}

static char *fingerprint(const Repo *repo, const char *path)
{
    g_autofree char *absolute = path_join(repo->top, path);
    g_autoptr(GBytes) bytes = file_read(AT_FDCWD, absolute, HASHED_LIMIT, NULL);
    struct stat status = {0};
    lstat(absolute, &status);
    if (bytes)
        return g_strdup_printf("%o %s", status.st_mode, digest_of_bytes(bytes).hex);
    g_autoptr(Repo) submodule = S_ISDIR(status.st_mode) ? repo_open(absolute, NULL) : NULL;
    g_autoptr(GHashTable) edits = submodule ? repo_edits(submodule, NULL) : NULL;
    char *state = edits ? repo_state(submodule, edits) : NULL;
    if (state)
        return state;
    return g_strdup_printf("%ld %ld.%ld", status.st_size, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

GHashTable *repo_hidden_edits(Repo *repo)
{
    GHashTable *edits = table_new(g_free);
    g_autoptr(git_index) index = NULL;
    if (git_repository_index(&index, repo->git) < 0)
        return edits;
    for (size_t i = 0; i < git_index_entrycount(index); i++) {
        const git_index_entry *entry = git_index_get_byindex(index, i);
        if (!(entry->flags & GIT_INDEX_ENTRY_VALID) &&
            !(entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE))
            continue;
        g_autofree char *absolute = path_join(repo->top, entry->path);
        g_autoptr(GBytes) bytes = file_read(AT_FDCWD, absolute, HASHED_LIMIT, NULL);
        if (bytes && !matches_blob(repo, entry->path, bytes, &entry->id))
            g_hash_table_insert(edits, g_strdup(entry->path), fingerprint(repo, entry->path));
    }
    return edits;
}

GHashTable *repo_edits(Repo *repo, GError **error)
{
    g_autoptr(GHashTable) edits = repo_hidden_edits(repo);
    if (!repo->head || is_untouched(repo))
        return g_steal_pointer(&edits);
    g_autoptr(GPtrArray) entries =
        ask_git_for_paths(repo,
                          WORDS("status", "--porcelain", "-z", "--no-renames",
                                "--untracked-files=no", "--ignore-submodules=untracked"),
                          error);
    if (!entries)
        return NULL;
    FOR_EACH (char, entry, entries) {
        const char *path = entry + strlen("XY ");
        g_hash_table_insert(edits, g_strdup(path), fingerprint(repo, path));
    }
    return g_steal_pointer(&edits);
}

GPtrArray *repo_edits_between(GHashTable *before, GHashTable *after)
{
    GPtrArray *paths = strings_new();
    GHashTableIter each;
    void *path;
    void *state;
    for (g_hash_table_iter_init(&each, after); g_hash_table_iter_next(&each, &path, &state);)
        if (!before || g_strcmp0(g_hash_table_lookup(before, path), state) != 0)
            strings_add(paths, path, NULL);
    if (before)
        for (g_hash_table_iter_init(&each, before); g_hash_table_iter_next(&each, &path, NULL);)
            if (!g_hash_table_contains(after, path))
                strings_add(paths, path, NULL);
    strings_sort(paths);
    return paths;
}

GPtrArray *repo_files(Repo *repo, const char *path, bool tracked, GError **error)
{
    return ask_git_for_paths(repo,
                             WORDS("ls-files", "-z", tracked ? "--cached" : "--others",
                                   "--exclude-standard", "--", *path ? path : "."),
                             error);
}

/* A record, or the file that this command's own output goes to. */
static bool is_output(const Repo *repo, const char *path, const struct stat *status)
{
    struct stat stream;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &stream) == 0 && stream.st_dev == status->st_dev &&
            stream.st_ino == status->st_ino)
            return true;
    return g_str_has_suffix(path, ".json") && file_mentions(repo->top, path, "\"mutateVersion\":");
}

char *repo_state(Repo *repo, GHashTable *edits)
{
    g_autoptr(GPtrArray) paths = repo_files(repo, "", false, NULL);
    if (!paths)
        return NULL;
    g_autoptr(GString) state = g_string_new(repo->head);
    FOR_EACH (char, path, paths) {
        g_autofree char *absolute = path_join(repo->top, path);
        struct stat status;
        if (lstat(absolute, &status) == 0 && !is_output(repo, path, &status))
            g_string_append_printf(state, "\n%s %ld %ld.%ld", path, status.st_size,
                                   status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    g_autoptr(GPtrArray) edited = repo_edits_between(NULL, edits);
    FOR_EACH (char, path, edited)
        g_string_append_printf(state, "\n%s %s", path, (char *)g_hash_table_lookup(edits, path));
    return g_strdup(digest_of(state->str, state->len).hex);
}

char *repo_ignored_change(Repo *repo, struct timespec since)
{
    static const char caches[] =
        "(^|/)(\\.mutate|__pycache__|\\.\\w*cache|\\.vite[\\w-]*|target)/|\\.log$";
    g_autoptr(GPtrArray) paths = ask_git_for_paths(
        repo, WORDS("ls-files", "-z", "--others", "--ignored", "--exclude-standard"), NULL);
    if (!paths)
        return g_strdup(".git");
    FOR_EACH (char, path, paths) {
        g_autofree char *absolute = path_join(repo->top, path);
        struct stat status;
        if (lstat(absolute, &status) == 0 && time_is_before(since, status.st_ctim) &&
            !text_matches(path, caches) && !is_output(repo, path, &status))
            return g_strdup(path);
    }
    return NULL;
}

bool repo_has_commit(Repo *repo, const char *commit)
{
    git_oid id;
    g_autoptr(git_object) found = NULL;
    return strlen(commit) == GIT_OID_HEXSZ && git_oid_fromstr(&id, commit) == 0 &&
           git_object_lookup(&found, repo->git, &id, GIT_OBJECT_COMMIT) == 0;
}

static bool lies_below(const char *folder, const char *path)
{
    g_autofree char *real = path ? path_real(path) : NULL;
    return real && path_below(folder, real);
}

bool repo_check_out(Repo *repo, const char *commit, const char *within, GError **error)
{
    if (!lies_below(within, git_repository_path(repo->git)) ||
        !lies_below(within, git_repository_commondir(repo->git)) ||
        !lies_below(within, git_repository_workdir(repo->git)))
        return fail(error, "git's settings lead from a copy of this repository back to the real "
                           "one; use a plain clone");
    /* With no index, no flag in it can keep an edit alive. */
    g_autofree char *index = path_join(git_repository_path(repo->git), "index");
    unlink(index);
    const char *const *steps[] = {
        WORDS("-c", "core.hooksPath=/dev/null", "checkout", "--quiet", "--force", "--detach",
              commit),
        WORDS("-c", "core.hooksPath=/dev/null", "submodule", "--quiet", "update", "--checkout",
              "--force", "--no-fetch", "--recursive"),
        WORDS("clean", "--quiet", "--force", "-d", "-e", "node_modules", "-e", ".venv", "-e",
              "venv"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(GBytes) output = repo_ask_git(repo, steps[i], error);
        if (!output)
            return false;
    }
    return true;
}
