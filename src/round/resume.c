#include "round/resume.h"

void resume_note(const Attempt *attempt, const Entry *entry)
{
    const Round *round = attempt->round;
    if (round->baseline && !attempt->outcome &&
        finding_can_be_resumed(entry_finding(round->context->record, entry)))
        store_note_progress(round->context->store, round->baseline->digest.hex, entry);
}

void resume_forget(const Attempt *attempt)
{
    const Round *round = attempt->round;
    if (round->baseline)
        store_forget_progress(round->context->store, round->baseline->digest.hex);
}

void resume_note_anew(const Attempt *attempt)
{
    resume_forget(attempt);
    FOR_EACH (const Trial, trial, attempt->round->mutants)
        resume_note(attempt, trial->entry);
}

void resume_begin(Attempt *attempt)
{
    const Round *round = attempt->round;
    const Context *context = round->context;
    g_autoptr(GPtrArray) entries =
        round->settings.resume
            ? store_earlier_progress(context->store, context->record, round->baseline->digest.hex)
            : g_ptr_array_new();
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
