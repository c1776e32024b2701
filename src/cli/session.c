#include "cli/session.h"

#include "cli/console.h"
#include "process/loop.h"
#include "round/share.h"
#include "version.h"
#include "workspace/home.h"

#include <unistd.h>

bool session_open(Project *project, const Options *options, GError **error)
{
    g_autoptr(GError) why = NULL;
    if (!project_open_repo(project, &why) && !options->allow_dirty)
        return fail(error, "%s, or pass --allow-dirty to run without git", why->message);
    if (why && file_exists(project->root, ".git"))
        console_warn("running without git, since %s", why->message);
    return project_lock(project, options->settings.isolation == ISOLATION_IN_PLACE, error);
}

static bool check_only(const Session *session, GError **error)
{
    FOR_EACH (char, id, session->options->only) {
        bool known = false;
        FOR_EACH (const Plan, plan, session->plans)
            known = known || spec_find(plan->spec, id);
        if (!known)
            return fail(error, "--only names `%s`, and no mutant has that id", id);
    }
    return true;
}

static char *name_tree(const Session *session, const Context *context)
{
    g_autofree char *state = context->repo ? repo_state(context->repo, context->edits) : NULL;
    g_autoptr(GString) text = g_string_new(state);
    FOR_EACH (const FileRecord, file, session->record->files)
        g_string_append_printf(text, "\n%s %s", file->sha256, file->path);
    FOR_EACH (const Plan, plan, session->plans)
        FOR_EACH (const Mutant, mutant, plan->spec->mutants)
            g_string_append_printf(text, "\n%s", mutant->id);
    FOR_EACH (char, id, session->options->only)
        g_string_append_printf(text, "\nonly %s", id);
    return g_strdup(digest_of(text->str, text->len).hex);
}

static void describe(const Session *session, const Context *context)
{
    const Options *options = session->options;
    Record *record = session->record;
    record->mutate_version = g_strdup(MUTATE_VERSION);
    record->isolation = g_strdup(isolation_names[options->settings.isolation]);
    record->commit = context->repo ? g_strdup(repo_head(context->repo)) : NULL;
    record->dirty = options->allow_dirty;
    record->shard = options->shard;
    record->shards = options->shards;
    strings_extend(record->only, strings_vector(options->only));
    record->tree = session->plans->len ? name_tree(session, context) : NULL;
    g_autoptr(GPtrArray) edited = context->edits ? repo_edits_between(NULL, context->edits) : NULL;
    strings_extend(record->edited, edited ? strings_vector(edited) : NULL);
}

static void note_edits_meanwhile(const Context *context)
{
    g_autoptr(GHashTable) now = context->edits ? repo_edits(context->repo, NULL) : NULL;
    g_autoptr(GPtrArray) changed = now ? repo_edits_between(context->edits, now) : NULL;
    strings_extend(context->record->edited_meanwhile, changed ? strings_vector(changed) : NULL);
}

static bool check_record_path(const Session *session, GError **error)
{
    const char *path = session->options->record;
    g_autofree char *inside = path ? project_path(session->project, path, NULL) : NULL;
    return !inside || !record_file(session->record, inside) ||
           fail(error, "--record names %s, one of the round's own files; choose another", path);
}

static Scrubber *make_scrubber(const GPtrArray *plans)
{
    Scrubber *scrubber = scrubber_new();
    g_auto(GStrv) env = g_get_environ();
    scrubber_add_variables(scrubber, env);
    FOR_EACH (const Plan, plan, plans) {
        if (plan->spec->run.env)
            scrubber_add_variables(scrubber, strings_vector(plan->spec->run.env));
        scrubber_add_code(scrubber, plan->sources->list);
    }
    return scrubber;
}

void session_clear(Session *session)
{
    g_clear_pointer(&session->folder, g_free);
    g_clear_pointer(&session->shown, record_free);
    g_clear_pointer(&session->saved, record_free);
}

bool session_run(Session *session, GError **error)
{
    const Options *options = session->options;
    Record *record = session->record;
    Repo *repo = session->project->repo;
    double start = loop_now();
    if (!check_only(session, error))
        return false;
    g_autoptr(GPtrArray) assignments = share_assign(
        &(Share){options->only, options->shard, options->shards}, session->plans, record);
    if (options->only->len && !record->total)
        return fail(error, "--only names no mutant but a control, which always runs");
    g_autoptr(GHashTable) edits = NULL;
    if (!check_record_path(session, error) || (repo && !(edits = repo_edits(repo, error))))
        return false;
    loop_catch_signals();
    g_autofree char *home =
        path_join(session->home_root ? session->home_root : session->project->root, HOME_FOLDER);
    g_autoptr(Scrubber) scrubber = make_scrubber(session->plans);
    g_autoptr(Store) store = store_open(home, record, scrubber, error);
    if (!store)
        return false;
    session->folder = g_strdup(store_folder(store));
    Context context = {record, store, repo, edits};
    describe(session, &context);
    /* From here on, even a kill leaves a record, which says that it is incomplete. */
    bool is_stream = options->record && g_file_test(options->record, G_FILE_TEST_EXISTS) &&
                     !g_file_test(options->record, G_FILE_TEST_IS_REGULAR);
    if (assignments->len && !store_save(store, record, is_stream ? NULL : options->record, error))
        return false;

    FOR_EACH (const Assignment, assignment, assignments)
        if (!record->problem && !loop_interruption())
            round_run(assignment, &options->settings, &context);
    console_end_progress();
    record->seconds = loop_now() - start;
    if (loop_interruption() && !record->problem) {
        record_abandon(record);
    } else {
        if (assignments->len)
            note_edits_meanwhile(&context);
        gate_draft_exemptions(assignments);
        record_conclude(record);
    }
    bool is_saved = store_save(store, record, options->record, error);
    session->shown = scrub_record(scrubber, SCRUB_SECRETS, record);
    if (session->keeps_saved)
        session->saved = scrub_record(scrubber, SCRUB_SECRETS_AND_PATHS, record);
    return is_saved;
}

ExitStatus session_run_and_report(Session given)
{
    g_auto(Session) session = given;
    session.keeps_saved = console_publishes();
    g_autoptr(GError) error = NULL;
    bool saved = session_run(&session, &error);
    const Record *shown = session.shown;
    if (!saved && shown && shown->problem)
        console_warn("%s", shown->problem);
    if (!saved)
        return console_fail_with(error);
    g_autofree char *here = path_real(".");
    g_autofree char *folder = here ? path_relative(here, session.folder) : NULL;
    if (folder && shown->mutants->len)
        strings_add_printf(shown->notes, "The record and the logs are in %s.", folder);
    console_report(shown);
    console_publish(session.saved);
    return status_to_exit(shown->status);
}
