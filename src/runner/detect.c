#include "runner/detect.h"

/* The folders that hold a path, from the nearest up to the repository's root. */
static GPtrArray *folders_above(const char *top, const char *path)
{
    GPtrArray *folders = strings_new();
    g_autofree char *absolute = path_join(top, path);
    bool is_folder = g_file_test(absolute, G_FILE_TEST_IS_DIR) && !g_str_equal(path, ".");
    char *folder = is_folder ? g_strdup(path) : path_folder(path);
    for (g_ptr_array_add(folders, folder); *folder; g_ptr_array_add(folders, folder))
        folder = path_folder(folder);
    return folders;
}

char *runner_root(const Runner *runner, const char *top, const char *path)
{
    g_autoptr(GPtrArray) folders = folders_above(top, path);
    FOR_EACH (char, folder, folders) {
        g_autofree char *absolute = path_join(top, folder);
        const Language *language = runner->manifests ? runner->language : NULL;
        bool marked = language && language->is_package && language->is_package(absolute);
        for (const char *const *name = runner->manifests; name && *name; name++)
            marked = marked || file_exists(absolute, *name);
        if (marked && (!runner->must_claim || runner->claims(absolute)))
            return g_strdup(folder);
    }
    return g_strdup("");
}

const Runner *runner_detect(const char *top, const char *file)
{
    g_autoptr(GPtrArray) folders = folders_above(top, file);
    const Runner *found = NULL;
    FOR_EACH (char, folder, folders) {
        g_autofree char *absolute = path_join(top, folder);
        for (const Runner *const *runner = runners; *runner && !found; runner++)
            if ((*runner)->claims && runner_takes(*runner, file) && (*runner)->claims(absolute))
                found = *runner;
    }
    return found;
}

const Runner *runner_choose(const RunKeys *config, const char *top, const char *file, RunKeys *keys)
{
    const Runner *named = config->runner ? runner_named(config->runner) : NULL;
    const Runner *detected = runner_detect(top, file);
    bool applies = !detected || !named || runner_takes(named, file);
    const Runner *runner = config->runner && applies ? named : detected;
    if (applies)
        run_keys_copy(keys, config);
    g_free(keys->runner);
    keys->runner = runner ? g_strdup(runner->name) : NULL;
    return runner;
}
