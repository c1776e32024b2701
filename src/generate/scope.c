#include "generate/scope.h"

#include "base/text.h"
#include "generate/patch.h"
#include "language/language.h"
#include "language/paths.h"

#include <stdlib.h>

static void mark_lines(ChangedFile *file, unsigned first, unsigned last)
{
    for (unsigned line = first; line <= last && line < file->changed->len; line++)
        g_array_index(file->changed, bool, line) = true;
}

ChangedFile *changed_file_new(const Source *source, unsigned first, unsigned last)
{
    ChangedFile *file = g_new0(ChangedFile, 1);
    file->source = source;
    file->path = g_strdup(source->path);
    file->changed = g_array_new(FALSE, TRUE, sizeof(bool));
    g_array_set_size(file->changed, source->lines->len + 1);
    mark_lines(file, first, last);
    return file;
}

void changed_file_free(ChangedFile *file)
{
    g_array_unref(file->changed);
    g_free(file->path);
    g_free(file);
}

bool changed_file_has(const ChangedFile *file, unsigned line)
{
    return line < file->changed->len && g_array_index(file->changed, bool, line);
}

Scope *scope_new(Sources *sources, const Config *config, const char *path)
{
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){.sources = sources, .config = config, .path = path};
    scope->files = g_ptr_array_new_with_free_func((GDestroyNotify)changed_file_free);
    scope->by_source = g_hash_table_new(NULL, NULL);
    scope->named = table_new(NULL);
    for (Standing standing = 0; standing < STANDING_COUNT; standing++)
        scope->left_out[standing] = strings_new();
    return scope;
}

void scope_free(Scope *scope)
{
    for (Standing standing = 0; standing < STANDING_COUNT; standing++)
        g_ptr_array_unref(scope->left_out[standing]);
    g_hash_table_unref(scope->named);
    g_hash_table_unref(scope->by_source);
    g_ptr_array_unref(scope->files);
    g_free(scope);
}

static Standing standing_by_name(const Scope *scope, const char *path)
{
    return standing_of_name(scope->sources->root, scope->path, scope->config, path);
}

static bool is_production(Standing standing)
{
    return standing == STANDING_JUDGED || standing == STANDING_FOREIGN;
}

static void leave_out(Scope *scope, Standing standing, const char *path)
{
    if (g_hash_table_add(scope->named, g_strdup_printf("%d %s", standing, path)))
        strings_add(scope->left_out[standing], path, NULL);
}

static ChangedFile *take(Scope *scope, const char *path, GError **error)
{
    const Source *source = sources_add(scope->sources, path, error);
    ChangedFile *file = source ? g_hash_table_lookup(scope->by_source, source) : NULL;
    if (source && !file) {
        g_ptr_array_add(scope->files, file = changed_file_new(source, 1, 0));
        g_hash_table_insert(scope->by_source, (Source *)source, file);
    }
    return file;
}

static bool take_lines(Scope *scope, const char *path, unsigned first, unsigned last,
                       GError **error)
{
    ChangedFile *file = take(scope, path, error);
    if (file)
        mark_lines(file, first, last);
    return file != NULL;
}

/* Code that is production only by way of the link counts as added. */
static bool add_link(Scope *scope, const char *link, GError **error)
{
    const char *root = scope->sources->root;
    g_autofree char *absolute = path_join(root, link);
    g_autofree char *real = path_real(absolute);
    const char *target = real ? path_below(root, real) : NULL;
    g_autoptr(GPtrArray) files = target ? tree_files(root, target) : strings_new();
    bool brings_code = false;
    FOR_EACH (char, file, files) {
        g_autofree char *alias = path_join(link, path_below(target, file));
        if (!is_production(standing_by_name(scope, alias)) ||
            is_production(standing_by_name(scope, file)))
            continue;
        brings_code = true;
        if (!language_has_operators(file))
            leave_out(scope, STANDING_FOREIGN, alias);
        else if (!take_lines(scope, file, 1, G_MAXUINT, error))
            return false;
    }
    if (!brings_code)
        leave_out(scope, STANDING_LINK, link);
    return true;
}

static bool add_file(Scope *scope, const char *path, Standing standing, GError **error)
{
    if (standing == STANDING_JUDGED)
        return take_lines(scope, path, 1, G_MAXUINT, error);
    if (standing == STANDING_LINK)
        return add_link(scope, path, error);
    leave_out(scope, standing, path);
    return true;
}

/* The first line that is not as the patch has it, or NULL. */
static const PatchLine *misfit(const Source *source, const FilePatch *patch)
{
    for (unsigned i = 0; i < patch->lines->len; i++) {
        const PatchLine *line = &g_array_index(patch->lines, PatchLine, i);
        if (line->mark != '-' && !source_line_reads(source, line->new_line, line->text))
            return line;
    }
    return NULL;
}

/* Finds what a diff's path names: without a prefix such as `b/` or with it, from either start. Best
 * is a file that the hunks fit, and then one that is in scope. */
static char *resolve(const Scope *scope, const FilePatch *patch, const char *folder)
{
    const char *slash = strchr(patch->path, '/');
    const char *bare = slash ? slash + 1 : patch->path;
    const char *const tries[][2] = {
        {"", patch->path}, {folder, patch->path}, {"", bare}, {folder, bare}};
    g_autoptr(Sources) candidates = sources_new(scope->sources->root);
    char *best = path_normal(bare);
    int best_merit = 0;
    for (size_t i = 0; folder && i < G_N_ELEMENTS(tries); i++) {
        g_autofree char *joined = path_join(tries[i][0], tries[i][1]);
        g_autofree char *path = path_normal(joined);
        const Source *source = path ? sources_add(candidates, path, NULL) : NULL;
        int merit = source ? 1 + 2 * !misfit(source, patch) + !!path_below(scope->path, path) : 0;
        if (merit > best_merit) {
            best_merit = merit;
            g_free(best);
            best = g_steal_pointer(&path);
        }
    }
    return best;
}

static bool add_lines(Scope *scope, const char *path, const FilePatch *patch, GError **error)
{
    if (patch->opaque)
        return fail(error,
                    "the diff names %s but has none of its lines; make it with `git diff --text` "
                    "or `diff -Nau`",
                    path);
    ChangedFile *file = take(scope, path, error);
    if (!file)
        return false;
    const PatchLine *wrong = misfit(file->source, patch);
    if (wrong)
        return fail(error,
                    "line %u of %s is not as the diff has it; commit the file, pass --allow-dirty, "
                    "or make the diff again",
                    wrong->new_line, path);
    for (unsigned i = 0; i < patch->lines->len; i++) {
        const PatchLine *line = &g_array_index(patch->lines, PatchLine, i);
        if (line->mark == '+')
            mark_lines(file, line->new_line, line->new_line);
    }
    return true;
}

/* Returns whether the file has come into production, so that all its lines are new there. */
static bool note_move(Scope *scope, const char *path, const FilePatch *patch, Standing standing)
{
    const char *written = patch->path + strlen("b/");
    if (!patch->origin || !g_str_has_suffix(path, written))
        return patch->origin != NULL;
    g_autofree char *joined =
        g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen(written)), path, patch->origin);
    g_autofree char *origin = path_normal(joined);
    if (!origin)
        return true;
    Standing before = standing_by_name(scope, origin);
    if (!patch->is_copy && is_production(before) && !is_production(standing))
        leave_out(scope, STANDING_DELETED, origin);
    return patch->is_copy || before != standing || language_of(origin) != language_of(path);
}

static bool add_patch(Scope *scope, const char *path, const FilePatch *patch, bool from_user,
                      GError **error)
{
    const char *root = scope->sources->root;
    bool absent = !file_exists(root, path);
    bool deleted = patch->deleted || (absent && patch->opaque);
    Standing standing = deleted ? standing_by_name(scope, path)
                                : standing_of_file(root, scope->path, scope->config, path);
    /* A source file that cannot be found might be in scope, and must not pass for no change. */
    if (from_user && absent && !deleted && language_has_operators(path) &&
        path_is_production(root, "", path))
        standing = STANDING_JUDGED;
    bool is_code =
        is_production(standing) || (standing == STANDING_AUXILIARY && path_is_code(path));
    if (is_code && (deleted || patch_removes_lines(patch)))
        leave_out(scope, STANDING_DELETED, path);
    if (is_code && deleted)
        return true;
    if (note_move(scope, path, patch, standing))
        return add_file(scope, path, standing, error);
    if (standing == STANDING_JUDGED)
        return add_lines(scope, path, patch, error);
    if (standing == STANDING_FOREIGN && !patch->opaque && !patch_adds_lines(patch))
        return true;
    return add_file(scope, path, standing, error);
}

bool scope_add_diff(Scope *scope, GBytes *diff, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) patches = patch_parse(diff, error);
    if (!patches)
        return false;
    FOR_EACH (const FilePatch, patch, patches) {
        g_autofree char *path = resolve(scope, patch, folder);
        if (!path)
            return fail(error, "%s leads out of the repository; make the diff at its root",
                        patch->path);
        if (!add_patch(scope, path, patch, folder != NULL, error))
            return false;
    }
    return true;
}

bool scope_add_files(Scope *scope, const GPtrArray *paths, GError **error)
{
    const char *root = scope->sources->root;
    FOR_EACH (char, path, paths)
        if (file_exists(root, path) &&
            !add_file(scope, path, standing_of_file(root, scope->path, scope->config, path), error))
            return false;
    return true;
}

void scope_list_lines(const Scope *scope, GPtrArray *ranges)
{
    FOR_EACH (const ChangedFile, file, scope->files)
        for (unsigned line = 1, first = 1; line < file->changed->len; line++) {
            if (!changed_file_has(file, line))
                first = line + 1;
            else if (!changed_file_has(file, line + 1))
                strings_add_printf(ranges, "%s:%u-%u", file->path, first, line);
        }
}

bool scope_add_lines(Scope *scope, const GPtrArray *ranges, GError **error)
{
    FOR_EACH (char, range, ranges) {
        char *rest = strrchr(range, ':');
        g_autofree char *written = g_strndup(range, rest ? rest - range : 0);
        unsigned first = rest ? (unsigned)strtoul(rest + 1, &rest, 10) : 0;
        unsigned last = rest && *rest == '-' ? (unsigned)strtoul(rest + 1, NULL, 10) : 0;
        g_autofree char *path = path_normal(written);
        if (!path || !language_has_operators(path))
            return fail(error, "`%s` names no lines of production source", range);
        if (!take_lines(scope, path, first, last, error))
            return false;
    }
    return true;
}
