#include "generate/import.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "generate/patch.h"

#include "spec/anchor.h"

#define STALE "; make the list again from the files as they are now"

typedef struct {
    Imported *imported;
    const GPtrArray *folders;
    Sources *sources;
    GHashTable *ids;
    GError *error;
} Importer;

void imported_free(Imported *imported)
{
    g_ptr_array_unref(imported->mutants);
    g_ptr_array_unref(imported->tests);
    g_free(imported);
}

static char *locate(const Importer *importer, const char *written)
{
    const char *root = importer->sources->root;
    FOR_EACH (char, folder, importer->folders) {
        g_autofree char *start = path_join(root, folder);
        g_autofree char *absolute = g_canonicalize_filename(written, start);
        if (path_below(root, absolute) && g_file_test(absolute, G_FILE_TEST_IS_REGULAR))
            return g_strdup(path_below(root, absolute));
    }
    return NULL;
}

/* Like each function below, it does nothing once there is an error. */
static const Source *read_source(Importer *importer, const char *written)
{
    g_autofree char *path = importer->error ? NULL : locate(importer, written);
    if (!path && !importer->error)
        fail(&importer->error,
             "it names `%s`, which is not in the repository; run this where the other tool ran",
             written);
    return path ? sources_add(importer->sources, path, &importer->error) : NULL;
}

/* Lines and columns count from 1. A column is a character, or with `utf16` a unit of UTF-16. */
static bool find_offset(const Source *source, const Json *position, bool utf16, size_t *offset)
{
    unsigned line = json_count(position, "line");
    unsigned column = json_count(position, "column");
    size_t end = source_line_offset(source, line + 1);
    *offset = source_line_offset(source, line);
    unsigned at = 1;
    while (at < column && *offset < end) {
        at += utf16 && (guchar)source->text[*offset] >= 0xf0 ? 2 : 1;
        do
            ++*offset;
        while ((source->text[*offset] & 0xc0) == 0x80);
    }
    return line && line <= source->lines->len + 1 && at == column;
}

static void add(Importer *importer, Mutant *mutant, const char *id, const char *why)
{
    anchor_match_endings(mutant->source, &mutant->replace);
    if (g_bytes_equal(mutant->find, mutant->replace)) {
        mutant_free(mutant);
        return;
    }
    g_autofree char *base = g_strcanon(g_strndup(*id ? id : "mutant", 80),
                                       G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '-');
    mutant->id = g_strdup(base);
    for (unsigned twin = 2; !g_hash_table_add(importer->ids, g_strdup(mutant->id)); twin++) {
        g_free(mutant->id);
        mutant->id = g_strdup_printf("%s.%u", base, twin);
    }
    mutant->why = g_strdup_printf("%s's %s.", importer->imported->tool, *why ? why : "mutant");
    g_ptr_array_add(importer->imported->mutants, mutant);
}

static Mutant *at_span(Importer *importer, const Source *source, const Json *span, bool utf16,
                       const char *replacement)
{
    size_t start;
    size_t end;
    if (!replacement)
        fail(&importer->error, "a mutant in %s has no `replacement`, so it cannot be planted",
             source->path);
    else if (!find_offset(source, json_get(span, "start"), utf16, &start) ||
             !find_offset(source, json_get(span, "end"), utf16, &end) || end < start)
        fail(&importer->error, "a mutant lies outside the text of %s" STALE, source->path);
    else
        return mutant_new(source, start, end, replacement);
    return NULL;
}

static bool is_same_text(const Source *source, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(source->text, -1);
    g_autofree char *ours = text_replace(valid, "\r\n", "\n");
    g_autofree char *theirs = text_replace(text, "\r\n", "\n");
    return g_str_equal(ours, theirs);
}

static void import_elements_file(Importer *importer, const Json *file)
{
    const Source *source = read_source(importer, json_key(file));
    if (source && json_text(file, "source") && !is_same_text(source, json_text(file, "source")))
        fail(&importer->error, "%s has changed since the report was made" STALE, source->path);
    JSON_FOR_EACH (each, json_get(file, "mutants")) {
        if (importer->error || json_says(each, "status", "Ignored"))
            continue;
        /* Stryker swaps a node of the tree, and `||` binds more loosely than the `&&` that it
         * replaces. */
        const char *replacement = json_text(each, "replacement");
        bool loose = replacement && json_says(each, "mutatorName", "LogicalOperator");
        g_autofree char *text =
            loose ? g_strconcat("(", replacement, ")", NULL) : g_strdup(replacement);
        Mutant *mutant = at_span(importer, source, json_get(each, "location"), true, text);
        if (mutant)
            add(importer, mutant, json_string(each, "id"), json_string(each, "mutatorName"));
    }
}

static void import_elements(Importer *importer, const Json *report)
{
    importer->imported->tool = "Stryker";
    JSON_FOR_EACH (file, json_get(report, "files"))
        import_elements_file(importer, file);
    JSON_FOR_EACH (file, json_get(report, "testFiles")) {
        g_autofree char *path = locate(importer, json_key(file));
        strings_add(importer->imported->tests, json_first(json_get(file, "tests")) ? path : NULL,
                    NULL);
    }
}

static void import_cargo_mutants(Importer *importer, const Json *list)
{
    importer->imported->tool = "cargo-mutants";
    JSON_FOR_EACH (each, list) {
        const Source *source = read_source(importer, json_string(each, "file"));
        Mutant *mutant = source ? at_span(importer, source, json_get(each, "span"), false,
                                          json_text(each, "replacement"))
                                : NULL;
        g_autofree char *id =
            mutant ? g_strdup_printf("%s-%u", path_name(source->path), mutant_line(mutant)) : NULL;
        if (mutant)
            add(importer, mutant, id, json_string(each, "genre"));
    }
}

/* The edit that a diff of one file makes, from its first changed line to its last. */
static Mutant *from_patch(Importer *importer, const Source *source, const GArray *lines)
{
    g_autoptr(GString) replacement = g_string_new(NULL);
    unsigned first = 0;
    unsigned next = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        const PatchLine *line = &g_array_index(lines, PatchLine, i);
        if (line->mark == ' ')
            continue;
        if (line->old_line < next ||
            (line->mark == '-' && !source_line_reads(source, line->old_line, line->text)))
            return fail(&importer->error, "line %u of %s is not as the dump has it" STALE,
                        line->old_line, source->path),
                   NULL;
        size_t kept = source_line_offset(source, first ? next : line->old_line);
        g_string_append_len(replacement, source->text + kept,
                            (gssize)(source_line_offset(source, line->old_line) - kept));
        if (line->mark == '+')
            g_string_append_printf(replacement, "%s\n", line->text);
        first = first ? first : line->old_line;
        next = line->old_line + (line->mark == '-');
    }
    if (!first)
        return NULL;
    size_t start = source_line_offset(source, first);
    size_t end = source_line_offset(source, next);
    /* What both sides start and end with is no part of the edit. */
    bool ended = end > start && source->text[end - 1] == '\n';
    if (end > start && replacement->len) {
        end -= ended ? 1 + source->crlf : 0;
        g_string_truncate(replacement, replacement->len - 1);
    }
    size_t head = 0;
    while (start + head < end && head < replacement->len &&
           source->text[start + head] == replacement->str[head])
        head++;
    while (start + head < end && head < replacement->len &&
           source->text[end - 1] == replacement->str[replacement->len - 1]) {
        end--;
        g_string_truncate(replacement, replacement->len - 1);
    }
    return mutant_new(source, start + head, end, replacement->str + head);
}

static void import_cosmic_ray_line(const Json *line, void *data)
{
    Importer *importer = data;
    const Json *item = json_first(line);
    const Json *result = json_next(item);
    const Json *mutation =
        json_get(item, "mutations") ? json_first(json_get(item, "mutations")) : item;
    const Source *source = read_source(importer, json_string(mutation, "module_path"));
    if (source && !json_is_object(result))
        fail(&importer->error,
             "cosmic-ray writes a mutant's edit only once it has run it; run `cosmic-ray "
             "exec` first, for which `test-command = \"true\"` is enough");
    const char *text = json_string(result, "diff");
    g_autoptr(GBytes) diff = g_bytes_new_static(text, strlen(text));
    g_autoptr(GPtrArray) patches = !source || importer->error || !strstr(text, "@@")
                                       ? NULL
                                       : patch_parse(diff, &importer->error);
    Mutant *mutant = patches && patches->len
                         ? from_patch(importer, source, ((FilePatch *)patches->pdata[0])->lines)
                         : NULL;
    const char *operator= path_name(json_string(mutation, "operator_name"));
    g_autofree char *id = mutant ? g_strdup_printf("%s-%u", operator, mutant_line(mutant)) : NULL;
    if (mutant)
        add(importer, mutant, id, operator);
}

static bool is_cosmic_ray(const GString *text)
{
    g_autoptr(Json) line = json_parse(text->str, strcspn(text->str, "\n"), NULL);
    return json_is_array(line) && json_get(json_first(line), "job_id");
}

Imported *import_mutants(GBytes *list, const GPtrArray *folders, Sources *sources, GError **error)
{
    g_autoptr(Imported) imported = g_new(Imported, 1);
    *imported = (Imported){"cosmic-ray", mutants_new(), strings_new()};
    g_autoptr(GHashTable) ids = table_new(NULL);
    Importer importer = {imported, folders, sources, ids, NULL};
    g_autoptr(GString) text = g_string_append_c(text_decode(list), '\n');
    g_autoptr(GBytes) lines = g_bytes_new_static(text->str, text->len);
    g_autoptr(GError) malformed = NULL;
    bool is_dump = is_cosmic_ray(text);
    g_autoptr(Json) json = is_dump ? NULL : json_parse(text->str, text->len, &malformed);
    if (is_dump)
        json_parse_lines(lines, import_cosmic_ray_line, &importer, &malformed);
    else if (json_is_object(json_get(json, "files")))
        import_elements(&importer, json);
    else if (json_is_array(json) && json_get(json_first(json), "span"))
        import_cargo_mutants(&importer, json);
    if (importer.error)
        return g_propagate_error(error, importer.error), NULL;
    if (malformed || !imported->mutants->len)
        return fail(error,
                    "%s; give a mutation-testing-elements report, or the output of `cargo mutants "
                    "--list --json` or `cosmic-ray dump`",
                    malformed ? malformed->message : "it lists no mutants"),
               NULL;
    return g_steal_pointer(&imported);
}
