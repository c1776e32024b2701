#include "generate/config.h"

#include "base/text.h"
#include "language/language.h"

#include <fnmatch.h>

const Field config_fields[] = {
    {"tests", FIELD_LIST, offsetof(Config, tests_node), NULL},
    {"features", FIELD_SOME, offsetof(Config, features), NULL},
    {"exclude", FIELD_SOME, offsetof(Config, exclude), NULL},
    {"rules", FIELD_SOME, offsetof(Config, rule_paths), NULL},
    {"exempt", FIELD_LIST, offsetof(Config, exempt_node), NULL},
    {0},
};

void config_free(Config *config)
{
    fields_clear(config_fields, config);
    g_ptr_array_unref(config->exemptions);
    g_ptr_array_unref(config->rules);
    spec_free(config->spec);
    g_free(config->folder);
    g_free(config->path);
    g_free(config);
}

char *config_find(const char *root, const char *folder)
{
    g_autofree char *path = path_join(folder, CONFIG_NAME);
    if (file_exists(root, path))
        return g_steal_pointer(&path);
    g_autofree char *above = path_folder(folder);
    return *folder ? config_find(root, above) : NULL;
}

static void from_root(const Config *config, char **path)
{
    g_autofree char *written = *path;
    *path = written ? path_join(config->folder, written) : NULL;
}

static void read_rules(Config *config, Place place, Sources *sources, Problems *problems)
{
    FOR_EACH (char, written, config->rule_paths) {
        g_autofree char *normal = path_normal(written);
        g_autofree char *path = normal ? path_join(config->folder, normal) : NULL;
        g_autoptr(GPtrArray) files = path ? tree_files(sources->root, path) : strings_new();
        unsigned before = config->rules->len;
        FOR_EACH (char, file, files) {
            const Source *rule = path_has_suffix(file, WORDS(".yml", ".yaml"))
                                     ? sources_add(sources, file, NULL)
                                     : NULL;
            if (rule)
                g_ptr_array_add(config->rules, (Source *)rule);
        }
        if (config->rules->len == before)
            problem(problems, place,
                    "%s is no file or folder of ast-grep rules below the config's folder", written);
    }
}

/* A name such as `lib` is no path, and stays as it is. */
static void place_tests(const Config *config, const char *root)
{
    FOR_EACH (ListedTest, test, config->spec->tests) {
        g_autofree char *path =
            path_join(config->folder, g_str_equal(test->name, ".") ? "" : test->name);
        if (*path && file_exists(root, path)) {
            g_free(test->name);
            test->name = g_steal_pointer(&path);
        }
    }
}

static bool is_blank(GBytes *bytes)
{
    g_autoptr(GString) text = text_decode(bytes);
    return !g_regex_match_simple("^[ \\t]*+(?!#|---\\s*$|\\r?$)", text->str,
                                 G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

Config *config_parse(GBytes *bytes, const char *folder, Sources *sources, Problems *problems)
{
    Config *config = g_new0(Config, 1);
    config->folder = g_strdup(folder);
    config->spec = spec_new();
    config->rules = g_ptr_array_new();
    config->exemptions = g_ptr_array_new_with_free_func((GDestroyNotify)exemption_free);
    RunKeys *run = &config->spec->run;
    g_autoptr(Node) map = bytes && !is_blank(bytes) ? document_parse(bytes, problems) : NULL;
    if (!map ||
        !fields_read(map, "the config",
                     (FieldGroup[]){{config_fields, config}, {run_fields, run}, {0}}, problems))
        return config;
    run_keys_check(run, map, problems);
    from_root(config, &run->root);
    if (config->tests_node)
        spec_read_tests(config->spec, g_steal_pointer(&config->tests_node), problems);
    place_tests(config, sources->root);
    if (config->rule_paths)
        read_rules(config, node_place_of(map, "rules"), sources, problems);
    const Node *exempt = g_steal_pointer(&config->exempt_node);
    if (exempt)
        FOR_EACH (const Node, entry, exempt->children)
            g_ptr_array_add(config->exemptions,
                            exemption_read(entry, config->folder, sources, problems));
    return config;
}

Config *config_read(const char *path, const char *folder, Sources *sources, Problems *problems)
{
    g_autoptr(GError) error = NULL;
    const Source *source = path ? sources_add(sources, path, &error) : NULL;
    if (error)
        problem_from(problems, (Place){0}, &error);
    g_autofree char *own_folder = path ? path_folder(path) : g_strdup(folder);
    Config *config = config_parse(source ? source->bytes : NULL, own_folder, sources, problems);
    config->path = g_strdup(path);
    return config;
}

bool config_excludes(const Config *config, const char *path)
{
    const char *below = path_below(config->folder, path);
    if (!config->exclude || !below)
        return false;
    FOR_EACH (char, written, config->exclude) {
        g_autofree char *pattern = path_normal(written);
        g_autofree char *shallow = pattern ? text_replace(pattern, "**/", "") : NULL;
        if (pattern && (fnmatch(pattern, below, FNM_LEADING_DIR) == 0 ||
                        fnmatch(shallow, below, FNM_LEADING_DIR | FNM_PATHNAME) == 0))
            return true;
    }
    return false;
}

bool config_lists_test(const Config *config, const char *path)
{
    FOR_EACH (const ListedTest, test, config->spec->tests)
        if (g_str_equal(test->name, path) && !language_of(path)->has_inline_tests)
            return true;
    return false;
}
