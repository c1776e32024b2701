#include "cli/project.h"

#include "base/text.h"
#include "cli/console.h"
#include "repo/layout.h"
#include "workspace/home.h"
#include "workspace/journal.h"

Project *project_at(const char *root)
{
    Project *project = g_new(Project, 1);
    *project = (Project){.root = g_strdup(root), .lock = -1};
    return project;
}

/* The path with its folder's links resolved. Its last name is kept, link or not. */
static char *locate(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return path_real(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = path_real(folder);
    return real ? path_join(real, path_name(path)) : NULL;
}

Project *project_around(const char *path)
{
    g_autofree char *place = locate(path);
    g_autofree char *here = path_real(".");
    g_autofree char *top = place ? layout_top(place) : NULL;
    if (!top && here)
        top = layout_top(here);
    return project_at(top ? top : here ? here : "/");
}

void project_free(Project *project)
{
    g_clear_pointer(&project->repo, repo_free);
    fd_close(&project->lock);
    g_free(project->root);
    g_free(project);
}

bool project_open_repo(Project *project, GError **error)
{
    if (!file_exists(project->root, ".git"))
        return fail(error, "%s is in no git repository; run `git init` and commit", project->root);
    return project->repo || (project->repo = repo_open(project->root, error));
}

bool project_lock(Project *project, bool alone, GError **error)
{
    fd_close(&project->lock);
    if (journal_exists(project->root)) {
        g_auto(Fd) lock = home_lock(project->root, true, error);
        g_autoptr(GPtrArray) restored = strings_new();
        bool recovered = lock >= 0 && journal_recover(project->root, restored, error);
        FOR_EACH (char, path, restored)
            console_warn("restored %s, in which a killed round had left a mutant", path);
        if (!recovered)
            return false;
    }
    project->lock = home_lock(project->root, alone, error);
    return project->lock >= 0;
}

char *project_path(const Project *project, const char *given, GError **error)
{
    g_autofree char *place = locate(given);
    const char *below = place ? path_below(project->root, place) : NULL;
    if (!place || !g_file_test(place, G_FILE_TEST_EXISTS))
        fail(error, "there is no %s", given);
    else if (!below)
        fail(error, "%s lies outside %s", given, project->root);
    else
        return g_strdup(below);
    return NULL;
}

/* With no repository to mark the root, it is the nearest folder in which the spec's paths exist. */
static void find_root(Project *project, const Spec *spec, const char *spec_path)
{
    const Mutant *first = spec->mutants->len ? spec->mutants->pdata[0] : NULL;
    if (!first || !first->file || file_exists(project->root, first->file))
        return;
    g_autofree char *folder = locate(spec_path);
    if (!folder || (file_exists(project->root, ".git") && path_below(project->root, folder)))
        return;
    while (!g_str_equal(folder, "/") && !file_exists(folder, first->file)) {
        g_autofree char *below = folder;
        folder = path_folder(below);
    }
    if (file_exists(folder, first->file)) {
        g_free(project->root);
        project->root = g_steal_pointer(&folder);
    }
}

Spec *project_read_spec(Project *project, const char *spec_path, Problems *problems)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = file_read(AT_FDCWD, spec_path, SPEC_LIMIT, &error);
    if (!bytes)
        return problem_from(problems, (Place){0}, &error), NULL;
    Spec *spec = spec_parse(bytes, problems);
    find_root(project, spec, spec_path);
    return spec;
}

Plan *project_plan(const Project *project, Spec *spec, const char *spec_path, Problems *problems)
{
    Sources *sources = sources_new(project->root);
    g_autofree char *inside = project_path(project, spec_path, NULL);
    g_autoptr(GError) error = NULL;
    if (inside && !sources_add(sources, inside, &error))
        problem_from(problems, (Place){1, 1}, &error);
    spec_anchor(spec, sources, problems);
    return plan_new(spec, sources, inside ? inside : path_name(spec_path), NULL, problems);
}

GPtrArray *project_plan_gate(const Project *project, const GateOptions *options, Record *record)
{
    g_autoptr(Problems) problems = NULL;
    g_autoptr(GError) error = NULL;
    GPtrArray *plans = gate_plan(project->root, project->repo, options, record, &problems, &error);
    if (error)
        console_fail_with(error);
    else
        refuse(problems);
    return plans;
}

bool refuse(Problems *problems)
{
    unsigned count = problems_count(problems);
    g_autofree char *text = problems_text(problems);
    console_complain(text);
    if (count)
        console_warn("refused, for %u problem%s; nothing ran", count, plural(count));
    return count;
}
