/* `mutate SPEC...`, with or without --check, and `mutate diff`. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/session.h"
#include "process/loop.h"
#include "workspace/journal.h"

/* NULL, after saying why, unless the spec and its anchors are sound. */
static Plan *load_checked(const char *path)
{
    g_autoptr(Project) project = project_around(path);
    g_autoptr(Problems) problems = problems_new(path);
    Spec *spec = project_read_spec(project, path, problems);
    g_autoptr(Plan) plan = spec ? project_plan(project, spec, path, problems) : NULL;
    if (problems_count(problems) && journal_exists(project->root))
        console_warn("a round in place may have a mutant in the checkout; see `mutate recover`");
    return refuse(problems) ? NULL : g_steal_pointer(&plan);
}

static ExitStatus check(const char *path)
{
    g_autoptr(Plan) plan = load_checked(path);
    if (!plan)
        return EXIT_INVALID;
    g_autofree char *name = text_one_line(path);
    g_autofree char *line = g_strdup_printf(
        "%s: the spec is sound, and each of its %u anchors matches once. Nothing ran.\n", name,
        plan->spec->mutants->len);
    console_print(line);
    return EXIT_OK;
}

static ExitStatus run(const char *path, const Options *options)
{
    g_autoptr(Project) project = project_around(path);
    g_autoptr(Problems) problems = problems_new(path);
    g_autoptr(Spec) spec = project_read_spec(project, path, problems);
    if (!spec)
        return refuse(problems), EXIT_INVALID;
    g_autoptr(GError) error = NULL;
    bool opened = session_open(project, options, &error);
    if (!opened && journal_exists(project->root))
        return console_fail_with(error);
    if (!opened)
        problem_from(problems, (Place){0}, &error);
    g_autoptr(GPtrArray) plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    Plan *plan = project_plan(project, g_steal_pointer(&spec), path, problems);
    g_ptr_array_add(plans, plan);
    g_autofree char *inside = project_path(project, path, NULL);
    if (opened && !options->allow_dirty) {
        plan_hold_to(plan, project->repo, problems);
        if (!inside)
            problem(problems, (Place){1, 1},
                    "the spec lies outside the repository; move it in, or pass --allow-dirty");
    }
    if (refuse(problems))
        return EXIT_INVALID;

    g_autoptr(Record) record = record_new();
    record->spec = g_strdup(plan->name);
    record->about = g_strdup(plan->spec->about);
    return session_run_and_report(
        (Session){.project = project, .options = options, .plans = plans, .record = record});
}

ExitStatus command_round(const Options *options)
{
    if (options->operands->len > 1 && (options->record || options->only->len))
        return console_fail("--record and --only are for one round; give one spec");
    ExitStatus worst = EXIT_OK;
    for (unsigned i = 0; i < options->operands->len && !loop_interruption(); i++) {
        const char *path = options->operands->pdata[i];
        if (i && !options->check)
            console_print("\n");
        ExitStatus status = options->check ? check(path) : run(path, options);
        worst = MAX(worst, status);
    }
    return worst;
}

ExitStatus command_diff(const Options *options)
{
    const char *path = options->operands->pdata[0];
    const char *id = options->operands->pdata[1];
    g_autoptr(Plan) plan = load_checked(path);
    if (!plan)
        return EXIT_INVALID;
    const Mutant *mutant = spec_find(plan->spec, id);
    if (!mutant)
        return console_fail("%s has no mutant with the id `%s`", path, id);
    g_autoptr(GString) patch = mutant_patch(mutant);
    console_write(patch->str, patch->len);
    return EXIT_OK;
}
