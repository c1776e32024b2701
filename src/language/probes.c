#include "language/probes.h"

#include "base/files.h"

struct Probes {
    GArray *list;
    /* Of Site, by Mutant. */
    GHashTable *sites;
    /* Of text, by Source. */
    GHashTable *problems;
};

/* A list of mutants for each file, in the order in which the files are first met. */
static GPtrArray *group_by_file(const GPtrArray *mutants)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_source = g_hash_table_new(NULL, NULL);
    FOR_EACH (Mutant, mutant, mutants) {
        GPtrArray *group = g_hash_table_lookup(by_source, mutant->source);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_source, (Source *)mutant->source, group);
        }
        g_ptr_array_add(group, mutant);
    }
    return groups;
}

char *probes_question(const GPtrArray *mutants, const char *top)
{
    g_autoptr(Json) files = json_add_array(NULL, NULL);
    g_autoptr(GPtrArray) groups = group_by_file(mutants);
    FOR_EACH (const GPtrArray, group, groups) {
        Json *file = json_add_object(files, NULL);
        g_autofree char *path = path_join(top, ((const Mutant *)group->pdata[0])->file);
        json_add_text(file, "path", path);
        Json *edits = json_add_array(file, "edits");
        FOR_EACH (const Mutant, mutant, group) {
            Edit edit = mutant_edit(mutant);
            g_autofree char *text = g_strndup(edit.text, edit.size);
            Json *written = json_add_object(edits, NULL);
            json_add_number(written, "start", (double)edit.span.start);
            json_add_number(written, "end", (double)edit.span.end);
            json_add_text(written, "text", text);
        }
    }
    return json_print_line(files);
}

static void probe_clear(void *data)
{
    g_free(((Probe *)data)->opening);
    g_free(((Probe *)data)->closing);
}

static void site_free(void *site)
{
    g_array_unref(((Site *)site)->counters);
    g_array_unref(((Site *)site)->writers);
    g_free(((Site *)site)->counted_text);
    g_free(site);
}

static unsigned read_number(const Json *value, const Site *site)
{
    return CLAMP(json_count(value, NULL), site->load, site->end - 1);
}

static GArray *read_numbers(const Json *list, const Site *site)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(unsigned));
    JSON_FOR_EACH (value, list)
        g_array_append_vals(numbers, &(unsigned){read_number(value, site)}, 1);
    return numbers;
}

static Site *read_site(const Json *json, unsigned load, unsigned end)
{
    Site site = {.load = load, .end = end, .may_loop = json_flag(json, "loops")};
    site.counted_text = g_strdup(json_text(json, "counted"));
    site.needs_room = json_flag(json, "needsRoom");
    site.parses = json_flag(json, "parses");
    site.probe = read_number(json_get(json, "site"), &site);
    site.function = read_number(json_get(json, "function"), &site);
    site.counters = read_numbers(json_get(json, "counters"), &site);
    site.writers = read_numbers(json_get(json, "writers"), &site);
    return g_memdup2(&site, sizeof site);
}

static bool read_file(Probes *probes, const GPtrArray *mutants, const Json *json)
{
    const Source *source = ((const Mutant *)mutants->pdata[0])->source;
    unsigned load = json_count(json, "load");
    unsigned end = json_count(json, "end");
    if (load >= end || end > probes->list->len)
        return false;
    for (unsigned number = load; number < end; number++) {
        Probe *probe = &g_array_index(probes->list, Probe, number);
        probe->source = source;
        probe->span.end = MIN(probe->span.end, source->size);
        probe->span.start = MIN(probe->span.start, probe->span.end);
    }
    const Json *site = json_first(json_get(json, "sites"));
    FOR_EACH (Mutant, mutant, mutants) {
        g_hash_table_insert(probes->sites, mutant, read_site(site, load, end));
        site = json_next(site);
    }
    return true;
}

Probes *probes_new(const GPtrArray *mutants, const Json *answer)
{
    Probes *probes = g_new(Probes, 1);
    probes->list = g_array_new(FALSE, FALSE, sizeof(Probe));
    g_array_set_clear_func(probes->list, probe_clear);
    probes->sites = g_hash_table_new_full(NULL, NULL, NULL, site_free);
    probes->problems = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    JSON_FOR_EACH (json, json_get(answer, "probes")) {
        Probe probe = {
            .span = {json_count(json, "at"), json_count(json, "end")},
            .opening = g_strdup(json_string(json, "open")),
            .closing = g_strdup(json_string(json, "close")),
            .traced = json_flag(json, "traced"),
            .optional = json_flag(json, "optional"),
        };
        g_array_append_val(probes->list, probe);
    }
    g_autoptr(GPtrArray) groups = group_by_file(mutants);
    const Json *file = json_first(json_get(answer, "files"));
    FOR_EACH (const GPtrArray, group, groups) {
        if (!read_file(probes, group, file))
            g_hash_table_insert(
                probes->problems, (Source *)((const Mutant *)group->pdata[0])->source,
                g_strconcat("it cannot be parsed: ", json_string(file, "problem"), NULL));
        file = json_next(file);
    }
    return probes;
}

void probes_free(Probes *probes)
{
    g_hash_table_unref(probes->problems);
    g_hash_table_unref(probes->sites);
    g_array_unref(probes->list);
    g_free(probes);
}

const Probe *probes_get(const Probes *probes, unsigned number)
{
    return number < probes->list->len ? &g_array_index(probes->list, Probe, number) : NULL;
}

const Site *probes_site(const Probes *probes, const Mutant *mutant)
{
    return g_hash_table_lookup(probes->sites, mutant);
}

const char *probes_problem(const Probes *probes, const Source *source)
{
    return g_hash_table_lookup(probes->problems, source);
}
