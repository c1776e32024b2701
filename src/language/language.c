#include "language/language.h"

#include "base/files.h"
#include "language/list.h"

#define ADDRESS(name) &name##_language,
const Language *const languages[] = {EACH_LANGUAGE(ADDRESS) NULL};

static const Grammar *grammar_in(const Language *language, const char *path)
{
    for (const Grammar *grammar = language->grammars; grammar && grammar->name; grammar++)
        if (path_has_suffix(path, grammar->suffixes))
            return grammar;
    return NULL;
}

const Language *language_of(const char *path)
{
    static const Language unknown;
    for (const Language *const *language = languages; *language; language++)
        if (grammar_in(*language, path))
            return *language;
    return &unknown;
}

const Grammar *grammar_of(const char *path)
{
    return grammar_in(language_of(path), path);
}

const Grammar *grammar_of_source(const Source *source)
{
    const Grammar *by_suffix = grammar_of(source->path);
    if (by_suffix || !g_str_has_prefix(source->text, "#!"))
        return by_suffix;
    g_autofree char *line = g_strndup(source->text, strcspn(source->text, "\r\n"));
    for (const Language *const *language = languages; *language; language++)
        for (const Grammar *grammar = (*language)->grammars; grammar->name; grammar++) {
            g_autofree char *pattern = g_strconcat("[/ ](", grammar->interpreters, ")( |$)", NULL);
            if (grammar->interpreters && g_regex_match_simple(pattern, line, G_REGEX_RAW, 0))
                return grammar;
        }
    return NULL;
}

bool language_has_operators(const char *path)
{
    const Grammar *grammar = grammar_of(path);
    return grammar && grammar->rule_folders;
}

char *language_names(void)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (const Language *const *language = languages; *language; language++)
        for (const Grammar *grammar = (*language)->grammars; grammar->name; grammar++)
            if (grammar->rule_folders)
                strings_add(names, grammar->name, NULL);
    return strings_join(names, ", ");
}

void language_forget_cache(int folder, const char *name)
{
    const Language *language = language_of(name);
    if (language->forget_cache)
        language->forget_cache(folder, name);
}
