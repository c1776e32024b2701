#include "generate/scope.h"

#include "base/text.h"
#include "generate/dialect.h"
#include "generate/patch.h"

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
    return scope;
}

void scope_free(Scope *scope)
{
    g_ptr_array_unref(scope->excluded);
    g_ptr_array_unref(scope->files);
    g_free(scope);
}

static bool covers(const Scope *scope, const char *path)
{
    const char *root = scope->sources->root;
    g_autofree char *absolute = path_join(root, path);
    if (!path_below(scope->path, path) || !dialect_is_production(root, scope->path, path) ||
        g_file_test(absolute, G_FILE_TEST_IS_SYMLINK) || config_lists_test(scope->config, path))
        return false;
    bool excluded = config_excludes(scope->config, path);
    if (excluded)
        strings_add_once(scope->excluded, path);
    return !excluded;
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

/* Finds what a diff's path names: without a prefix such as `b/` or with it, from either start. */
static char *resolve(const Scope *scope, const FilePatch *patch, const char *folder)
{
    const char *slash = strchr(patch->path, '/');
    const char *bare = slash ? slash + 1 : patch->path;
    const char *const tries[][2] = {
        {"", bare}, {"", patch->path}, {folder, bare}, {folder, patch->path}};
    for (size_t i = 0; folder && i < G_N_ELEMENTS(tries); i++) {
        g_autofree char *joined = path_join(tries[i][0], tries[i][1]);
        g_autofree char *path = path_normal(joined);
        if (path && file_exists(scope->sources->root, path))
            return g_steal_pointer(&path);
    }
    return path_normal(bare);
}

static bool add_patch(Scope *scope, const char *path, const FilePatch *patch, GError **error)
{
    ChangedFile *file = take(scope, path, patch->deleted, error);
    for (unsigned i = 0; file && file->source && i < patch->lines->len; i++) {
        const PatchLine *line = &g_array_index(patch->lines, PatchLine, i);
        if (line->mark != '-' && !source_line_reads(file->source, line->new_line, line->text))
            return fail(error,
                        "line %u of %s is not as the diff has it; commit the file, pass "
                        "--allow-dirty, or make the diff again",
                        line->new_line, path);
        if (line->mark == '+')
            mark_lines(file, line->new_line, line->new_line);
    }
    return file != NULL;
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
        bool lost = folder && !patch->deleted && !file_exists(scope->sources->root, path) &&
                    dialect_is_production(scope->sources->root, "", path);
        if ((lost || covers(scope, path)) && !add_patch(scope, path, patch, error))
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
                strings_add_printf(ranges, "%u-%u %s", first, line, file->path);
        }
}

bool scope_add_lines(Scope *scope, const GPtrArray *ranges, GError **error)
{
    FOR_EACH (char, range, ranges) {
        char *rest;
        unsigned first = (unsigned)strtoul(range, &rest, 10);
        unsigned last = *rest == '-' ? (unsigned)strtoul(rest + 1, &rest, 10) : 0;
        g_autofree char *path = *rest == ' ' ? path_normal(rest + 1) : NULL;
        if (!path || !covers(scope, path))
            return fail(error, "`%s` names no lines of production source", range);
        ChangedFile *file = take(scope, path, false, error);
        if (!file)
            return false;
        mark_lines(file, first, last);
    }
    return true;
}
