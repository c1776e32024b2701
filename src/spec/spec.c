#include "spec/spec.h"

#include "spec/anchor.h"

enum {
    ID_LIMIT = 100
};

const Field spec_fields[] = {
    {"tests", FIELD_LIST, offsetof(Spec, tests_node), "the test files that judge the mutants"},
    {"mutants", FIELD_LIST, offsetof(Spec, mutants_node), "a list of faults, and one control"},
    {"about", FIELD_TEXT, offsetof(Spec, about), NULL},
    {"package", FIELD_TEXT, offsetof(Spec, package), NULL},
    {"schemaVersion", FIELD_COUNT, offsetof(Spec, schema_version), NULL},
    {0},
};

const Field run_fields[] = {
    {"runner", FIELD_TEXT, offsetof(RunKeys, runner), NULL},
    {"root", FIELD_PATH, offsetof(RunKeys, root), NULL},
    {"command", FIELD_WORDS, offsetof(RunKeys, command), NULL},
    {"args", FIELD_WORDS, offsetof(RunKeys, args), NULL},
    {"env", FIELD_ENV, offsetof(RunKeys, env), NULL},
    {"build", FIELD_WORDS, offsetof(RunKeys, build), NULL},
    {"jobs", FIELD_COUNT, offsetof(RunKeys, jobs), NULL},
    {"timeout", FIELD_SECONDS, offsetof(RunKeys, timeout), NULL},
    {"memory", FIELD_SIZE, offsetof(RunKeys, memory), NULL},
    {0},
};

const Field mutant_fields[] = {
    {"id", FIELD_TEXT, offsetof(Mutant, id), "a short name of its own"},
    {"file", FIELD_PATH, offsetof(Mutant, file), "its path from the repository's root"},
    {"find", FIELD_CODE, offsetof(Mutant, find), "text that occurs once in the file"},
    {"replace", FIELD_CODE, offsetof(Mutant, replace), "the new text, or '' to delete"},
    {"why", FIELD_TEXT, offsetof(Mutant, why), "the rule that this change breaks"},
    {"control", FIELD_FLAG, offsetof(Mutant, control), NULL},
    {"killer", FIELD_NAME, offsetof(Mutant, killer), NULL},
    {"equivalent", FIELD_TEXT, offsetof(Mutant, equivalent), NULL},
    {0},
};

static void listed_test_free(void *data)
{
    g_free(((ListedTest *)data)->name);
    g_free(data);
}

Spec *spec_new(void)
{
    Spec *spec = g_new0(Spec, 1);
    spec->tests = g_ptr_array_new_with_free_func(listed_test_free);
    spec->mutants = mutants_new();
    return spec;
}

void spec_free(Spec *spec)
{
    fields_clear(spec_fields, spec);
    fields_clear(run_fields, &spec->run);
    g_ptr_array_unref(spec->tests);
    g_ptr_array_unref(spec->mutants);
    g_free(spec);
}

void spec_add_test(Spec *spec, const char *name, Place place)
{
    ListedTest *test = g_new(ListedTest, 1);
    *test = (ListedTest){g_strdup(name), place};
    g_ptr_array_add(spec->tests, test);
}

void spec_read_tests(Spec *spec, const Node *list, Problems *problems)
{
    spec->tests_place = list->place;
    if (!list->children->len)
        problem(problems, list->place, "`tests` is empty; list the test files that judge");
    g_autoptr(GHashTable) seen = table_new(NULL);
    FOR_EACH (const Node, item, list->children) {
        g_autofree char *name = field_path(item, "tests", problems);
        if (name && !g_hash_table_add(seen, g_strdup(name)))
            problem(problems, item->place, "%s is listed twice; keep one", name);
        else if (name)
            spec_add_test(spec, *name ? name : ".", item->place);
    }
}

void run_keys_check(RunKeys *run, const Node *map, Problems *problems)
{
    run->runner_place = node_place_of(map, "runner");
    run->root_place = node_place_of(map, "root");
    for (const char *const *key = WORDS("command", "build"); *key; key++) {
        const Node *list = node_get(map, *key);
        if (list && list->kind == NODE_LIST && !list->children->len)
            problem(problems, list->place, "`%s` is empty; name a program, or leave it out", *key);
    }
}

static GPtrArray *share(GPtrArray *list)
{
    return list ? g_ptr_array_ref(list) : NULL;
}

void run_keys_copy(RunKeys *copy, const RunKeys *run)
{
    *copy = *run;
    copy->runner = g_strdup(run->runner);
    copy->root = g_strdup(run->root);
    copy->command = share(run->command);
    copy->args = share(run->args);
    copy->env = share(run->env);
    copy->build = share(run->build);
}

static void check_id(const char *id, Place place, GHashTable *seen, Problems *problems)
{
    static const char allowed[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-";
    unsigned earlier = GPOINTER_TO_UINT(g_hash_table_lookup(seen, id));
    if (id[strspn(id, allowed)] || strlen(id) > ID_LIMIT)
        problem(problems, place,
                "an id is at most %d letters, digits, `.`, `_` and `-`; rename `%s`", ID_LIMIT, id);
    else if (earlier)
        problem(problems, place, "the id `%s` is taken on line %u; rename one", id, earlier);
    else
        g_hash_table_insert(seen, g_strdup(id), GUINT_TO_POINTER(place.line));
}

static void read_mutants(Spec *spec, const Node *list, Problems *problems)
{
    g_autoptr(GHashTable) ids = table_new(NULL);
    unsigned controls = 0;
    FOR_EACH (const Node, map, list->children) {
        g_autoptr(Mutant) mutant = g_new0(Mutant, 1);
        if (!fields_read(map, "a mutant", (FieldGroup[]){{mutant_fields, mutant}, {0}}, problems))
            continue;
        mutant->file_place = node_place_of(map, "file");
        mutant->find_place = node_place_of(map, "find");
        mutant->killer_place = node_place_of(map, "killer");
        if (mutant->id)
            check_id(mutant->id, node_place_of(map, "id"), ids, problems);
        if (mutant->control + !!mutant->killer + !!mutant->equivalent > 1)
            problem(problems, map->place,
                    "`control`, `killer` and `equivalent` exclude each other; keep one");
        controls += mutant->control;
        g_ptr_array_add(spec->mutants, g_steal_pointer(&mutant));
    }
    if (!controls)
        problem(
            problems, list->place,
            "there is no control; add a mutant with `control: true` that only rewords a comment");
    if (controls == spec->mutants->len)
        problem(problems, list->place, "there is no mutant but the control; add a real fault");
}

Spec *spec_parse(GBytes *bytes, Problems *problems)
{
    Spec *spec = spec_new();
    g_autoptr(Node) map = document_parse(bytes, problems);
    const FieldGroup groups[] = {{spec_fields, spec}, {run_fields, &spec->run}, {0}};
    if (!map || !fields_read(map, "a spec", groups, problems))
        return spec;
    if (spec->schema_version > 1)
        problem(problems, node_place_of(map, "schemaVersion"),
                "this mutate reads only `schemaVersion: 1`; upgrade mutate");
    run_keys_check(&spec->run, map, problems);
    if (spec->tests_node)
        spec_read_tests(spec, g_steal_pointer(&spec->tests_node), problems);
    if (spec->mutants_node)
        read_mutants(spec, g_steal_pointer(&spec->mutants_node), problems);
    return spec;
}

static void anchor_mutant(Mutant *mutant, const Source *source, Problems *problems)
{
    anchor_match_endings(source, &mutant->find);
    if (anchor_locate(source, mutant->find, &mutant->offset, mutant->find_place, problems))
        mutant->source = source;
    if (!mutant->replace)
        return;
    anchor_match_endings(source, &mutant->replace);
    if (g_bytes_equal(mutant->find, mutant->replace))
        problem(problems, mutant->find_place, "`replace` is the same as `find`; make it differ");
}

void spec_anchor(Spec *spec, Sources *sources, Problems *problems)
{
    FOR_EACH (Mutant, mutant, spec->mutants) {
        g_autoptr(GError) error = NULL;
        const Source *source = mutant->file ? sources_add(sources, mutant->file, &error) : NULL;
        if (error)
            problem_from(problems, mutant->file_place, &error);
        else if (source && mutant->find)
            anchor_mutant(mutant, source, problems);
    }
}

const Mutant *spec_find(const Spec *spec, const char *id)
{
    FOR_EACH (const Mutant, mutant, spec->mutants)
        if (g_strcmp0(mutant->id, id) == 0)
            return mutant;
    return NULL;
}
