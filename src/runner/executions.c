#include "runner/executions.h"

#include "language/probes.h"

#include <stdlib.h>

static size_t count_hits(const ExecutionReader *reader)
{
    return reader->hits ? g_bytes_get_size(reader->hits) / HIT_SIZE : 0;
}

static unsigned hit_at(const ExecutionReader *reader, size_t index)
{
    const char *hits = g_bytes_get_data(reader->hits, NULL);
    return (unsigned)strtoul(hits + index * HIT_SIZE, NULL, 10);
}

ExecutionReader executions_begin(Trace *trace, GBytes *hits)
{
    ExecutionReader reader = {trace, hits, NULL};
    reader.claimed = g_new0(bool, count_hits(&reader));
    return reader;
}

static int compare_numbers(const void *left, const void *right)
{
    unsigned a = *(const unsigned *)left;
    unsigned b = *(const unsigned *)right;
    return (a > b) - (a < b);
}

/* Takes over the execution, and borrows its probes, which may repeat in any order. */
static void add(Trace *trace, Execution execution, GArray *probes)
{
    g_array_sort(probes, compare_numbers);
    unsigned *numbers = (unsigned *)(void *)probes->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < probes->len; i++)
        if (!kept || numbers[kept - 1] != numbers[i])
            numbers[kept++] = numbers[i];
    execution.probes = g_array_sized_new(FALSE, FALSE, sizeof(unsigned), kept);
    g_array_append_vals(execution.probes, numbers, kept);
    g_array_append_val(trace->executions, execution);
}

void executions_take(ExecutionReader *reader, const char *unit, const Json *event)
{
    g_autoptr(GArray) probes = g_array_new(FALSE, FALSE, sizeof(unsigned));
    JSON_FOR_EACH (number, json_get(event, "probes"))
        g_array_append_vals(probes, &(unsigned){json_count(number, NULL)}, 1);
    size_t first = json_count(event, "from") / HIT_SIZE;
    size_t end = MIN(json_count(event, "to") / HIT_SIZE, count_hits(reader));
    for (size_t i = first; i < end; i++) {
        reader->claimed[i] = true;
        g_array_append_vals(probes, &(unsigned){hit_at(reader, i)}, 1);
    }
    /* A process in which probes fire runs the code. Start-up often asks git or the system. */
    bool started_other = json_flag(event, "spawned") && first >= end && json_text(event, "name");
    Execution execution = {unit, unit ? g_strdup(json_text(event, "name")) : NULL,
                           json_flag(event, "group"), json_flag(event, "read") || started_other,
                           NULL};
    add(reader->trace, execution, probes);
}

void executions_end(ExecutionReader *reader)
{
    g_autoptr(GArray) unclaimed = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (size_t i = 0; i < count_hits(reader); i++) {
        unsigned number = hit_at(reader, i);
        g_hash_table_add(reader->trace->foreign, GUINT_TO_POINTER(number));
        if (!reader->claimed[i] &&
            g_hash_table_add(reader->trace->outside, GUINT_TO_POINTER(number)))
            g_array_append_val(unclaimed, number);
    }
    if (unclaimed->len)
        add(reader->trace, (Execution){0}, unclaimed);
    g_clear_pointer(&reader->hits, g_bytes_unref);
    g_free(reader->claimed);
}
