/* A gate speaks of a commit, so no uncommitted file may lend it evidence. */
#include "gate/internal.h"

#include "base/text.h"
#include "language/paths.h"

static bool lies_in_a_package(const GPtrArray *plans, const char *path)
{
    FOR_EACH (const Plan, plan, plans)
        if (path_below(plan->suite->root, path))
            return true;
    return false;
}

bool gate_check_committed(const Gate *gate, const GPtrArray *plans, GError **error)
{
    if (gate->options->allow_dirty || !plans->len)
        return true;
    g_autoptr(GHashTable) edits = repo_edits(gate->repo, error);
    g_autoptr(GPtrArray) untracked = edits ? repo_files(gate->repo, "", false, error) : NULL;
    if (!untracked)
        return false;
    g_autoptr(GPtrArray) edited = repo_edits_between(NULL, edits);
    g_autoptr(GPtrArray) lenders = strings_new();
    g_autoptr(GPtrArray) others = strings_new();
    FOR_EACH (char, path, edited)
        if (lies_in_a_package(plans, path) && (path_is_code(path) || path_is_test(path)))
            strings_add(lenders, path, NULL);
    FOR_EACH (char, path, untracked)
        if (lies_in_a_package(plans, path) && path_is_code(path) &&
            !text_matches(path, "(^|/)(node_modules|site-packages)/"))
            strings_add(path_is_test(path) ? lenders : others, path, NULL);
    g_autofree char *names = text_name_some(lenders->len ? lenders : others);
    if (lenders->len)
        return fail(error,
                    "the tests would see uncommitted changes to %s; commit or stash them, or pass "
                    "--allow-dirty",
                    names);
    if (others->len)
        strings_add_printf(
            gate->record->notes,
            "Not in the commit, and so not mutated, though the tests can load it: %s.", names);
    return true;
}
