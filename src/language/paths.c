#include "language/paths.h"

#include "base/files.h"
#include "base/text.h"
#include "language/language.h"

#define TEST_FOLDERS "(^|/)(tests?|__tests__|testdata)/"
#define HELPER_FOLDERS "(^|/)(fixtures|__fixtures__|__mocks__|node_modules)/"
/* Only at the top of a package, since `app/docs/` may well be the product. */
#define OUTER_FOLDERS "^(vendor|third_party|subprojects|examples?|benches|docs?)/"

bool path_is_code(const char *path)
{
    return grammar_of(path) && !language_of(path)->is_script;
}

bool path_is_test(const char *path)
{
    return text_matches(path, TEST_FOLDERS) || text_matches(path, language_of(path)->tests);
}

bool path_defines_tests(const char *root, const char *path)
{
    const Language *language = language_of(path);
    g_autofree char *absolute = path_join(root, path);
    g_autofree char *text = NULL;
    return text_matches(path_name(path), language->test_names) ||
           (language->test_definition && g_file_get_contents(absolute, &text, NULL, NULL) &&
            text_matches(text, language->test_definition));
}

static bool is_package(const char *root, const char *folder)
{
    g_autofree char *absolute = path_join(root, folder);
    for (const Language *const *language = languages; *language; language++)
        if ((*language)->is_package && (*language)->is_package(absolute))
            return true;
    return false;
}

char *path_package(const char *root, const char *path)
{
    char *folder = g_strdup(path);
    do {
        char *slash = strrchr(folder, '/');
        *(slash ? slash : folder) = '\0';
    } while (*folder && !is_package(root, folder));
    return folder;
}

bool path_is_production(const char *root, const char *gated, const char *path)
{
    const Language *language = language_of(path);
    g_autofree char *package = path_package(root, path);
    const char *in_package = path_below(package, path);
    const char *in_gated = path_below(gated, path);
    const char *longer = in_gated && strlen(in_gated) > strlen(in_package) ? in_gated : in_package;
    /* Naming an example or a fixture as the path to gate is asking for it. */
    const char *asked = in_gated && *in_gated ? in_gated : path_name(path);
    bool outer =
        text_matches(asked, OUTER_FOLDERS) && (text_matches(in_package, OUTER_FOLDERS) || !*gated);
    return !path_is_test(longer) && !text_matches(asked, HELPER_FOLDERS) && !outer &&
           !text_matches(in_package, language->auxiliary) &&
           !(language->is_auxiliary && language->is_auxiliary(root, path));
}
