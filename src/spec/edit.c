#include "spec/edit.h"

Edit mutant_edit(const Mutant *mutant)
{
    size_t start = mutant_first_change(mutant);
    Edit edit = {.source = mutant->source, .span = {start, mutant_end(mutant)}};
    edit.text = (const char *)g_bytes_get_data(mutant->replace, NULL) + (start - mutant->offset);
    edit.size = g_bytes_get_size(mutant->replace) - (start - mutant->offset);
    while (edit.size && edit.span.end > start &&
           edit.text[edit.size - 1] == mutant->source->text[edit.span.end - 1]) {
        edit.size--;
        edit.span.end--;
    }
    return edit;
}

bool edits_overlap(Edit left, Edit right)
{
    return left.source == right.source && left.span.start <= right.span.end &&
           right.span.start <= left.span.end;
}

GArray *edits_of(const GPtrArray *mutants)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    FOR_EACH (const Mutant, mutant, mutants) {
        Edit edit = mutant_edit(mutant);
        g_array_append_val(edits, edit);
    }
    return edits;
}

static int compare_edits(const void *left, const void *right)
{
    const Edit *a = left;
    const Edit *b = right;
    if (a->source != b->source)
        return strcmp(a->source->path, b->source->path);
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void plant_free(void *plant)
{
    g_bytes_unref(((Plant *)plant)->bytes);
    g_free(plant);
}

GPtrArray *plants_new(GArray *edits)
{
    g_array_sort(edits, compare_edits);
    GPtrArray *plants = g_ptr_array_new_with_free_func(plant_free);
    for (unsigned i = 0; i < edits->len;) {
        const Source *source = g_array_index(edits, Edit, i).source;
        GString *text = g_string_sized_new(source->size);
        size_t done = 0;
        for (; i < edits->len && g_array_index(edits, Edit, i).source == source; i++) {
            const Edit *edit = &g_array_index(edits, Edit, i);
            g_assert(done <= edit->span.start);
            g_string_append_len(text, source->text + done, (gssize)(edit->span.start - done));
            g_string_append_len(text, edit->text, (gssize)edit->size);
            done = edit->span.end;
        }
        g_string_append_len(text, source->text + done, (gssize)(source->size - done));
        Plant plant = {source, g_string_free_to_bytes(text)};
        g_ptr_array_add(plants, g_memdup2(&plant, sizeof plant));
    }
    return plants;
}

GBytes *plants_find(const GPtrArray *plants, const Source *source)
{
    FOR_EACH (const Plant, plant, plants)
        if (plant->source == source)
            return plant->bytes;
    return NULL;
}
