#include "cli/gate.h"

#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/session.h"
#include "generate/dialect.h"
#include "spec/language.h"

/* The changed files that one runner judges from one root. */
typedef struct {
    const Runner *runner;
    char *root;
    Spec *spec;
    Sources *sources;
} Package;

typedef struct {
    const Project *project;
    const GateOrder *order;
    Record *record;
    Sources *sources;
    Config *config;
    Problems *problems;
    /* Of Package. */
    GPtrArray *packages;
} Gate;

static bool add_branch(const Gate *gate, Scope *scope, GError **error)
{
    Repo *repo = gate->project->repo;
    const GateOrder *order = gate->order;
    if (!repo)
        return fail(error, "--base needs a git repository that can be read; use --diff");
    char *base = gate->record->gate->base = repo_merge_base(repo, order->base, error);
    g_autoptr(GBytes) diff =
        base ? repo_diff(repo, base, order->allow_dirty, dialect_is_code, error) : NULL;
    if (!diff || !scope_add_diff(scope, diff, NULL, error))
        return false;
    if (!order->allow_dirty)
        return true;
    /* No diff shows these, so they count whole. */
    g_autoptr(GHashTable) hidden_edits = repo_hidden_edits(repo);
    g_autoptr(GPtrArray) hidden = repo_edits_between(NULL, hidden_edits);
    g_autoptr(GPtrArray) untracked = repo_files(repo, order->path, false, error);
    return untracked && scope_add_files(scope, untracked, error) &&
           scope_add_files(scope, hidden, error);
}

static bool add_diff_file(const Gate *gate, Scope *scope, GError **error)
{
    const char *path = gate->order->diff_path;
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &text, &size, error))
        return false;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, size);
    g_autoptr(GBytes) diff = g_string_free_to_bytes(text_decode(bytes));
    if (scope_add_diff(scope, diff, gate->record->gate->folder, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

static bool add_everything(const Gate *gate, Scope *scope, GError **error)
{
    const GateOrder *order = gate->order;
    Repo *repo = gate->project->repo;
    g_autoptr(GPtrArray) tracked = repo ? repo_files(repo, order->path, true, error)
                                        : tree_files(gate->project->root, order->path);
    g_autoptr(GPtrArray) untracked =
        tracked && repo ? repo_files(repo, order->path, false, error) : strings_new();
    return tracked && untracked && scope_add_files(scope, tracked, error) &&
           scope_add_files(scope, untracked, error);
}

static void note_left_out(const Gate *gate, const char *lead, const GPtrArray *paths)
{
    g_autofree char *names = text_name_some(paths);
    if (paths->len)
        strings_add_printf(gate->record->notes, "%s %s.", lead, names);
}

static bool fill_scope(const Gate *gate, Scope *scope, GError **error)
{
    const GateOrder *order = gate->order;
    GateRecord *written = gate->record->gate;
    written->scope = g_strdup(order->base                        ? "base"
                              : order->diff_path || order->lines ? "diff"
                                                                 : "all");
    bool filled = order->base        ? add_branch(gate, scope, error)
                  : order->diff_path ? add_diff_file(gate, scope, error)
                  : order->lines     ? scope_add_lines(scope, order->lines, error)
                                     : add_everything(gate, scope, error);
    if (!filled)
        return false;
    written->changed_files = scope->files->len;
    scope_list_lines(scope, written->lines);
    note_left_out(gate, "The config's `exclude` kept out", scope->excluded);
    note_left_out(gate, "mutate has no operators for", scope->foreign);
    note_left_out(gate, "Not mutated, as tests or their like:", scope->auxiliary);
    return scope->files->len || g_str_equal(written->folder, order->path) ||
           !g_str_equal(written->scope, "all") ||
           fail(error, "%s is not production source in a language that has operators", order->path);
}

/* Even a file with no mutant must be as it is in HEAD, or "no mutant" would be said of other text.
 */
static bool hold_to_head(const Gate *gate, GError **error)
{
    FOR_EACH (const Source, source, gate->sources->list)
        if (!gate->order->allow_dirty && !plan_is_committed(gate->project->repo, source, error))
            return false;
    return true;
}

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
        g_autofree char *absolute = path_join(gate->project->root, test->name);
        const char *const *suffixes = package->runner->suffixes;
        bool is_file = g_file_test(absolute, G_FILE_TEST_IS_REGULAR);
        bool elsewhere =
            g_file_test(absolute, G_FILE_TEST_EXISTS) && !path_below(package->root, test->name);
        if (!elsewhere && !(is_file && suffixes && !path_has_suffix(test->name, suffixes)))
            spec_add_test(package->spec, test->name, test->place);
    }
}

/* Takes over the spec, which has its run keys. */
static Package *new_package(const Gate *gate, const Runner *runner, Spec *spec)
{
    Package *package = g_new(Package, 1);
    *package = (Package){runner, g_strdup(spec->run.root), spec, sources_new(gate->project->root)};
    add_tests(gate, package);
    if (gate->config->path)
        sources_share(package->sources, sources_add(gate->sources, gate->config->path, NULL));
    FOR_EACH (const Source, rule, gate->config->rules)
        sources_share(package->sources, rule);
    g_ptr_array_add(gate->packages, package);
    return package;
}

/* The package that judges a file, with the file and its control added. NULL after a problem. */
static Package *enrol(const Gate *gate, const Source *source)
{
    const RunKeys *keys = &gate->config->spec->run;
    g_autoptr(Spec) spec = spec_new();
    const Runner *runner = runner_choose(keys, gate->project->root, source->path, &spec->run);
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
                             ? runner_root(runner, gate->project->root, source->path)
                             : g_strdup(gate->config->path ? gate->config->folder : "");
    Package *package = NULL;
    FOR_EACH (Package, each, gate->packages)
        if (each->runner == runner && g_str_equal(each->root, spec->run.root))
            package = each;
    if (!package)
        package = new_package(gate, runner, g_steal_pointer(&spec));
    g_ptr_array_add(package->spec->mutants,
                    language_control(sources_share(package->sources, source)));
    return package;
}

static void note_exemptions(const Gate *gate, const Scope *scope, const GPtrArray *mutants)
{
    FOR_EACH (const Exemption, exemption, gate->config->exemptions) {
        bool in_scope = false;
        FOR_EACH (const ChangedFile, file, scope->files)
            in_scope |= g_strcmp0(file->path, exemption->file) == 0 &&
                        !memchr(&g_array_index(file->changed, bool, exemption->first_line), false,
                                exemption->last_line - exemption->first_line + 1);
        if (!in_scope)
            continue;
        ExemptionRecord *noted = g_new(ExemptionRecord, 1);
        noted->place = g_strdup_printf("%s:%u:%u", gate->config->path, exemption->place.line,
                                       exemption->place.column);
        noted->mutants = strings_new();
        FOR_EACH (const Mutant, mutant, mutants)
            strings_add(noted->mutants, exemption_covers(exemption, mutant) ? mutant->id : NULL,
                        NULL);
        g_ptr_array_add(gate->record->gate->exemptions, noted);
    }
}

static void note_dropped(const Gate *gate, GHashTable *counts)
{
    g_autoptr(GList) rules = g_list_sort(g_hash_table_get_keys(counts), (GCompareFunc)strcmp);
    for (const GList *rule = rules; rule; rule = rule->next) {
        Dropped dropped = {g_strdup(rule->data),
                           GPOINTER_TO_UINT(g_hash_table_lookup(counts, rule->data))};
        g_ptr_array_add(gate->record->gate->dropped, g_memdup2(&dropped, sizeof dropped));
    }
}

/* Takes the mutants out of `generated`. */
static void deal_out(const Gate *gate, Generated *generated)
{
    g_autoptr(GHashTable) enrolled = g_hash_table_new(NULL, NULL);
    FOR_EACH (Source, source, generated->half_read) {
        /* Its control will show that the compiler takes it. */
        g_hash_table_insert(enrolled, source, enrol(gate, source));
        strings_add_printf(gate->record->notes,
                           "Macros or errors keep ast-grep from reading some changed lines of %s, "
                           "which may lack mutants.",
                           source->path);
    }
    g_ptr_array_set_free_func(generated->mutants, NULL);
    FOR_EACH (Mutant, each, generated->mutants) {
        g_autoptr(Mutant) mutant = each;
        if (!g_hash_table_contains(enrolled, mutant->source))
            g_hash_table_insert(enrolled, (Source *)mutant->source, enrol(gate, mutant->source));
        const Package *package = g_hash_table_lookup(enrolled, mutant->source);
        if (!package)
            continue;
        config_exempt(gate->config, mutant);
        mutant->source = sources_share(package->sources, mutant->source);
        g_ptr_array_add(package->spec->mutants, g_steal_pointer(&mutant));
    }
}

static GPtrArray *make_plans(const Gate *gate, const char *name, bool gates_one_file)
{
    GPtrArray *plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    FOR_EACH (Package, package, gate->packages) {
        const char *scope = gates_one_file ? package->root : gate->order->path;
        Plan *plan = plan_new(g_steal_pointer(&package->spec), g_steal_pointer(&package->sources),
                              name, scope, gate->problems);
        g_ptr_array_add(plans, plan);
        plan->config_folder = g_strdup(gate->config->folder);
        if (plan->suite && gate->config->features)
            plan->suite->features = g_ptr_array_ref(gate->config->features);
        if (!gate->order->allow_dirty)
            plan_hold_to(plan, gate->project->repo, gate->problems);
    }
    return plans;
}

GPtrArray *gate_prepare(const Project *project, const GateOrder *order, Record *record)
{
    g_autofree char *absolute = path_join(project->root, order->path);
    bool one_file = !g_file_test(absolute, G_FILE_TEST_IS_DIR);
    record->gate = gate_record_new();
    record->gate->path = g_strdup(*order->path ? order->path : ".");
    record->gate->folder = one_file ? path_folder(order->path) : g_strdup(order->path);

    g_autofree char *config_path = config_find(project->root, record->gate->folder);
    const char *name = config_path ? config_path : CONFIG_NAME;
    g_autoptr(Problems) problems = problems_new(name);
    g_autoptr(Sources) sources = sources_new(project->root);
    g_autoptr(Config) config = config_read(config_path, record->gate->folder, sources, problems);
    if (refuse(problems))
        return NULL;
    g_autoptr(GPtrArray) packages = g_ptr_array_new_with_free_func(package_free);
    Gate gate = {project, order, record, sources, config, problems, packages};
    g_autoptr(Scope) scope = scope_new(sources, config, order->path);
    g_autoptr(GError) error = NULL;
    g_autoptr(Generated) generated =
        fill_scope(&gate, scope, &error) && hold_to_head(&gate, &error)
            ? generate(project->root, scope->files, config->rules, &error)
            : NULL;
    if (!generated)
        return console_fail_with(error), NULL;
    note_exemptions(&gate, scope, generated->mutants);
    note_dropped(&gate, generated->dropped);
    deal_out(&gate, generated);
    g_autoptr(GPtrArray) plans = make_plans(&gate, name, one_file);
    return refuse(problems) ? NULL : g_steal_pointer(&plans);
}

ExitStatus command_gate(const Options *options)
{
    if (options->base && options->diff)
        return console_fail("give --base or --diff, not both");
    const char *given = options->operands->len ? options->operands->pdata[0] : ".";
    g_autoptr(Project) project = project_around(given);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = project_path(project, given, &error);
    if (!path || !session_open(project, options, &error))
        return console_fail_with(error);
    g_autoptr(Record) record = record_new();
    GateOrder order = {.path = path,
                       .base = options->base,
                       .diff_path = options->diff,
                       .allow_dirty = options->allow_dirty};
    g_autoptr(GPtrArray) plans = gate_prepare(project, &order, record);
    if (!plans)
        return EXIT_INVALID;
    return session_run_and_report(
        &(Session){.project = project, .options = options, .plans = plans, .record = record});
}
