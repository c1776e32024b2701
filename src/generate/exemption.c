#include "generate/exemption.h"

#include "base/text.h"
#include "spec/anchor.h"
#include "spec/writer.h"

#define PLACEHOLDER "TODO: say why no test can kill it"

enum {
    /* How much of a line a drafted anchor takes in, on each side of the edit. */
    MARGIN = 100
};

const Field exemption_fields[] = {
    {"file", FIELD_PATH, offsetof(Exemption, file), "its path from the config's folder"},
    {"find", FIELD_CODE, offsetof(Exemption, find), "text that occurs once in the file"},
    {"replace", FIELD_CODE, offsetof(Exemption, replace), NULL},
    {"reason", FIELD_TEXT, offsetof(Exemption, reason), "why no test can kill these mutants"},
    {0},
};

static void locate(Exemption *exemption, const Source *source, const Node *map, Problems *problems)
{
    anchor_match_endings(source, &exemption->find);
    if (exemption->replace)
        anchor_match_endings(source, &exemption->replace);
    if (exemption->replace && g_bytes_equal(exemption->find, exemption->replace))
        problem(problems, node_place_of(map, "replace"),
                "this is the same as `find`; write the text as the mutant has it");
    if (!anchor_locate(source, exemption->find, &exemption->offset, node_place_of(map, "find"),
                       problems))
        return;
    exemption->source = source;
    exemption->first_line = source_line(source, exemption->offset);
    exemption->last_line =
        source_line(source, exemption->offset + g_bytes_get_size(exemption->find) - 1);
}

Exemption *exemption_read(const Node *map, const char *folder, Sources *sources, Problems *problems)
{
    Exemption *exemption = g_new0(Exemption, 1);
    exemption->place = map->place;
    fields_read(map, "an exemption", (FieldGroup[]){{exemption_fields, exemption}, {0}}, problems);
    g_autofree char *written = exemption->file;
    exemption->file = written ? path_join(folder, written) : NULL;
    if (g_strcmp0(exemption->reason, PLACEHOLDER) == 0)
        problem(problems, node_place_of(map, "reason"),
                "this is no reason yet; write why no test can kill these mutants");
    g_autoptr(GError) error = NULL;
    const Source *source = exemption->file ? sources_add(sources, exemption->file, &error) : NULL;
    if (error)
        problem_from(problems, node_place_of(map, "file"), &error);
    if (source && exemption->find)
        locate(exemption, source, map, problems);
    return exemption;
}

void exemption_free(Exemption *exemption)
{
    fields_clear(exemption_fields, exemption);
    g_free(exemption);
}

/* Whether both give the same file, spaces apart. */
static bool is_same_edit(const Mutant *one, const Mutant *other)
{
    size_t start = MIN(one->offset, other->offset);
    size_t end = MAX(mutant_end(one), mutant_end(other));
    if (MAX(one->offset, other->offset) > MIN(mutant_end(one), mutant_end(other)))
        return false;
    g_autoptr(GString) left = mutant_excerpt(one, start, end);
    g_autoptr(GString) right = mutant_excerpt(other, start, end);
    g_string_replace(left, " ", "", 0);
    g_string_replace(right, " ", "", 0);
    return g_string_equal(left, right);
}

bool exemption_covers(const Exemption *exemption, const Mutant *mutant)
{
    if (exemption->source != mutant->source)
        return false;
    Mutant edit = {.source = exemption->source,
                   .offset = exemption->offset,
                   .find = exemption->find,
                   .replace = exemption->replace};
    unsigned line = mutant_line(mutant);
    return edit.replace ? is_same_edit(&edit, mutant)
                        : exemption->first_line <= line && line <= exemption->last_line;
}

/* The mutant's lines without their indentation, or a little of them if they are long. */
static Span surroundings(const Mutant *mutant)
{
    const Source *source = mutant->source;
    size_t start = source_line_offset(source, mutant_line(mutant));
    size_t end = source_line_offset(source, mutant_last_line(mutant) + 1);
    start = MIN(start + strspn(source->text + start, " \t"), mutant->offset);
    while (end > mutant_end(mutant) && g_ascii_isspace(source->text[end - 1]))
        end--;
    bool is_long = mutant->offset - start > MARGIN || end - mutant_end(mutant) > MARGIN;
    return is_long ? (Span){mutant->offset, mutant_end(mutant)} : (Span){start, end};
}

char *exemption_draft(const char *folder, const Mutant *mutant)
{
    const Source *source = mutant->source;
    Span span = surroundings(mutant);
    if (!anchor_widen(source, &span)) {
        span = (Span){mutant->offset, mutant_end(mutant)};
        if (!anchor_widen(source, &span))
            return NULL;
    }
    g_autofree char *file = writer_scalar(path_below(folder, mutant->file));
    g_autoptr(GString) edited = mutant_excerpt(mutant, span.start, span.end);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "  - file: %s\n", file);
    writer_code(out, 4, "find", source, source->text + span.start, span.end - span.start);
    writer_code(out, 4, "replace", source, edited->str, edited->len);
    return g_string_free(g_string_append(out, "    reason: '" PLACEHOLDER "'\n"), FALSE);
}
