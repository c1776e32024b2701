#include "gate/internal.h"

#include "base/text.h"
#include "language/paths.h"

static bool may_be_code(const char *path)
{
    return path_is_code(path) || !strchr(path_name(path), '.');
}

static bool add_branch(const Gate *gate, Scope *scope, GError **error)
{
    Repo *repo = gate->repo;
    const GateOptions *options = gate->options;
    if (!repo)
        return fail(error, "--base needs a git repository that can be read; use --diff");
    char *base = gate->record->gate->base = repo_merge_base(repo, options->base, error);
    g_autoptr(GBytes) diff =
        base ? repo_diff(repo, base, options->allow_dirty, may_be_code, error) : NULL;
    if (!diff || !scope_add_diff(scope, diff, NULL, error))
        return false;
    if (!options->allow_dirty)
        return true;
    /* No diff shows these, so they count whole. */
    g_autoptr(GHashTable) hidden_edits = repo_hidden_edits(repo);
    g_autoptr(GPtrArray) hidden = repo_edits_between(NULL, hidden_edits);
    g_autoptr(GPtrArray) untracked = repo_files(repo, options->path, false, error);
    return untracked && scope_add_files(scope, untracked, error) &&
           scope_add_files(scope, hidden, error);
}

static bool add_diff_file(const Gate *gate, Scope *scope, GError **error)
{
    const char *path = gate->options->diff_path;
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &text, &size, error))
        return false;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, size);
    g_autoptr(GBytes) diff = g_string_free_to_bytes(text_decode(bytes));
    if (scope_add_diff(scope, diff, gate->record->gate->folder, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

static bool add_everything(const Gate *gate, Scope *scope, GError **error)
{
    const GateOptions *options = gate->options;
    Repo *repo = gate->repo;
    g_autoptr(GPtrArray) tracked = repo ? repo_files(repo, options->path, true, error)
                                        : tree_files(gate->sources->root, options->path);
    g_autoptr(GPtrArray) untracked =
        tracked && repo ? repo_files(repo, options->path, false, error) : strings_new();
    bool added = tracked && untracked && scope_add_files(scope, tracked, error) &&
                 scope_add_files(scope, untracked, error);
    /* Nobody has just changed these, so nobody needs them named. */
    g_ptr_array_set_size(scope->left_out[STANDING_DOCUMENT], 0);
    return added;
}

bool gate_fill_scope(const Gate *gate, Scope *scope, GError **error)
{
    const GateOptions *options = gate->options;
    GateRecord *written = gate->record->gate;
    written->scope = g_strdup(options->base                          ? "base"
                              : options->diff_path || options->lines ? "diff"
                                                                     : "all");
    bool filled = options->base        ? add_branch(gate, scope, error)
                  : options->diff_path ? add_diff_file(gate, scope, error)
                  : options->lines     ? scope_add_lines(scope, options->lines, error)
                                       : add_everything(gate, scope, error);
    if (!filled)
        return false;
    written->changed_files = scope->files->len;
    scope_list_lines(scope, written->lines);
    return scope->files->len || g_str_equal(written->folder, options->path) ||
           !g_str_equal(written->scope, "all") ||
           fail(error, "%s is not production source in a language that has operators",
                options->path);
}
