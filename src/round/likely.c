#include "round/likely.h"

#include "language/paths.h"

GPtrArray *likely_test_files(const Suite *suite)
{
    const char *root = suite->sources->root;
    g_autoptr(Selection) places = suite_selection(suite);
    if (!places->units->len)
        selection_add_unit(places, suite->root);
    GPtrArray *found = strings_new();
    FOR_EACH (char, place, places->units) {
        g_autoptr(GPtrArray) files = tree_files(root, place);
        FOR_EACH (char, file, files)
            if (g_str_equal(file, place) || (runner_takes(suite->runner, file) &&
                                             path_is_test(file) && path_defines_tests(root, file)))
                strings_add(found, file, NULL);
    }
    return found;
}

/* The word by which tests would name a file: its stem, or for an index its folder. */
static char *name_of(const char *path)
{
    g_autofree char *folder = path_folder(path);
    g_autofree char *stem = g_strndup(path_name(path), strcspn(path_name(path), "."));
    bool is_index = *folder && g_strcmp0(language_of(path)->index_stem, stem) == 0;
    return g_regex_escape_string(is_index ? path_name(folder) : stem + (*stem == '_'), -1);
}

void likely_add_namesakes(const GPtrArray *files, const char *path, Selection *likely)
{
    g_autofree char *name = name_of(path);
    g_autofree char *pattern = g_strdup_printf("(^|[/_.-])%s[._-][^/]*$", name);
    g_autoptr(GRegex) namesake = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    FOR_EACH (char, file, files)
        if (g_regex_match(namesake, file, 0, NULL))
            selection_add_unit(likely, file);
}

void likely_add_importers(const Suite *suite, const GPtrArray *files, const GPtrArray *paths,
                          Selection *likely)
{
    g_autoptr(GPtrArray) names = strings_new();
    FOR_EACH (char, path, paths)
        g_ptr_array_add(names, name_of(path));
    g_autofree char *any = strings_join(names, "|");
    g_autofree char *pattern =
        g_strdup_printf("\\b(import|from|require)\\b.*(\\b_?(%s)\\b|['\"]\\.\\.[./]*['\"])", any);
    /* NULL if there are too many names for one pattern. */
    g_autoptr(GRegex) importer = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    FOR_EACH (char, file, files) {
        g_autofree char *absolute = path_join(suite->sources->root, file);
        g_autoptr(GBytes) bytes = file_read(AT_FDCWD, absolute, SPEC_LIMIT, NULL);
        if (!importer || (bytes && g_regex_match(importer, g_bytes_get_data(bytes, NULL), 0, NULL)))
            selection_add_unit(likely, file);
    }
}
