#include "generate/scan.h"

#include "base/assets.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "generate/legible.h"
#include "generate/tokens.h"
#include "language/language.h"
#include "process/tool.h"
#include "workspace/scratch.h"

/* ast-grep prints some thirty times as much as it reads. */
static const size_t BATCH_SIZE = MEGABYTES(1);
/* This keeps a batch of small files within the limit on a command line. */
static const size_t ARGUMENT_COST = 512;

static const char *const role_names[] = {
    [ROLE_FILE] = "file",           [ROLE_UNPARSED] = "unparsed", [ROLE_COMMENT] = "comment",
    [ROLE_CONDITION] = "condition", [ROLE_FUNCTION] = "function", [ROLE_BRANCH] = "branch",
    [ROLE_COMMAND] = "command",     [ROLE_CALL] = "call",         [ROLE_TOKENS] = "tokens",
};

typedef struct {
    /* A Legible, and a list of Match, for each path. */
    GHashTable *files;
    GHashTable *matches;
} Reader;

static Span read_span(const Legible *file, const Json *offsets)
{
    size_t end = legible_source_offset(file, json_count(offsets, "end"));
    return (Span){MIN(legible_source_offset(file, json_count(offsets, "start")), end), end};
}

static Span span_of(const Legible *file, const Json *node)
{
    return read_span(file, json_get(json_get(node, "range"), "byteOffset"));
}

static char *text_of(const Legible *file, Span span)
{
    return g_strndup(file->source->text + span.start, span.end - span.start);
}

static char *value_of(const Legible *file, const Json *captures, Span span, const char *name)
{
    g_autofree char *own = text_of(file, span);
    if (g_str_equal(name, "NEXT"))
        return token_next_number(own);
    if (g_str_equal(name, "INSIDE"))
        return strlen(own) >= 2 ? g_strndup(own + 1, strlen(own) - 2) : NULL;
    const Json *capture = json_get(captures, name);
    return capture                   ? text_of(file, span_of(file, capture))
           : g_str_equal(name, "AT") ? g_strdup(own)
                                     : NULL;
}

/* Fills a template from the file's own bytes. NULL if one of its names has no value. */
static char *fill(const Legible *file, const Json *captures, Span span, const char *template)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = template; *at;) {
        size_t size = *at == '$' ? strspn(at + 1, G_CSET_A_2_Z "_") : 0;
        if (!size) {
            g_string_append_c(out, *at++);
            continue;
        }
        g_autofree char *name = g_strndup(at + 1, size);
        g_autofree char *value = value_of(file, captures, span, name);
        if (!value)
            return NULL;
        g_string_append(out, value);
        at += size + 1;
    }
    return g_strdup(out->str);
}

static void read_replacements(const Legible *file, const Json *line, Match *match)
{
    const Json *metadata = json_get(line, "metadata");
    const Json *captures = json_get(json_get(line, "metaVariables"), "single");
    if (json_text(line, "replacement")) {
        match->span = read_span(file, json_get(line, "replacementOffsets"));
        strings_add(match->replacements, json_text(line, "replacement"), NULL);
        return;
    }
    g_autofree char *own = json_get(metadata, "swap") ? text_of(file, match->span) : NULL;
    if (own)
        strings_add(match->replacements, json_text(json_get(metadata, "swap"), own), NULL);
    JSON_FOR_EACH (template, json_get(metadata, "with")) {
        g_autofree char *text = fill(file, captures, match->span, json_string(template, NULL));
        strings_add(match->replacements, text, NULL);
    }
}

static void take_match(const Json *line, void *data)
{
    const Reader *reader = data;
    g_autofree char *path = path_normal(json_string(line, "file"));
    const Legible *file = path ? g_hash_table_lookup(reader->files, path) : NULL;
    if (!file)
        return;
    const Json *metadata = json_get(line, "metadata");
    const Json *captures = json_get(json_get(line, "metaVariables"), "single");
    const char *id = json_string(line, "ruleId");
    /* A built-in rule's id is "Language:operator.variant". */
    const char *own = strchr(id, ':');
    g_autofree char *operator= own ? g_strndup(own + 1, strcspn(own + 1, ".")) : g_strdup(id);
    Role role = json_text(metadata, "drop") ? ROLE_DROP : ROLE_MUTANT;
    for (Role each = ROLE_FILE; each < G_N_ELEMENTS(role_names); each++)
        role = json_says(metadata, "role", role_names[each]) ? each : role;
    Span span = span_of(file, json_get(captures, "AT") ? json_get(captures, "AT") : line);
    Match *match =
        match_new(role, span, role == ROLE_DROP ? json_text(metadata, "drop") : operator);
    match->message = intern(json_string(line, "message"));
    match->name = json_get(captures, "NAME")
                      ? text_of(file, span_of(file, json_get(captures, "NAME")))
                      : NULL;
    if (match->role == ROLE_MUTANT)
        read_replacements(file, line, match);
    g_ptr_array_add(g_hash_table_lookup(reader->matches, path), match);
}

static void add_built_in_rules(GString *out, const Grammar *grammar)
{
    g_autofree char *header =
        g_strdup_printf("\nlanguage: %s\nid: %s:", grammar->name, grammar->name);
    for (const char *const *folder = grammar->rule_folders; *folder; folder++) {
        g_autofree char *prefix = path_join("language", *folder);
        for (const Asset *asset = assets; asset->path; asset++) {
            g_autofree char *file =
                path_below(prefix, asset->path) ? g_strconcat("\n---\n", asset->text, NULL) : NULL;
            g_autofree char *rules = file ? text_replace(file, "\nid: ", header) : NULL;
            g_string_append(out, rules ? rules : "");
        }
    }
}

static bool write_rules(const char *path, const GPtrArray *sources, const GPtrArray *rules,
                        GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Source, source, sources)
        if (g_hash_table_add(added, (void *)grammar_of(source->path)))
            add_built_in_rules(text, grammar_of(source->path));
    FOR_EACH (const Source, rule, rules) {
        g_autoptr(GString) own = text_decode(rule->bytes);
        g_string_append_printf(text, "%s%s", g_str_has_prefix(own->str, "---") ? "\n" : "\n---\n",
                               own->str);
    }
    return g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool write_copy(const char *folder, const Legible *file, GError **error)
{
    g_autofree char *path = path_join(folder, file->source->path);
    g_autofree char *parent = path_folder(path);
    return folder_make(parent, error) &&
           g_file_set_contents_full(path, file->text->str, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                    error);
}

static char *find_ast_grep(const char *root, GError **error)
{
    char *program = g_find_program_in_path("ast-grep");
    if (!program && file_exists(root, "node_modules/.bin/ast-grep"))
        program = path_join(root, "node_modules/.bin/ast-grep");
    if (!program)
        fail(error,
             "generating mutants needs ast-grep, which is not on PATH; get it with `npm install "
             "--global @ast-grep/cli`, or from conda-forge");
    return program;
}

static bool was_read(const GPtrArray *matches)
{
    FOR_EACH (const Match, match, matches)
        if (match->role == ROLE_FILE || match->role == ROLE_UNPARSED)
            return true;
    return false;
}

GHashTable *scan(const char *root, const GPtrArray *sources, const GPtrArray *rules, GError **error)
{
    g_autofree char *program = find_ast_grep(root, error);
    g_autoptr(Scratch) scratch = program ? scratch_new(root, error) : NULL;
    g_autofree char *rule_path = scratch ? path_join(scratch->path, "rules.yml") : NULL;
    g_autofree char *folder = scratch ? path_join(scratch->path, "files") : NULL;
    if (!scratch || !write_rules(rule_path, sources, rules, error))
        return NULL;
    g_autoptr(GHashTable) by_path =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)legible_free);
    g_autoptr(GHashTable) matches = table_new((GDestroyNotify)g_ptr_array_unref);
    for (unsigned next = 0; next < sources->len;) {
        g_autoptr(GPtrArray) argv = strings_new();
        strings_add(argv, program, "scan", "--rule", rule_path, "--json=stream",
                    "--include-metadata", "--hint", "--", NULL);
        for (size_t size = 0; next < sources->len && size < BATCH_SIZE; next++) {
            Source *source = sources->pdata[next];
            Legible *file = legible_new(source);
            g_hash_table_insert(by_path, source->path, file);
            if (!write_copy(folder, file, error))
                return NULL;
            size += source->size + strlen(source->path) + ARGUMENT_COST;
            strings_add(argv, source->path, NULL);
            g_hash_table_insert(matches, g_strdup(source->path),
                                g_ptr_array_new_with_free_func((GDestroyNotify)match_free));
        }
        g_autoptr(GBytes) lines = tool_run(folder, strings_vector(argv), NULL, error);
        if (!lines || !json_parse_lines(lines, take_match, &(Reader){by_path, matches}, error))
            return g_prefix_error(error, rules->len ? "check the config's `rules`: "
                                                    : "no mutants could be generated: "),
                   NULL;
    }
    FOR_EACH (const Source, source, sources)
        if (source->text[strspn(source->text, " \t\r\n")] &&
            !was_read(g_hash_table_lookup(matches, source->path)))
            return fail(error, "ast-grep did not read %s; it must be version 0.42 or later",
                        source->path),
                   NULL;
    return g_steal_pointer(&matches);
}
