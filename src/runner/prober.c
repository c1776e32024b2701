#include "runner/prober.h"

#include "base/assets.h"

/* Its last word is a script, which is unpacked with the rest of its folder. */
static GPtrArray *command_line(const Harness *harness, const char *const *prober, GError **error)
{
    const Suite *suite = harness->suite;
    const char *interpreter = suite->runner->interpreter ? suite->runner->interpreter(suite) : NULL;
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, interpreter ? interpreter : *prober, NULL);
    for (prober++; prober[1]; prober++)
        strings_add(argv, *prober, NULL);
    g_autofree char *prefix = path_folder(*prober);
    g_autofree char *folder = path_join(harness->inside, prefix);
    g_ptr_array_add(argv, path_join(harness->inside, *prober));
    return assets_unpack(prefix, folder, error) ? g_steal_pointer(&argv) : NULL;
}

Probes *harness_await_probes(Harness *harness, const GPtrArray *mutants, const Limits *limits,
                             GError **error)
{
    const Language *language = harness->suite->runner->language;
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    FOR_EACH (Mutant, mutant, mutants)
        if (language_of(mutant->file) == language && !grammar_of(mutant->file)->is_markup)
            g_ptr_array_add(own, mutant);
    if (!own->len)
        return fail(error, "no target takes probes under %s", harness->suite->runner->name), NULL;
    g_autoptr(GPtrArray) argv = command_line(harness, language->prober, error);
    g_autofree char *path = path_join(harness->folder, "edits");
    g_autofree char *question = probes_question(own, harness->top);
    if (!argv ||
        !g_file_set_contents_full(path, question, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return NULL;
    strings_add(argv, path, NULL);
    g_autoptr(Child) child = harness_start(harness, argv, (Command){.split = true});
    Ending ending = child_await_end(child, limits);
    if (!ending_is_success(ending)) {
        g_autofree char *ended = ending_describe(ending);
        g_autofree char *line = harness_error_line(harness);
        return fail(error, "the parser %s%s%s", ended, line ? ": " : "", line ? line : ""), NULL;
    }
    g_autoptr(Json) answer = json_read(harness->stdout_path, REPORT_LIMIT, error);
    g_autoptr(Probes) probes = answer ? probes_new(own, answer) : NULL;
    const Mutant *first = own->pdata[0];
    if (probes && !probes_get(probes, 0))
        return fail(error, "%s takes no probes, since %s", first->file,
                    probes_problem(probes, first->source)),
               NULL;
    return g_steal_pointer(&probes);
}
