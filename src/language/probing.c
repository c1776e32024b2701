#include "language/probing.h"

#include "base/text.h"

Probing probing_new(const Probes *probes, const char *hits_path, const GPtrArray *mutants)
{
    return (Probing){probes, hits_path, edits_of(mutants), mutants, g_hash_table_new(NULL, NULL)};
}

void probing_clear(Probing *probing)
{
    g_hash_table_unref(probing->added);
    g_array_unref(probing->edits);
}

static void insert(const Probing *probing, const Source *source, size_t at, const char *text,
                   gint64 rank)
{
    if (strstr(text, "@HITS@")) {
        g_autofree char *path = json_quote(probing->hits_path);
        g_autofree char *filled = text_replace(text, "@HITS@", path);
        text = intern(filled);
    }
    if (*text)
        g_array_append_vals(probing->edits, &(Edit){source, {at, at}, text, strlen(text), rank}, 1);
}

/* At one offset, inner probes close first and outer ones open first. A mutant goes inside them. */
static void add(const Probing *probing, unsigned number)
{
    const Probe *probe = probes_get(probing->probes, number);
    if (!g_hash_table_add(probing->added, GUINT_TO_POINTER(number)))
        return;
    Span span = probe->span;
    gint64 opening = (gint64)(probe->source->size - span.end) + 1;
    insert(probing, probe->source, span.start, probe->opening, opening);
    insert(probing, probe->source, span.end, probe->closing,
           span.start == span.end ? opening : -(gint64)span.start - 1);
    for (unsigned i = 0; i < probing->mutants->len; i++) {
        Edit *edit = &g_array_index(probing->edits, Edit, i);
        if (edit->source != probe->source)
            continue;
        if (edit->span.start == span.start || edit->span.start < edit->span.end)
            edit->rank = G_MAXINT64;
        else if (edit->span.start == span.end && !edit->rank)
            edit->rank = G_MININT64;
    }
}

void probing_add_traced(Probing *probing)
{
    const Probe *probe;
    for (unsigned number = 0; (probe = probes_get(probing->probes, number)); number++)
        if (probe->traced && probe->source)
            add(probing, number);
}

static bool is_in_way(const Edit *edit, const Site *site, size_t offset)
{
    return site->needs_room ? edit->span.start <= offset && offset <= edit->span.end
                            : edit->span.start < offset && offset < edit->span.end;
}

static bool fits(const Probing *probing, unsigned number)
{
    const Probe *probe = probes_get(probing->probes, number);
    for (unsigned i = 0; i < probing->mutants->len; i++) {
        const Edit *edit = &g_array_index(probing->edits, Edit, i);
        const Site *site = probes_site(probing->probes, probing->mutants->pdata[i]);
        if (edit->source == probe->source &&
            (is_in_way(edit, site, probe->span.start) ||
             (*probe->closing && is_in_way(edit, site, probe->span.end))))
            return false;
    }
    return true;
}

bool probing_add(Probing *probing, const Site *site, unsigned number, bool in_process)
{
    bool needs_load = !in_process || !probes_get(probing->probes, site->load)->optional;
    if (!fits(probing, number) || (needs_load && !fits(probing, site->load)))
        return false;
    if (needs_load)
        add(probing, site->load);
    if (number != site->load)
        add(probing, number);
    return true;
}

void probing_add_counters(Probing *probing, const Site *site, bool in_process)
{
    for (unsigned i = 0; i < site->counters->len; i++)
        probing_add(probing, site, g_array_index(site->counters, unsigned, i), in_process);
    if (site->counted_text && probing->mutants->len &&
        probing_add(probing, site, site->load, in_process)) {
        g_array_index(probing->edits, Edit, 0).text = site->counted_text;
        g_array_index(probing->edits, Edit, 0).size = strlen(site->counted_text);
    }
}
