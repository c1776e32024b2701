#include "record/merge.h"

#include "base/digest.h"

/* A digest of what the shards of one round share, wherever they ran. */
static Digest identify(const Record *record)
{
    g_autoptr(GPtrArray) facts = strings_new();
    strings_add_printf(facts, "%s %s %u %u", record->spec ? record->spec : record->gate->path,
                       record->commit ? record->commit : "", record->shards, record->total);
    FOR_EACH (const FileRecord, file, record->files)
        strings_add_printf(facts, "file %s %s", file->sha256, file->path);
    FOR_EACH (char, path, record->edited)
        strings_add_printf(facts, "edited %s", path);
    FOR_EACH (char, id, record->only)
        strings_add_printf(facts, "only %s", id);
    if (record->gate)
        strings_extend(facts, strings_vector(record->gate->lines));
    FOR_EACH (const SuiteRecord, suite, record->suites)
        FOR_EACH (const TestName, test, suite->baseline)
            g_ptr_array_add(facts, test_name_label(test));
    strings_sort(facts);
    g_autofree char *text = strings_join(facts, "\n");
    return digest_of(text, strlen(text));
}

static bool check_shards(const GPtrArray *shards, const GPtrArray *names, GError **error)
{
    const Record *first = shards->pdata[0];
    Digest identity = identify(first);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < shards->len; i++) {
        Record *shard = shards->pdata[i];
        const char *name = names->pdata[i];
        const char *twin = g_hash_table_lookup(seen, GUINT_TO_POINTER(shard->shard));
        if (shard->problem || shard->status == STATUS_INCOMPLETE)
            return fail(error, "%s is %s; run that shard again", name,
                        shard->problem ? "void" : "incomplete");
        if (!g_str_equal(identify(shard).hex, identity.hex))
            return fail(error,
                        "%s is of another round than %s: the commit, a file, the baseline or the "
                        "number of shards differs",
                        name, (char *)names->pdata[0]);
        if (twin)
            return fail(error, "shard %u/%u is given twice, as %s and %s", shard->shard,
                        shard->shards, twin, name);
        g_hash_table_insert(seen, GUINT_TO_POINTER(shard->shard), (char *)name);
    }
    for (unsigned number = 1; number <= first->shards; number++)
        if (!g_hash_table_contains(seen, GUINT_TO_POINTER(number)))
            return fail(error, "shard %u/%u is missing; give the record of every shard", number,
                        first->shards);
    return true;
}

static int compare_numbers(const void *left, const void *right)
{
    return (int)(*(Record *const *)left)->shard - (int)(*(Record *const *)right)->shard;
}

/* Mutants were dealt out in turn, so the next of the round is the next of the shard whose turn it
 * is. Several shards may have the same control. */
static GPtrArray *interleave(const GPtrArray *shards)
{
    unsigned count = shards->len;
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree unsigned *next = g_new0(unsigned, count);
    for (unsigned turn = 0, spent = 0; spent < count;) {
        GPtrArray *own = ((Record *)shards->pdata[turn])->mutants;
        Entry *entry = next[turn] < own->len ? own->pdata[next[turn]++] : NULL;
        if (entry && !g_hash_table_contains(taken, entry->id)) {
            g_hash_table_add(taken, entry->id);
            g_ptr_array_add(entries, g_steal_pointer(&own->pdata[next[turn] - 1]));
            g_clear_pointer(&entry->log, g_free);
        }
        spent = entry ? 0 : spent + 1;
        turn = (turn + !(entry && entry->control)) % count;
    }
    return entries;
}

Record *record_merge(GPtrArray *shards, const GPtrArray *names, GError **error)
{
    if (!check_shards(shards, names, error))
        return NULL;
    g_ptr_array_sort(shards, compare_numbers);
    GPtrArray *entries = interleave(shards);
    g_autoptr(Record) whole = g_ptr_array_steal_index(shards, 0);
    g_ptr_array_unref(whole->mutants);
    whole->mutants = entries;
    strings_add_printf(whole->notes,
                       "Merged from %u shards, each with its own baseline and controls.",
                       whole->shards);
    whole->shard = whole->shards = 1;
    FOR_EACH (const Record, shard, shards) {
        whole->seconds += shard->seconds;
        whole->dirty |= shard->dirty;
        FOR_EACH (char, note, shard->notes)
            strings_add_once(whole->notes, note);
        FOR_EACH (char, path, shard->edited_meanwhile)
            strings_add_once(whole->edited_meanwhile, path);
    }
    record_conclude(whole);
    if (!record_check(whole, error))
        return g_prefix_error(error, "the shards do not make up one round: "), NULL;
    return g_steal_pointer(&whole);
}
