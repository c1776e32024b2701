/* What a branch has changed. Where libgit2 fails, as in some shallow and partial clones, git is
 * asked the same question. */
#include "repo/internal.h"

#include "base/text.h"

static char *ask_git_for_merge_base(const Repo *repo, const char *revision, GError **error)
{
    g_autoptr(GBytes) found =
        *revision == '-' ? NULL
                         : repo_ask_git(repo, WORDS("merge-base", revision, repo->head), NULL);
    if (found)
        return g_strchomp(text_from_bytes(found));
    fail(error,
         "`%s` is unknown here, or has no merge base with HEAD; in a shallow clone, run `git fetch "
         "--unshallow`, or check out with `fetch-depth: 0`",
         revision);
    return NULL;
}

char *repo_merge_base(Repo *repo, const char *revision, GError **error)
{
    if (!repo->head)
        return fail(error, "the repository has no commit yet"), NULL;
    g_autoptr(git_object) named = NULL;
    g_autoptr(git_object) other = NULL;
    git_oid head;
    git_oid base;
    if (git_repository_is_shallow(repo->git) ||
        git_revparse_single(&named, repo->git, revision) < 0 ||
        git_object_peel(&other, named, GIT_OBJECT_COMMIT) < 0 ||
        git_oid_fromstr(&head, repo->head) < 0 ||
        git_merge_base(&base, repo->git, git_object_id(other), &head) < 0)
        return ask_git_for_merge_base(repo, revision, error);
    return g_strdup(git_oid_tostr_s(&base));
}

static git_diff *compare(const Repo *repo, const char *commit)
{
    g_autofree char *peeled = g_strconcat(commit, "^{tree}", NULL);
    g_autoptr(git_object) tree = NULL;
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.context_lines = 0;
    /* No attribute may hide a source file by calling it binary. */
    options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
    options.old_prefix = "a";
    options.new_prefix = "b";
    git_diff *diff = NULL;
    if (git_revparse_single(&tree, repo->git, peeled) == 0)
        git_diff_tree_to_tree(&diff, repo->git, (git_tree *)tree, repo->tree, &options);
    return diff;
}

static bool has_wanted(const git_diff *diff, bool (*wanted)(const char *path))
{
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++)
        if (wanted(git_diff_get_delta(diff, i)->new_file.path))
            return true;
    return false;
}

/* A patch with no hunk. */
static void print_name(GString *out, const git_diff_delta *delta)
{
    g_autofree char *path = g_strescape(delta->new_file.path, NULL);
    g_string_append_printf(out, "--- \"a/%s\"\n", path);
    if (delta->status == GIT_DELTA_DELETED)
        g_string_append(out, "+++ /dev/null\n");
    else
        g_string_append_printf(out, "+++ \"b/%s\"\n", path);
}

static GBytes *print_wanted(git_diff *diff, bool (*wanted)(const char *path))
{
    git_diff_find_options renames;
    git_diff_find_options_init(&renames, GIT_DIFF_FIND_OPTIONS_VERSION);
    renames.flags = GIT_DIFF_FIND_RENAMES;
    if (has_wanted(diff, wanted) && git_diff_find_similar(diff, &renames) < 0)
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++) {
        const git_diff_delta *delta = git_diff_get_delta(diff, i);
        if (!wanted(delta->new_file.path) && !wanted(delta->old_file.path)) {
            print_name(out, delta);
            continue;
        }
        g_autoptr(git_patch) patch = NULL;
        git_buf text = {0};
        if (git_patch_from_diff(&patch, diff, i) < 0 ||
            (patch && git_patch_to_buf(&text, patch) < 0))
            return NULL;
        g_string_append_len(out, text.ptr, (gssize)text.size);
        git_buf_dispose(&text);
    }
    return g_string_free_to_bytes(g_steal_pointer(&out));
}

GBytes *repo_diff(Repo *repo, const char *commit, bool to_working_tree,
                  bool (*wanted)(const char *path), GError **error)
{
    g_autoptr(git_diff) diff = to_working_tree ? NULL : compare(repo, commit);
    GBytes *text = diff ? print_wanted(diff, wanted) : NULL;
    if (text)
        return text;
    const char *const *arguments =
        to_working_tree ? WORDS("diff-index", "-U0", "-M", "--text", commit, "--")
                        : WORDS("diff-tree", "-U0", "-M", "--text", commit, repo->head, "--");
    return repo_ask_git(repo, arguments, error);
}
