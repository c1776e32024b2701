/* What the `mod` lines of other files say of a file. */
#include "language/rust/rust.h"

#include "base/files.h"

static char *condition_in(const char *root, const char *file, const char *module)
{
    g_autofree char *path = path_join(root, file);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    g_autofree char *name = g_regex_escape_string(module, -1);
    g_autofree char *pattern = g_strdup_printf("(?m)^[ "
                                               "\\t]*(#\\[cfg\\(.*?\\)\\])\\s*(#\\[.*\\]\\s*|//"
                                               ".*\\s*)*(pub(\\(.*?\\))?\\s+)?mod\\s+%s\\s*;",
                                               name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *rust_module_condition(const char *root, const char *path)
{
    g_autofree char *module = g_str_equal(path_name(path), "mod.rs")
                                  ? path_folder(path)
                                  : g_strndup(path, strlen(path) - strlen(".rs"));
    g_autofree char *folder = path_folder(module);
    for (const char *const *ending = WORDS("/mod.rs", "/lib.rs", "/main.rs", ".rs"); *ending;
         ending++) {
        g_autofree char *parent = g_strconcat(folder, *ending, NULL);
        char *condition = condition_in(root, parent, path_name(module));
        if (condition)
            return condition;
    }
    g_autofree char *parent = path_join(folder, "mod.rs");
    return *folder && !g_str_equal(path_name(folder), "src") ? rust_module_condition(root, parent)
                                                             : NULL;
}

bool rust_is_test_module(const char *root, const char *path)
{
    g_autofree char *condition = rust_module_condition(root, path);
    return condition &&
           g_regex_match_simple("^#\\[cfg\\((test|not\\(test\\)|all\\(([^()]*, *)?test\\b.*\\))\\)",
                                condition, G_REGEX_RAW, 0);
}
