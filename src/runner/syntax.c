#include "runner/syntax.h"

#include "base/assets.h"
#include "base/text.h"

static const size_t MESSAGE_LIMIT = (size_t)4 << 10;

/* Each source has a folder, which holds `clean` and a number for each mutant, with its suffix. */
static char *variant_path(const char *top, const Source *source, const char *stem)
{
    const char *suffix = strrchr(path_name(source->path), '.');
    return g_strdup_printf("%s/%.16s/%s%s", top, digest_of(source->path, strlen(source->path)).hex,
                           stem, suffix ? suffix : "");
}

static bool write_variant(const char *path, GBytes *bytes, GPtrArray *argv, GError **error)
{
    g_autofree char *folder = path_folder(path);
    strings_add(argv, path, NULL);
    return folder_make(folder, error) &&
           g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                    (gssize)g_bytes_get_size(bytes), G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

/* NULL if the parser had no objection. */
static char *read_message(const char *path, const Source *source)
{
    g_autofree char *beside = g_strconcat(path, ".error", NULL);
    g_autofree char *raw = file_excerpt(beside, MESSAGE_LIMIT);
    g_autofree char *plain = text_without_colour(g_strstrip(raw));
    g_autofree char *named = text_replace(plain, path, source->path);
    return *named ? text_printable(named, -1) : NULL;
}

static GPtrArray *command_line(const Grammar *grammar, const char *interpreter)
{
    GPtrArray *argv = strings_new();
    strings_add(argv, interpreter ? interpreter : *grammar->checker, NULL);
    for (const char *const *word = grammar->checker + 1; *word; word++)
        strings_add(argv, **word == '@' ? asset_text(*word + 1) : *word, NULL);
    return argv;
}

GHashTable *harness_await_syntax_errors(Harness *harness, const GPtrArray *mutants,
                                        const char *interpreter, const Limits *limits,
                                        GError **error)
{
    const Mutant *first = mutants->pdata[0];
    g_autofree char *top = path_join(harness->folder, "syntax");
    g_autoptr(GPtrArray) argv = command_line(grammar_of_source(first->source), interpreter);
    g_autoptr(GPtrArray) paths = strings_new();
    FOR_EACH (const Mutant, mutant, mutants) {
        g_autofree char *clean = variant_path(top, mutant->source, "clean");
        g_autofree char *number = g_strdup_printf("%u", paths->len);
        g_autofree char *path = variant_path(top, mutant->source, number);
        g_autoptr(GBytes) mutated = mutant_apply(mutant);
        if ((!g_file_test(clean, G_FILE_TEST_EXISTS) &&
             !write_variant(clean, mutant->source->bytes, argv, error)) ||
            !write_variant(path, mutated, argv, error))
            return NULL;
        strings_add(paths, path, NULL);
    }
    g_autoptr(Child) child = harness_start(harness, argv, (Command){0});
    Ending ending = child_await_end(child, limits);
    g_autofree char *ended = ending_describe(ending);
    if (ending_was_forced(ending))
        return fail(error, "the parser %s; raise --timeout or --memory", ended), NULL;

    GHashTable *messages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < mutants->len; i++) {
        Mutant *mutant = mutants->pdata[i];
        g_autofree char *clean = variant_path(top, mutant->source, "clean");
        g_autofree char *message = read_message(paths->pdata[i], mutant->source);
        g_autofree char *of_clean = message ? read_message(clean, mutant->source) : NULL;
        if (message && !of_clean)
            g_hash_table_insert(messages, mutant, g_steal_pointer(&message));
    }
    tree_remove(AT_FDCWD, top);
    return messages;
}
