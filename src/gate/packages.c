#include "gate/internal.h"

#include "base/text.h"
#include "language/edits.h"
#include "runner/detect.h"

/* The changed files that one runner judges from one root. */
typedef struct {
    const Runner *runner;
    char *root;
    Spec *spec;
    Sources *sources;
} Package;

static void package_free(void *data)
{
    Package *package = data;
    g_clear_pointer(&package->spec, spec_free);
    g_clear_pointer(&package->sources, sources_free);
    g_free(package->root);
    g_free(package);
}

/* A listed path judges the package that it lies in. A name judges where a runner takes names. */
static void add_tests(const Gate *gate, const Package *package)
{
    FOR_EACH (const ListedTest, test, gate->config->spec->tests) {
        g_autofree char *absolute = path_join(gate->sources->root, test->name);
        bool is_file = g_file_test(absolute, G_FILE_TEST_IS_REGULAR);
        bool elsewhere =
            g_file_test(absolute, G_FILE_TEST_EXISTS) && !path_below(package->root, test->name);
        if (!elsewhere && !(is_file && !runner_takes(package->runner, test->name)))
            spec_add_test(package->spec, test->name, test->place);
    }
}

/* Takes over the spec, which has its run keys. */
static Package *new_package(const Gate *gate, GPtrArray *packages, const Runner *runner, Spec *spec)
{
    Package *package = g_new(Package, 1);
    *package = (Package){runner, g_strdup(spec->run.root), spec, sources_new(gate->sources->root)};
    add_tests(gate, package);
    if (gate->config->path)
        sources_share(package->sources, sources_add(gate->sources, gate->config->path, NULL));
    FOR_EACH (const Source, rule, gate->config->rules)
        sources_share(package->sources, rule);
    g_ptr_array_add(packages, package);
    return package;
}

/* The package that judges a file. NULL after a problem. */
static Package *choose_package(const Gate *gate, GPtrArray *packages, const Source *source)
{
    const RunKeys *keys = &gate->config->spec->run;
    g_autoptr(Spec) spec = spec_new();
    const Runner *runner = runner_choose(keys, gate->sources->root, source->path, &spec->run);
    if (!runner) {
        if (keys->runner)
            problem(gate->problems, keys->runner_place,
                    "unknown runner `%s`; correct it, or leave it out", keys->runner);
        else
            problem(gate->problems, (Place){0},
                    "no manifest above %s names a test runner; set `runner`, or list the file "
                    "under `exclude`",
                    source->path);
        return NULL;
    }
    if (!spec->run.root)
        spec->run.root = runner->manifests
                             ? runner_root(runner, gate->sources->root, source->path)
                             : g_strdup(gate->config->path ? gate->config->folder : "");
    Package *package = NULL;
    FOR_EACH (Package, each, packages)
        if (each->runner == runner && g_str_equal(each->root, spec->run.root))
            package = each;
    return package ? package : new_package(gate, packages, runner, g_steal_pointer(&spec));
}

/* The same, with the file and its control added. The files of one folder and language go
 * together, and `by_folder` remembers where. */
static Package *enrol(const Gate *gate, GPtrArray *packages, GHashTable *by_folder,
                      const Source *source)
{
    g_autofree char *folder = path_folder(source->path);
    g_autofree char *key = path_join(folder, grammar_of(source->path)->name);
    Package *package = g_hash_table_lookup(by_folder, key);
    if (!package && !(package = choose_package(gate, packages, source)))
        return NULL;
    g_hash_table_insert(by_folder, g_steal_pointer(&key), package);
    g_ptr_array_add(package->spec->mutants,
                    language_control(sources_share(package->sources, source)));
    return package;
}

static void deal_out(const Gate *gate, GPtrArray *packages, Generated *generated)
{
    g_autoptr(GHashTable) enrolled = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_folder = table_new(NULL);
    g_autoptr(GPtrArray) half_read = strings_new();
    FOR_EACH (Source, source, generated->half_read) {
        /* Its control will show that the compiler takes it. */
        g_hash_table_insert(enrolled, source, enrol(gate, packages, by_folder, source));
        strings_add(half_read, source->path, NULL);
    }
    g_autofree char *names = text_name_some(half_read);
    if (half_read->len)
        strings_add_printf(gate->record->notes,
                           "Macros or errors keep ast-grep from reading some changed lines, which "
                           "may lack mutants, in %s.",
                           names);
    g_ptr_array_set_free_func(generated->mutants, NULL);
    FOR_EACH (Mutant, each, generated->mutants) {
        g_autoptr(Mutant) mutant = each;
        if (!g_hash_table_contains(enrolled, mutant->source))
            g_hash_table_insert(enrolled, (Source *)mutant->source,
                                enrol(gate, packages, by_folder, mutant->source));
        const Package *package = g_hash_table_lookup(enrolled, mutant->source);
        if (!package)
            continue;
        mutant->source = sources_share(package->sources, mutant->source);
        g_ptr_array_add(package->spec->mutants, g_steal_pointer(&mutant));
    }
}

GPtrArray *gate_make_plans(const Gate *gate, Generated *generated)
{
    g_autoptr(GPtrArray) packages = g_ptr_array_new_with_free_func(package_free);
    deal_out(gate, packages, generated);
    const char *name = gate->config->path ? gate->config->path : CONFIG_NAME;
    bool gates_one_file = !g_str_equal(gate->record->gate->folder, gate->options->path);
    GPtrArray *plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    FOR_EACH (Package, package, packages) {
        const char *search_folder = gates_one_file ? package->root : gate->options->path;
        Plan *plan = plan_new(g_steal_pointer(&package->spec), g_steal_pointer(&package->sources),
                              name, search_folder, gate->problems);
        g_ptr_array_add(plans, plan);
        plan->config_folder = g_strdup(gate->config->folder);
        if (plan->suite)
            plan->suite->ignores_types = true;
        if (plan->suite && gate->config->features)
            plan->suite->features = g_ptr_array_ref(gate->config->features);
        if (!gate->options->allow_dirty)
            plan_hold_to(plan, gate->repo, gate->problems);
    }
    return plans;
}
