#include "record/record.h"

#include "base/files.h"
#include "runner/results.h"

void entry_reset(Entry *entry)
{
    g_autoptr(Entry) blank = entry_new();
    entry_adopt(entry, blank);
}

#define SWAP(Type, field)            \
    do {                             \
        Type held = entry->field;    \
        entry->field = other->field; \
        other->field = held;         \
    } while (0)

void entry_adopt(Entry *entry, Entry *other)
{
    SWAP(Verdict, verdict);
    SWAP(KilledBy, by);
    SWAP(Reason, reason);
    SWAP(Effect, effect);
    SWAP(TestName *, killed_by);
    SWAP(char *, detail);
    SWAP(char *, method);
    SWAP(char *, reach);
    SWAP(GPtrArray *, executed_by);
    SWAP(unsigned, executors);
    SWAP(bool, unconfined);
    SWAP(GPtrArray *, runs);
    SWAP(double, seconds);
}

char *test_name_label(const TestName *name)
{
    return test_label(&(Test){.unit = name->file,
                              .project = name->project ? name->project : "",
                              .name = name->name ? name->name : (char[]){""},
                              .ordinal = name->ordinal});
}

Finding entry_finding(const Record *record, const Entry *entry)
{
    return (Finding){entry->verdict,
                     entry->reason,
                     entry->effect,
                     entry->control,
                     entry->equivalent != NULL,
                     record->gate != NULL};
}

bool entry_is_invalid(const Record *record, const Entry *entry)
{
    return finding_status(entry_finding(record, entry)) == STATUS_INVALID;
}

Tally record_tally(const Record *record)
{
    Tally tally = {0};
    FOR_EACH (const Entry, entry, record->mutants) {
        tally.real += !entry->control;
        tally.verdicts[entry->verdict] += !entry->control;
        tally.stale += finding_is_stale(entry_finding(record, entry));
    }
    return tally;
}

static Status status_due(const Record *record)
{
    Status worst = record->problem || record->errors->len ? STATUS_INVALID : STATUS_OK;
    FOR_EACH (const Entry, entry, record->mutants)
        worst = MAX(worst, finding_status(entry_finding(record, entry)));
    if (record->gate)
        FOR_EACH (const Omission, omission, record->gate->omissions)
            worst = MAX(worst, omission_status(omission->standing));
    return worst;
}

void record_abandon(Record *record)
{
    FOR_EACH (Entry, entry, record->mutants)
        entry_reset(entry);
    record->status = STATUS_INCOMPLETE;
}

/* Only a record that holds all of an exemption's mutants can tell. */
static void find_stale_exemptions(Record *record)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Entry, entry, record->mutants)
        g_hash_table_insert(entries, entry->id, entry);
    g_ptr_array_set_size(record->errors, 0);
    FOR_EACH (const ExemptionRecord, exemption, record->gate->exemptions) {
        unsigned verdicts[VERDICT_INCONCLUSIVE + 1] = {0};
        FOR_EACH (char, id, exemption->mutants) {
            const Entry *entry = g_hash_table_lookup(entries, id);
            verdicts[entry ? entry->verdict : VERDICT_VOID]++;
        }
        if (!exemption->partial && exemption_is_stale(verdicts, exemption->mutants->len))
            strings_add_printf(record->errors,
                               "%s: this exemption is stale, since every mutant that it covers was "
                               "killed; remove it",
                               exemption->place);
    }
}

void record_conclude(Record *record)
{
    if (record->problem)
        record_abandon(record);
    else if (record->gate)
        find_stale_exemptions(record);
    record->status = status_due(record);
}

static bool check_entry(const Record *record, const Entry *entry, GError **error)
{
    bool stands = record->status != STATUS_INCOMPLETE && !record->problem;
    if (stands == (entry->verdict == VERDICT_VOID))
        return fail(error, "the verdict of %s does not fit the round's status", entry->id);
    if ((entry->verdict == VERDICT_KILLED) != (entry->by != BY_NOTHING) ||
        (entry->verdict == VERDICT_KILLED && !entry->killed_by) ||
        (entry->verdict == VERDICT_INCONCLUSIVE) != (entry->reason != REASON_NONE))
        return fail(error, "the verdict of %s does not fit its evidence", entry->id);
    return true;
}

bool record_names_round(const Record *record, GError **error)
{
    if (record->format != RECORD_FORMAT || !record->spec == !record->gate || !record->shard ||
        record->shard > record->shards)
        return fail(error, "it does not say what round it is of");
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Entry, entry, record->mutants)
        if (!g_hash_table_add(ids, entry->id))
            return fail(error, "it holds %s twice", entry->id);
    return true;
}

bool record_check(const Record *record, GError **error)
{
    if (!record_names_round(record, error))
        return false;
    bool controlled = record->gate && !record->mutants->len;
    FOR_EACH (const Entry, entry, record->mutants) {
        controlled = controlled || entry->control;
        if (!check_entry(record, entry, error))
            return false;
    }
    if (record->status == STATUS_INCOMPLETE || record->problem)
        return record->status != STATUS_OK && record->status != STATUS_SURVIVORS
                   ? true
                   : fail(error, "it is void, but its status is `%s`",
                          status_names[record->status]);
    unsigned due = (record->total + record->shards - record->shard) / record->shards;
    if (!controlled || record_tally(record).real != due)
        return fail(error, "it lacks a control, or does not hold its %u mutants", due);
    return record->status == status_due(record) ||
           fail(error, "its status is `%s`, but its verdicts make it `%s`",
                status_names[record->status], status_names[status_due(record)]);
}

Record *record_load(const char *path, GError **error)
{
    g_autoptr(Record) record = record_read(path, error);
    if (record && !record_check(record, error))
        return g_prefix_error(error, "%s has been edited or damaged: ", path), NULL;
    return g_steal_pointer(&record);
}

char *entry_path(const Record *record, const Entry *entry)
{
    return path_join(record->gate ? record->gate->folder : "", entry->file);
}

const FileRecord *record_file(const Record *record, const char *path)
{
    FOR_EACH (const FileRecord, file, record->files)
        if (g_str_equal(file->path, path))
            return file;
    return NULL;
}
