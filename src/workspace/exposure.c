#include "workspace/exposure.h"

#include "base/text.h"
#include "language/language.h"
#include "language/paths.h"
#include "workspace/mode.h"

#define INSTALLED                        \
    "(^|/)(node_modules|site-packages)/" \
    "(\\.package-lock\\.json|\\.modules\\.yaml|\\.yarn-.*|(?!\\.|__pycache__).*)$"

/* A test that only asks whether a file exists opens nothing, but it has to name the file. */
static bool is_named_in_code(const Sources *sources, const char *path)
{
    g_autofree char *name = g_regex_escape_string(path_name(path), -1);
    g_autofree char *pattern =
        g_strdup_printf("['\"`/]%s['\"`]|-[efdsrx] \\S*\\b%s\\b", name, name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    FOR_EACH (const Source, source, sources->list)
        if (grammar_of(source->path) && g_regex_match(regex, source->text, 0, NULL))
            return true;
    return false;
}

/* An overlay shows each change at once. */
static bool overlay_shows(Workspace *workspace, const char *path, bool is_new)
{
    const Sources *sources = workspace->options.sources;
    g_autofree char *absolute = path_join(sources->root, path);
    /* So that a run which uses it must open it. */
    if (is_new)
        workspace_forget_cache(workspace, path);
    return watcher_saw_opened(workspace->watcher, absolute) ||
           (is_new && (text_matches(path, INSTALLED) || is_named_in_code(sources, path)));
}

/* A copy takes a change in while it is made, and when a run's write to that path is undone. */
static bool copy_shows(const Workspace *workspace, const char *path, const GPtrArray *written)
{
    g_autofree char *absolute = path_join(workspace->options.sources->root, path);
    if (!written)
        return grammar_of(path) || path_is_test(path) ||
               is_named_in_code(workspace->options.sources, path);
    FOR_EACH (char, undone, written)
        if (path_below(undone, absolute))
            return true;
    return false;
}

bool exposure_check(Workspace *workspace, const GPtrArray *written, bool thorough, GError **error)
{
    Checkout *checkout = workspace->options.checkout;
    if (!checkout || !checkout_look(checkout, thorough, error))
        return !checkout;
    const GPtrArray *changes = checkout_changes(checkout);
    for (unsigned i = 0; i < changes->len; i++) {
        const char *path = changes->pdata[i];
        /* Caches and builds are no part of the tree. */
        bool own = g_hash_table_contains(workspace->options.sources->by_path, path);
        if (mirror_leaves_alone(workspace->mirrors->pdata[0], path) && !own)
            continue;
        if (workspace->mode == &overlay_mode
                ? overlay_shows(workspace, path, i >= workspace->changes_met)
                : !own && copy_shows(workspace, path, written))
            return fail(error,
                        "%s changed in the checkout during the round, where the tests could see "
                        "it; run it again",
                        path);
    }
    workspace->changes_met = changes->len;
    return true;
}
