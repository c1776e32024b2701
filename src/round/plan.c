#include "round/plan.h"

Plan *plan_new(Spec *spec, Sources *sources, const char *name, const char *search_folder,
               Problems *problems)
{
    Plan *plan = g_new0(Plan, 1);
    plan->spec = spec;
    plan->sources = sources;
    plan->name = g_strdup(name);
    plan->suite = suite_new(spec, sources, search_folder, problems);
    return plan;
}

void plan_free(Plan *plan)
{
    g_clear_pointer(&plan->suite, suite_free);
    spec_free(plan->spec);
    sources_free(plan->sources);
    g_free(plan->config_folder);
    g_free(plan->name);
    g_free(plan);
}

static Place first_mention(const Spec *spec, const char *path)
{
    FOR_EACH (const ListedTest, test, spec->tests)
        if (g_str_equal(test->name, path))
            return test->place;
    FOR_EACH (const Mutant, mutant, spec->mutants)
        if (g_strcmp0(mutant->file, path) == 0)
            return mutant->file_place;
    return (Place){1, 1};
}

bool plan_is_committed(Repo *repo, const Source *source, GError **error)
{
    g_autoptr(GError) why = NULL;
    return repo_holds(repo, source->path, source->bytes, &why) ||
           fail(error, "%s, or pass --allow-dirty", why->message);
}

void plan_hold_to(Plan *plan, Repo *repo, Problems *problems)
{
    plan->repo = repo;
    FOR_EACH (const Source, source, plan->sources->list) {
        g_autoptr(GError) error = NULL;
        if (!plan_is_committed(repo, source, &error))
            problem_from(problems, first_mention(plan->spec, source->path), &error);
    }
}

bool plan_add_file(Plan *plan, const char *path, GError **error)
{
    if (g_hash_table_contains(plan->sources->by_path, path))
        return true;
    const Source *source = sources_add(plan->sources, path, error);
    return source && (!plan->repo || plan_is_committed(plan->repo, source, error));
}
