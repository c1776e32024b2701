/* `mutate replay`. The record is someone else's data: it names a commit, a spec or a gate, and
 * which mutants. Every command and edit comes from that commit. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/session.h"
#include "report/comparison.h"
#include "version.h"
#include "workspace/scratch.h"

static const size_t LOG_SHOWN = (size_t)16 << 10;

static bool check_replayable(const Record *recorded, Project *project, GError **error)
{
    if (recorded->problem || recorded->status == STATUS_INCOMPLETE)
        return fail(error, "the recorded round is %s, so it has no verdict to earn again",
                    recorded->problem ? "void" : "incomplete");
    if (recorded->dirty || !recorded->commit)
        return fail(error, "the recorded round was dirty (--allow-dirty), so no commit holds its "
                           "files; commit them and run it again");
    return project_open_repo(project, error) &&
           (repo_has_commit(project->repo, recorded->commit) ||
            fail(error, "the commit %s is not in this repository; fetch it", recorded->commit));
}

/* A copy of the checkout, for its installed packages, with the recorded commit checked out. */
static Project *stage_commit(const Project *project, const Scratch *scratch, const char *commit,
                             GError **error)
{
    g_autofree char *root = workspace_clone(project->root, scratch->path, error);
    g_autoptr(Repo) before = root ? repo_open(root, error) : NULL;
    if (!before || !repo_check_out(before, commit, scratch->path, error))
        return NULL;
    g_autoptr(Project) stage = project_at(root);
    return project_open_repo(stage, error) ? g_steal_pointer(&stage) : NULL;
}

static bool check_hashes(const Record *recorded, const Project *stage, GError **error)
{
    g_autoptr(Sources) sources = sources_new(stage->root);
    FOR_EACH (const FileRecord, file, recorded->files) {
        g_autofree char *path = path_normal(file->path);
        const Source *source = path ? sources_add(sources, path, NULL) : NULL;
        if (!source || !g_str_equal(source->digest.hex, file->sha256))
            return fail(error,
                        "%s, as the commit %.12s checks out here, does not have its recorded hash",
                        file->path, recorded->commit);
    }
    return true;
}

/* NULL after saying why. */
static GPtrArray *plan_again(const Record *recorded, Project *stage, Record *record)
{
    g_autofree char *path = path_normal(recorded->gate ? recorded->gate->path : recorded->spec);
    if (!path || !file_exists(stage->root, path))
        return console_fail("the recorded commit has no %s",
                            recorded->gate ? recorded->gate->path : recorded->spec),
               NULL;
    if (recorded->gate) {
        const GateRecord *gate = recorded->gate;
        GateOptions options = {.path = path,
                               .base = gate->base,
                               .lines = g_str_equal(gate->scope, "diff") ? gate->lines : NULL};
        return project_plan_gate(stage, &options, record);
    }
    g_autofree char *absolute = path_join(stage->root, path);
    g_autoptr(Problems) problems = problems_new(path);
    g_autoptr(GPtrArray) plans = g_ptr_array_new_with_free_func((GDestroyNotify)plan_free);
    Spec *spec = project_read_spec(stage, absolute, problems);
    if (spec) {
        g_ptr_array_add(plans, project_plan(stage, spec, absolute, problems));
        plan_hold_to(plans->pdata[0], stage->repo, problems);
        record->about = g_strdup(spec->about);
    }
    record->spec = g_steal_pointer(&path);
    return refuse(problems) ? NULL : g_steal_pointer(&plans);
}

/* The last run in a kill's log is the failure that confirmed it. */
static void show_failure(GString *out, const char *folder, const Entry *entry)
{
    g_autofree char *path = path_join(folder, entry->log);
    g_autofree char *log = file_excerpt(path, LOG_SHOWN);
    const char *last = g_strrstr(log, "\n=== mutant, ");
    g_autofree char *text = text_printable(last ? last + 1 : log, -1);
    g_string_append_printf(out, "The run that confirmed %s:\n%s\n", entry->id, text);
}

static ExitStatus conclude(const Record *recorded, const Session *session, bool partial)
{
    const Record *record = session->saved;
    console_report(session->shown);
    if (record->problem)
        console_warn("a replay has the commit's files and ignored ones; if the tests need another "
                     "file, commit it");
    if (record->problem || record->status == STATUS_INCOMPLETE)
        return EXIT_INVALID;
    g_autoptr(GString) out = g_string_new("\n");
    FOR_EACH (const Entry, entry, record->mutants)
        if (partial && entry->verdict == VERDICT_KILLED)
            show_failure(out, session->folder, entry);
    unsigned differences = report_comparison(out, recorded, record, partial);
    console_print(out->str);
    return differences ? EXIT_SURVIVOR : EXIT_OK;
}

/* Those of the record's mutants that this release has. Its own shards would be dealt otherwise. */
static GPtrArray *ids_in_common(const Record *recorded, const GPtrArray *plans)
{
    GPtrArray *ids = strings_new();
    FOR_EACH (const Entry, entry, recorded->mutants)
        FOR_EACH (const Plan, plan, plans)
            strings_add(ids, !entry->control && spec_find(plan->spec, entry->id) ? entry->id : NULL,
                        NULL);
    return ids;
}

ExitStatus command_replay(const Options *options)
{
    const char *path = options->operands->pdata[0];
    g_autoptr(GError) error = NULL;
    /* Verdicts that have been edited are what a replay is for, so it reads them as they are. */
    g_autoptr(Record) recorded = record_read(path, &error);
    if (!recorded)
        return console_fail_with(error);
    if (!record_names_round(recorded, &error))
        return console_fail("%s has been edited or damaged: %s", path, error->message);
    g_autoptr(Project) project = project_around(".");
    g_autoptr(Scratch) scratch =
        check_replayable(recorded, project, &error) && project_lock(project, false, &error)
            ? scratch_new(project->root, &error)
            : NULL;
    g_autoptr(Project) stage =
        scratch ? stage_commit(project, scratch, recorded->commit, &error) : NULL;
    if (!stage || !check_hashes(recorded, stage, &error))
        return console_fail("%s cannot be replayed: %s", path, error->message);

    g_autoptr(Record) record = record_new();
    g_autoptr(GPtrArray) plans = plan_again(recorded, stage, record);
    if (!plans)
        return EXIT_INVALID;
    bool partial = options->only->len;
    Options again = *options;
    again.settings.alias = project->root;
    /* A cold run shows a failure as the runner prints it. */
    again.settings.cold |= partial;
    bool by_id = recorded->gate && (recorded->shards > 1 || recorded->only->len) &&
                 !g_str_equal(recorded->mutate_version, MUTATE_VERSION);
    g_autoptr(GPtrArray) common = by_id ? ids_in_common(recorded, plans) : NULL;
    again.only = partial ? options->only : by_id ? common : recorded->only;
    again.shard = partial || by_id ? 1 : recorded->shard;
    again.shards = partial || by_id ? 1 : recorded->shards;
    g_auto(Session) session = {.keeps_saved = true,
                               .project = stage,
                               .options = &again,
                               .plans = plans,
                               .record = record,
                               .home_root = project->root};
    return session_run(&session, &error) ? conclude(recorded, &session, partial)
                                         : console_fail_with(error);
}
