#include "round/trial.h"

#include "base/text.h"

enum {
    DIFF_CONTEXT = 2
};

/* The end of a file that ends in a newline is the start of one more line. */
static unsigned line_at(const Source *source, size_t offset)
{
    bool beyond = offset && offset == source->size && source->text[offset - 1] == '\n';
    return source_line(source, offset) + beyond;
}

static char *text_after(GBytes *code, size_t skipped)
{
    g_autoptr(GBytes) rest =
        g_bytes_new_from_bytes(code, skipped, g_bytes_get_size(code) - skipped);
    return text_from_bytes(rest);
}

Trial *trial_new(const Mutant *mutant, Record *record)
{
    const Source *source = mutant->source;
    size_t end = mutant_end(mutant);
    /* Leading lines that only make the anchor unique are no part of the edit. */
    size_t start = mutant->offset + text_line_start(source->text + mutant->offset,
                                                    mutant_first_change(mutant) - mutant->offset);
    Entry *entry = entry_new();
    entry->id = g_strdup(mutant->id);
    entry->file = g_strdup(path_below(record->gate ? record->gate->folder : "", mutant->file));
    entry->line = line_at(source, start);
    entry->column = source_column(source, start);
    entry->end_line = line_at(source, end);
    entry->end_column = source_column(source, end);
    entry->control = mutant->control;
    entry->why = g_strdup(mutant->why);
    entry->operator= g_strdup(mutant->operator);
    entry->killer = g_strdup(mutant->killer);
    entry->equivalent = g_strdup(mutant->equivalent);
    entry->find = text_after(mutant->find, start - mutant->offset);
    entry->replace = text_after(mutant->replace, start - mutant->offset);
    g_autoptr(GBytes) hunk = g_string_free_to_bytes(mutant_brief_hunk(mutant, DIFF_CONTEXT));
    entry->diff = text_from_bytes(hunk);
    g_ptr_array_add(record->mutants, entry);
    return g_memdup2(&(Trial){mutant, entry}, sizeof(Trial));
}

void plan_list_files(const Plan *plan, Record *record)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (FileRecord, file, record->files)
        g_hash_table_add(listed, file->path);
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, target, plan->suite->targets)
        g_hash_table_add(targets, target);
    FOR_EACH (const Source, source, plan->sources->list) {
        if (g_hash_table_contains(listed, source->path))
            continue;
        FileRecord *file = g_new0(FileRecord, 1);
        file->path = g_strdup(source->path);
        file->sha256 = g_strdup(source->digest.hex);
        if (g_hash_table_contains(targets, source->path))
            file->source = text_from_bytes(source->bytes);
        g_ptr_array_add(record->files, file);
    }
}

TestName *test_name_of(const Test *test)
{
    TestName *name = g_new0(TestName, 1);
    name->file = g_strdup(test->unit);
    name->project = *test->project ? g_strdup(test->project) : NULL;
    name->name = g_strdup(test->name);
    name->ordinal = test->ordinal;
    return name;
}
