#include "generate/standing.h"

#include "base/files.h"
#include "base/text.h"
#include "language/language.h"
#include "language/paths.h"

#define DOCUMENT                                                             \
    "(?i)\\.(md|markdown|rst|adoc|txt|pdf|png|jpe?g|gif|svg|ico|webp|\\d)$|" \
    "(^|/)(readme|licen[cs]e|copying|notice|authors|changelog|changes|news)$"
#define NO_DOCUMENT \
    "(^|/)(CMakeLists|meson_options|requirements[^/]*|constraints)\\.txt$|(^|/)templates/"

const char *const standing_names[] = {"judged",   "outside",      "document",  "auxiliary",
                                      "excluded", "script",       "submodule", "link",
                                      "deleted",  "no-operators", "unread",    NULL};

Standing standing_of_name(const char *root, const char *gated, const Config *config,
                          const char *path)
{
    if (text_matches(path, DOCUMENT) && !text_matches(path, NO_DOCUMENT))
        return STANDING_DOCUMENT;
    if (!path_below(gated, path))
        return STANDING_OUTSIDE;
    if (config_excludes(config, path))
        return STANDING_EXCLUDED;
    if (!path_is_production(root, gated, path) || config_lists_test(config, path))
        return STANDING_AUXILIARY;
    return language_has_operators(path) ? STANDING_JUDGED
           : path_is_code(path)         ? STANDING_FOREIGN
                                        : STANDING_SCRIPT;
}

/* A program with no suffix, whose `#!` line names a general-purpose language. */
static bool is_program(const char *root, const char *path)
{
    g_autoptr(Sources) sources = sources_new(root);
    const Source *source = strchr(path_name(path), '.') ? NULL : sources_add(sources, path, NULL);
    const Grammar *grammar = source ? grammar_of_source(source) : NULL;
    return grammar && path_is_code(*grammar->suffixes);
}

Standing standing_of_file(const char *root, const char *gated, const Config *config,
                          const char *path)
{
    Standing standing = standing_of_name(root, gated, config, path);
    g_autofree char *absolute = path_join(root, path);
    struct stat status = {0};
    lstat(absolute, &status);
    if (S_ISDIR(status.st_mode) && standing != STANDING_OUTSIDE)
        return STANDING_SUBMODULE;
    if (S_ISLNK(status.st_mode) && (standing == STANDING_JUDGED || standing == STANDING_FOREIGN ||
                                    standing == STANDING_SCRIPT))
        return STANDING_LINK;
    return standing == STANDING_SCRIPT && is_program(root, path) ? STANDING_FOREIGN : standing;
}
