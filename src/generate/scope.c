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
    file->path = source ? g_strdup(source->path) : NULL;
    file->changed = g_array_new(FALSE, TRUE, sizeof(bool));
    g_array_set_size(file->changed, source ? source->lines->len + 1 : 0);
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
    scope->excluded = strings_new();
    scope->foreign = strings_new();
    scope->auxiliary = strings_new();
    return scope;
}

void scope_free(Scope *scope)
{
    g_ptr_array_unref(scope->auxiliary);
    g_ptr_array_unref(scope->foreign);
    g_ptr_array_unref(scope->excluded);
    g_ptr_array_unref(scope->files);
    g_free(scope);
}

/* Notes the code that it does not cover, so that none is left out in silence. */
static bool covers(const Scope *scope, const char *path)
{
    const char *root = scope->sources->root;
    g_autofree char *absolute = path_join(root, path);
    if (!path_below(scope->path, path) || !path_is_code(path) ||
        g_file_test(absolute, G_FILE_TEST_IS_SYMLINK))
        return false;
    GPtrArray *left_out = NULL;
    if (config_excludes(scope->config, path))
        left_out = scope->excluded;
    else if (!language_has_operators(path))
        left_out = scope->foreign;
    else if (!path_is_production(root, scope->path, path) || config_lists_test(scope->config, path))
        left_out = scope->auxiliary;
    if (left_out)
        strings_add(left_out, path, NULL);
    return !left_out;
}

static ChangedFile *take(Scope *scope, const char *path, bool deleted, GError **error)
{
    const Source *source = deleted ? NULL : sources_add(scope->sources, path, error);
    if (!deleted && !source)
        return NULL;
    FOR_EACH (ChangedFile, known, scope->files)
        if (source && known->source == source)
            return known;
    ChangedFile *file = changed_file_new(source, 1, 0);
    g_ptr_array_add(scope->files, file);
    return file;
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
    for (size_t i = 0; folder && path_is_code(bare) && i < G_N_ELEMENTS(tries); i++) {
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

static bool add_patch(Scope *scope, const char *path, const FilePatch *patch, GError **error)
{
    if (patch->opaque)
        return fail(error,
                    "the diff names %s but has none of its lines; make it with `git diff --text` "
                    "or `diff -Nau`",
                    path);
    ChangedFile *file = take(scope, path, patch->deleted, error);
    if (!file || !file->source)
        return file != NULL;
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
        /* A source file that cannot be found might be in scope, and must not pass for no change. */
        bool absent = !file_exists(scope->sources->root, path);
        bool lost = folder && absent && !patch->deleted && language_has_operators(path) &&
                    path_is_production(scope->sources->root, "", path);
        if (!(absent && patch->opaque) && (lost || covers(scope, path)) &&
            !add_patch(scope, path, patch, error))
            return false;
    }
    return true;
}

bool scope_add_files(Scope *scope, const GPtrArray *paths, GError **error)
{
    FOR_EACH (char, path, paths) {
        if (!file_exists(scope->sources->root, path) || !covers(scope, path))
            continue;
        ChangedFile *file = take(scope, path, false, error);
        if (!file)
            return false;
        mark_lines(file, 1, G_MAXUINT);
    }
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
        if (!path || !covers(scope, path))
            return fail(error, "`%s` names no lines of production source", range);
        ChangedFile *file = take(scope, path, false, error);
        if (!file)
            return false;
        mark_lines(file, first, last);
    }
    return true;
}
