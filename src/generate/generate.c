#include "generate/generate.h"

#include "base/text.h"
#include "generate/scan.h"
#include "generate/spans.h"
#include "generate/tokens.h"
#include "language/language.h"
#include "language/paths.h"

enum {
    /* So much of a mutant's line goes into its id. */
    NAMING_BYTES = 200
};

/* One file's matches, and what follows from them. */
typedef struct {
    const char *root;
    const ChangedFile *file;
    const Source *source;
    GPtrArray *matches;
    /* For each byte, whether it is a comment, or code that a rule drops. */
    bool *inert;
    const Spans *spans;
} Survey;

void generated_free(Generated *generated)
{
    g_ptr_array_unref(generated->mutants);
    g_hash_table_unref(generated->dropped);
    g_ptr_array_unref(generated->half_read);
    g_ptr_array_unref(generated->unread);
    g_free(generated);
}

static bool would_fuse(int left, int right)
{
    static const char operators[] = "+-*/&|<>=!";
    return (g_ascii_isalnum(left) && g_ascii_isalnum(right)) ||
           (left && right && strchr(operators, left) && strchr(operators, right));
}

/* NULL if nothing would change. */
static Mutant *make_mutant(const Source *source, const Match *match, const char *replacement)
{
    Span span = match->span;
    size_t size = strlen(replacement);
    if (size == span.end - span.start && memcmp(source->text + span.start, replacement, size) == 0)
        return NULL;
    int before = span.start ? (guchar)source->text[span.start - 1] : '\0';
    int after = (guchar)source->text[span.end];
    g_autofree char *spaced =
        g_strconcat(would_fuse(before, size ? *replacement : after) ? " " : "", replacement,
                    size && would_fuse(replacement[size - 1], after) ? " " : "", NULL);
    Mutant *mutant = mutant_new(source, span.start, span.end, spaced);
    anchor_match_endings(source, &mutant->replace);
    mutant->operator= g_strdup(match->label);
    mutant->why = g_strdup(*match->message ? match->message : match->label);
    return mutant;
}

/* Equal for two mutants that give the same file, white space apart. */
static char *edit_key(const Mutant *mutant)
{
    g_autofree char *find = text_from_bytes(mutant->find);
    g_autofree char *replace = text_from_bytes(mutant->replace);
    size_t head = mutant_first_change(mutant) - mutant->offset;
    size_t find_end = strlen(find);
    size_t end = strlen(replace);
    for (; find_end > head && end > head && find[find_end - 1] == replace[end - 1]; end--)
        find_end--;
    replace[end] = '\0';
    return g_strdup_printf("%zu %zu %s", mutant->offset + head, mutant->offset + find_end,
                           g_strstrip(replace + head));
}

static int compare_mutants(const void *left, const void *right)
{
    const Mutant *a = *(const Mutant *const *)left;
    const Mutant *b = *(const Mutant *const *)right;
    int order = span_compare(mutant_span(a), mutant_span(b));
    order = order ? order : g_bytes_compare(a->replace, b->replace);
    return order ? order : strcmp(a->operator, b->operator);
}

/* An id comes from the mutant's own line, so it stays the same when other lines move. */
static void name_mutant(Mutant *mutant, const char *path, GHashTable *taken)
{
    const char *text = mutant->source->text;
    const char *line = text + source_line_offset(mutant->source, mutant_line(mutant));
    line += MIN(strspn(line, " \t"), (size_t)(text + mutant->offset - line));
    g_autofree char *head = g_strndup(line, strnlen(line, NAMING_BYTES));
    g_autofree char *replace = text_from_bytes(mutant->replace);
    g_autofree char *facts =
        g_strdup_printf("%s\n%.*s\n%td\n%.*s", path, (int)strcspn(head, "\r\n"), head,
                        text + mutant->offset - line, (int)strcspn(replace, "\r\n"), replace);
    g_autofree char *operator= g_strcanon(g_strndup(mutant->operator, 60),
                                          G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '-');
    g_autofree char *id = g_strdup_printf("%s-%.6s", operator, digest_of(facts, strlen(facts)).hex);
    unsigned earlier = GPOINTER_TO_UINT(g_hash_table_lookup(taken, id));
    mutant->id = earlier ? g_strdup_printf("%s.%u", id, earlier + 1) : g_strdup(id);
    g_hash_table_insert(taken, g_steal_pointer(&id), GUINT_TO_POINTER(earlier + 1));
}

/* Every mutant of the file, once. */
static GPtrArray *list_mutants(const Survey *survey, GHashTable *ids)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH (const Match, match, survey->matches)
        FOR_EACH (char, replacement, match->replacements) {
            Mutant *mutant = make_mutant(survey->source, match, replacement);
            if (mutant)
                g_ptr_array_add(candidates, mutant);
        }
    g_ptr_array_sort(candidates, compare_mutants);
    g_autofree char *package = path_package(survey->root, survey->source->path);
    g_autoptr(GHashTable) edits = table_new(NULL);
    GPtrArray *mutants = g_ptr_array_new();
    FOR_EACH (Mutant, mutant, candidates) {
        if (!g_hash_table_add(edits, edit_key(mutant))) {
            mutant_free(mutant);
            continue;
        }
        name_mutant(mutant, path_below(package, survey->source->path), ids);
        g_ptr_array_add(mutants, mutant);
    }
    return mutants;
}

static const char *dropped_by(const Survey *survey, const Mutant *mutant)
{
    const Match *exact = spans_around(survey->spans, mutant_span(mutant), ROLE_DROP_EXACT);
    const Match *match =
        exact ? exact : spans_around(survey->spans, mutant_span(mutant), ROLE_DROP);
    return match ? match->label : NULL;
}

/* A mutant that spans lines is on a changed one only if it takes in code there. So a new comment,
 * annotation or signature does not put a whole body on trial. */
static bool is_on_changed_line(const Survey *survey, const Mutant *mutant)
{
    const Source *source = survey->source;
    unsigned first = mutant_line(mutant);
    unsigned last = mutant_last_line(mutant);
    if (first == last)
        return changed_file_has(survey->file, first);
    bool dropped = dropped_by(survey, mutant) != NULL;
    for (unsigned line = first; line <= last; line++) {
        size_t end = MIN(source_line_offset(source, line + 1), mutant_end(mutant));
        for (size_t at = MAX(source_line_offset(source, line), mutant->offset);
             changed_file_has(survey->file, line) && at < end; at++)
            if (!strchr(" \t\r\n{}", source->text[at]) && (dropped || !survey->inert[at]))
                return true;
    }
    return false;
}

/* Counts again, by another route, the mutants that lie wholly within one changed line. */
static unsigned count_due(const Survey *survey, const GPtrArray *mutants)
{
    unsigned count = 0;
    unsigned line = 1;
    size_t at = 0;
    FOR_EACH (const Mutant, mutant, mutants) {
        for (; at < mutant->offset; at++)
            line += survey->source->text[at] == '\n';
        count += changed_file_has(survey->file, line) &&
                 !memchr(survey->source->text + at, '\n', g_bytes_get_size(mutant->find));
    }
    return count;
}

static bool select_mutants(const Survey *survey, GHashTable *ids, Generated *generated,
                           unsigned *taken, GError **error)
{
    g_autoptr(GPtrArray) all = list_mutants(survey, ids);
    const Language *language = language_of(survey->source->path);
    g_autofree char *module_condition =
        language->file_condition ? language->file_condition(survey->root, survey->source->path)
                                 : NULL;
    unsigned due = count_due(survey, all);
    unsigned accounted = 0;
    FOR_EACH (Mutant, listed, all) {
        g_autoptr(Mutant) mutant = listed;
        if (!is_on_changed_line(survey, mutant))
            continue;
        accounted += mutant_line(mutant) == mutant_last_line(mutant);
        const char *rule = dropped_by(survey, mutant);
        if (rule) {
            unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(generated->dropped, rule));
            g_hash_table_insert(generated->dropped, (char *)rule, GUINT_TO_POINTER(count + 1));
            continue;
        }
        const Match *condition = spans_around(survey->spans, mutant_span(mutant), ROLE_CONDITION);
        mutant->condition = g_strdup(condition ? condition->name : module_condition);
        g_ptr_array_add(generated->mutants, g_steal_pointer(&mutant));
        ++*taken;
    }
    return accounted >= due || fail(error,
                                    "%s has %u mutants on its changed lines, and only %u were "
                                    "accounted for; this is a fault in mutate",
                                    survey->source->path, due, accounted);
}

static bool touches_change(const Survey *survey, Span span)
{
    for (unsigned line = source_line(survey->source, span.start);
         line <= source_line(survey->source, span.end); line++)
        if (changed_file_has(survey->file, line))
            return true;
    return false;
}

/* Notes the changed lines in the span that have an operator, and on which no rule found a mutant.
 */
static void note_unread_logic(const Survey *survey, Span span, bool *is_understood,
                              Generated *generated)
{
    g_autoptr(GPtrArray) tokens = tokens_match(survey->source, span);
    FOR_EACH (const Match, token, tokens) {
        unsigned line = source_line(survey->source, token->span.start);
        if (is_understood[line] || !changed_file_has(survey->file, line) ||
            survey->inert[token->span.start] || g_str_equal(token->label, "literal"))
            continue;
        is_understood[line] = true;
        strings_add_printf(generated->unread, "%s:%u", survey->source->path, line);
    }
}

/* Macros keep the parser from reading much that holds no logic, such as a declaration. */
static void check_parse_leniently(const Survey *survey, Generated *generated)
{
    const Source *source = survey->source;
    g_autofree bool *is_understood = g_new0(bool, source->lines->len + 2);
    FOR_EACH (const Match, match, survey->matches)
        if (match->role == ROLE_MUTANT)
            is_understood[source_line(source, match->span.start)] = true;
    bool half_read = false;
    FOR_EACH (const Match, match, survey->matches)
        if (match->role == ROLE_UNPARSED && touches_change(survey, match->span)) {
            half_read = true;
            note_unread_logic(survey, match->span, is_understood, generated);
        }
    if (half_read)
        g_ptr_array_add(generated->half_read, (Source *)source);
}

/* Code that was not understood must never pass for code that holds no mutant. */
static bool check_parse(const Survey *survey, bool has_mutants, Generated *generated,
                        GError **error)
{
    if (language_of(survey->source->path)->has_preprocessor)
        return check_parse_leniently(survey, generated), true;
    FOR_EACH (const Match, match, survey->matches)
        if (match->role == ROLE_UNPARSED && (!has_mutants || touches_change(survey, match->span)))
            return fail(
                error,
                "%s:%u: ast-grep cannot parse this; correct it, upgrade ast-grep, or list the "
                "file under `exclude`",
                survey->source->path, source_line(survey->source, match->span.start));
    return true;
}

static void add_further_matches(const Source *source, GPtrArray *matches)
{
    const Language *language = language_of(source->path);
    if (language->add_matches)
        language->add_matches(source, matches);
    for (unsigned i = 0, found = matches->len; i < found; i++) {
        const Match *match = matches->pdata[i];
        if (match->role == ROLE_TOKENS)
            g_ptr_array_extend_and_steal(matches, tokens_match(source, match->span));
    }
}

static bool generate_for(Survey survey, GHashTable *ids, Generated *generated, GError **error)
{
    add_further_matches(survey.source, survey.matches);
    g_autofree bool *inert = g_new0(bool, survey.source->size + 1);
    g_autoptr(Spans) spans = spans_new(survey.matches);
    FOR_EACH (Match, match, survey.matches)
        if (match->role == ROLE_COMMENT || match->role == ROLE_DROP)
            memset(inert + match->span.start, true, match->span.end - match->span.start);
    survey.inert = inert;
    survey.spans = spans;
    unsigned taken = 0;
    return select_mutants(&survey, ids, generated, &taken, error) &&
           check_parse(&survey, taken, generated, error);
}

static bool has_changes(const ChangedFile *file)
{
    return memchr(file->changed->data, true, file->changed->len);
}

Generated *generate(const char *root, const GPtrArray *files, const GPtrArray *rules,
                    GError **error)
{
    g_autoptr(Generated) generated = g_new(Generated, 1);
    *generated = (Generated){mutants_new(), g_hash_table_new(g_str_hash, g_str_equal),
                             g_ptr_array_new(), strings_new()};
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    FOR_EACH (const ChangedFile, file, files)
        if (has_changes(file))
            g_ptr_array_add(sources, (Source *)file->source);
    g_autoptr(GHashTable) matches =
        sources->len ? scan(root, sources, rules, error) : table_new(NULL);
    if (!matches)
        return NULL;
    g_autoptr(GHashTable) ids = table_new(NULL);
    FOR_EACH (const ChangedFile, file, files) {
        Survey survey = {.root = root, .file = file, .source = file->source};
        survey.matches = has_changes(file) ? g_hash_table_lookup(matches, file->path) : NULL;
        if (survey.matches && !generate_for(survey, ids, generated, error))
            return NULL;
    }
    return g_steal_pointer(&generated);
}
