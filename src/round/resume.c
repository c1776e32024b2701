#include "round/resume.h"

void resume_note(const Attempt *attempt, const Trial *trial)
{
    const Round *round = attempt->round;
    const Entry *entry = trial->entry;
    if (round->baseline && !attempt->outcome && !attempt_holds_open(attempt, trial) &&
        finding_can_be_resumed(entry_finding(round->context->record, entry)))
        store_note_progress(round->context->store, round->environment.hex, entry);
}

void resume_forget(const Attempt *attempt)
{
    const Round *round = attempt->round;
    if (round->baseline)
        store_forget_progress(round->context->store, round->environment.hex);
}

void resume_note_anew(const Attempt *attempt)
{
    resume_forget(attempt);
    FOR_EACH (const Trial, trial, attempt->round->mutants)
        resume_note(attempt, trial);
}

/* A file that has changed since, among those that the record's `tree` does not cover. */
static char *find_unnamed_change(const Round *round, struct timespec since)
{
    const Sources *sources = round->plan->sources;
    if (round->context->repo)
        return repo_ignored_change(round->context->repo, since);
    g_autoptr(GPtrArray) paths = tree_files(sources->root, "");
    FOR_EACH (char, path, paths) {
        g_autofree char *absolute = path_join(sources->root, path);
        struct stat status;
        if (!g_hash_table_contains(sources->by_path, path) && lstat(absolute, &status) == 0 &&
            time_is_before(since, status.st_ctim) && !record_is_at(absolute))
            return g_strdup(path);
    }
    return NULL;
}

static GPtrArray *earlier_verdicts(const Round *round)
{
    const Context *context = round->context;
    if (!round->settings.resume)
        return g_ptr_array_new();
    struct timespec noted = {0};
    GPtrArray *entries =
        store_earlier_progress(context->store, context->record, round->environment.hex, &noted);
    g_autofree char *changed = entries->len ? find_unnamed_change(round, noted) : NULL;
    if (changed) {
        strings_add_printf(context->record->notes, "%s has changed since the interrupted round.",
                           changed);
        g_ptr_array_set_size(entries, 0);
    }
    return entries;
}

void resume_begin(Attempt *attempt)
{
    const Round *round = attempt->round;
    const Context *context = round->context;
    g_autoptr(GPtrArray) entries = earlier_verdicts(round);
    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Entry, entry, entries)
        g_hash_table_insert(earlier, entry->id, entry);
    FOR_EACH (const Trial, trial, round->mutants) {
        Entry *carried = g_hash_table_lookup(earlier, trial->entry->id);
        if (carried && !finding_can_be_resumed(entry_finding(context->record, carried)))
            carried = NULL;
        if (carried)
            entry_adopt(trial->entry, carried);
        attempt->progress.resumed += carried != NULL;
    }
    attempt->progress.judged += attempt->progress.resumed;
    resume_note_anew(attempt);
}
