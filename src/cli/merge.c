#include "record/merge.h"
#include "cli/commands.h"
#include "cli/console.h"

ExitStatus command_merge(const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)record_free);
    FOR_EACH (char, path, options->operands) {
        Record *shard = record_load(path, &error);
        if (!shard)
            return console_fail_with(error);
        g_ptr_array_add(shards, shard);
    }
    g_autoptr(Record) whole = record_merge(shards, options->operands, &error);
    g_autofree char *json = whole && options->record ? record_to_json(whole, NULL) : NULL;
    if (!whole || (json && !file_deliver(options->record, json, &error)))
        return console_fail_with(error);
    console_report(whole);
    console_publish(whole);
    return status_to_exit(whole->status);
}
