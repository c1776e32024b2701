#include "record/scrub.h"

#include "base/files.h"
#include "base/text.h"
#include "language/paths.h"
#include "spec/source.h"

enum {
    /* Shorter values, such as "1" or "true", turn up in any text. */
    PIECE = sizeof(guint64),
    SHORTEST_PASSWORD = 4
};

#define SECRET_NAME \
    "(?i)KEY|TOKEN|SECRET|PASS|CREDENTIAL|PRIVATE|COOKIE|(^|_)(AUTH|DSN|SALT|PW|PAT)(_|$)"

typedef struct {
    /* As in "$NAME". */
    char *mask;
    char *value;
    bool is_path;
    /* Any piece of it is hidden, and not only a whole line or one that a runner cut short. */
    bool is_secret;
} Variable;

/* Where some PIECE bytes stand in a value. */
typedef struct {
    const Variable *variable;
    const char *at;
} Piece;

typedef struct {
    Span span;
    /* NULL for the folders of a path. */
    const Variable *variable;
} Find;

struct Scrubber {
    GPtrArray *variables;
    /* A GArray of Piece for each guint64. */
    GHashTable *pieces;
    GPtrArray *code;
    /* Whether the code holds each text that has been asked about. */
    GHashTable *in_code;
};

static void variable_free(void *data)
{
    g_free(((Variable *)data)->mask);
    g_free(((Variable *)data)->value);
    g_free(data);
}

Scrubber *scrubber_new(void)
{
    Scrubber *scrubber = g_new(Scrubber, 1);
    *scrubber = (Scrubber){
        g_ptr_array_new_with_free_func(variable_free),
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref),
        g_ptr_array_new(), table_new(NULL)};
    return scrubber;
}

void scrubber_free(Scrubber *scrubber)
{
    g_hash_table_unref(scrubber->in_code);
    g_ptr_array_unref(scrubber->code);
    g_hash_table_unref(scrubber->pieces);
    g_ptr_array_unref(scrubber->variables);
    g_free(scrubber);
}

static GArray *pieces_like(const Scrubber *scrubber, const char *at)
{
    guint64 key;
    memcpy(&key, at, PIECE);
    return g_hash_table_lookup(scrubber->pieces, &key);
}

static bool is_real_path(const char *text)
{
    g_autofree char *top = *text == '/' ? g_strndup(text, 1 + strcspn(text + 1, "/:")) : NULL;
    return top && top[1] && g_file_test(top, G_FILE_TEST_IS_DIR);
}

static void add_variable(Scrubber *scrubber, const char *name, const char *value, bool is_secret)
{
    Variable *variable = g_new(Variable, 1);
    bool is_path = is_real_path(value);
    *variable =
        (Variable){g_strconcat("$", name, NULL), g_strdup(value), is_path, is_secret && !is_path};
    g_ptr_array_add(scrubber->variables, variable);
    for (size_t at = 0, size = strlen(value); at + PIECE <= size; at++) {
        GArray *alike = pieces_like(scrubber, value + at);
        if (!alike)
            g_hash_table_insert(scrubber->pieces, g_memdup2(value + at, PIECE),
                                alike = g_array_new(FALSE, FALSE, sizeof(Piece)));
        g_array_append_vals(alike, &(Piece){variable, variable->value + at}, 1);
    }
}

void scrubber_add_variables(Scrubber *scrubber, char *const *settings)
{
    g_autoptr(GRegex) password = g_regex_new("://[^/@:]*:\\K[^/]+(?=@)", G_REGEX_RAW, 0, NULL);
    for (; *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        g_autoptr(GMatchInfo) match = NULL;
        if (!parts[0] || !parts[1])
            continue;
        add_variable(scrubber, parts[0], parts[1], text_matches(parts[0], SECRET_NAME));
        g_autofree char *in_url =
            g_regex_match(password, parts[1], 0, &match) ? g_match_info_fetch(match, 0) : NULL;
        if (in_url)
            add_variable(scrubber, parts[0], in_url, true);
    }
}

void scrubber_add_code(Scrubber *scrubber, const GPtrArray *sources)
{
    g_ptr_array_add(scrubber->code, (GPtrArray *)sources);
}

static bool is_in_code(const Scrubber *scrubber, const char *text, Span span)
{
    g_autofree char *part = g_strndup(text + span.start, span.end - span.start);
    void *known = NULL;
    if (g_hash_table_lookup_extended(scrubber->in_code, part, NULL, &known))
        return known != NULL;
    FOR_EACH (const GPtrArray, sources, scrubber->code)
        FOR_EACH (Source, source, sources)
            if (strstr(source->path, part) ||
                (path_is_code(source->path) && strstr(source->text, part)))
                known = source;
    g_hash_table_insert(scrubber->in_code, g_steal_pointer(&part), known);
    return known != NULL;
}

/* The match that starts with this piece, if it starts nowhere earlier and gives the value away. */
static void find_from(const char *text, size_t start, Piece piece, GArray *finds)
{
    bool at_head = piece.at == piece.variable->value;
    if (start && !at_head && text[start - 1] == piece.at[-1])
        return;
    size_t size = PIECE;
    while (piece.at[size] && piece.at[size] == text[start + size])
        size++;
    const char *after = text + start + size;
    bool begins =
        at_head || piece.at[-1] == '\n' || (start >= 3 && !strncmp(text + start - 3, "...", 3));
    bool ends = strchr("\r\n", piece.at[size]) || g_str_has_prefix(after, "...") ||
                g_str_has_prefix(after, "…");
    if (piece.variable->is_secret || (begins && ends))
        g_array_append_vals(finds, &(Find){{start, start + size}, piece.variable}, 1);
}

static void find_short_password(const char *text, const Variable *variable, GArray *finds)
{
    size_t size = strlen(variable->value);
    if (size >= PIECE || size < SHORTEST_PASSWORD ||
        text_matches(variable->value, "(?i)^(true|false|none|null)$"))
        return;
    for (const char *at = text; (at = strstr(at, variable->value)); at++)
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[size]))
            g_array_append_vals(finds, &(Find){{at - text, at - text + size}, variable}, 1);
}

static void find_values(const Scrubber *scrubber, const char *text, GArray *finds)
{
    for (size_t start = 0, size = strlen(text); start + PIECE <= size; start++) {
        const GArray *alike = pieces_like(scrubber, text + start);
        for (unsigned i = 0; alike && i < alike->len; i++)
            find_from(text, start, g_array_index(alike, Piece, i), finds);
    }
    FOR_EACH (const Variable, variable, scrubber->variables)
        if (variable->is_secret)
            find_short_password(text, variable, finds);
}

static void find_folders(const char *text, GArray *finds)
{
    static GRegex *folders;
    if (!folders)
        folders = g_regex_new("(?<![\\w.$])/[\\w.-]+(/[^\\s'\"():,]+)?(?=/[^\\s'\"():,])",
                              G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start;
    int end;
    for (g_regex_match(folders, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        if (g_match_info_fetch_pos(match, 0, &start, &end) && is_real_path(text + start))
            g_array_append_vals(finds, &(Find){{start, end}, NULL}, 1);
}

static int compare_finds(const void *left, const void *right)
{
    return span_compare(((const Find *)left)->span, ((const Find *)right)->span);
}

/* All are found in the text as it came, so that hiding one value cannot break up another. */
char *scrub_text(const Scrubber *scrubber, Scrubbing scrubbing, const char *text, bool is_name)
{
    g_autoptr(GArray) finds = g_array_new(FALSE, FALSE, sizeof(Find));
    find_values(scrubber, text, finds);
    if (strchr(text, '/'))
        find_folders(text, finds);
    g_array_sort(finds, compare_finds);
    GString *out = g_string_new(NULL);
    size_t done = 0;
    for (unsigned i = 0; i < finds->len; i++) {
        Find find = g_array_index(finds, Find, i);
        bool is_path = !find.variable || find.variable->is_path;
        if (find.span.end <= done || (is_path && scrubbing == SCRUB_SECRETS) ||
            (is_name && is_in_code(scrubber, text, find.span)))
            continue;
        g_string_append_len(out, text + done, (gssize)(MAX(find.span.start, done) - done));
        g_string_append(out, find.variable ? find.variable->mask : "...");
        done = find.span.end;
    }
    return g_string_free(g_string_append(out, text + done), FALSE);
}

typedef struct {
    const Scrubber *scrubber;
    Scrubbing scrubbing;
} Job;

static char *filter(const char *text, bool is_name, const void *data)
{
    const Job *job = data;
    return scrub_text(job->scrubber, job->scrubbing, text, is_name);
}

Record *scrub_record(const Scrubber *scrubber, Scrubbing scrubbing, const Record *record)
{
    return record_copy(record, &(TextFilter){filter, &(Job){scrubber, scrubbing}});
}

char *scrub_record_to_json(const Scrubber *scrubber, const Record *record)
{
    return record_to_json(record, &(TextFilter){filter, &(Job){scrubber, SCRUB_SECRETS_AND_PATHS}});
}
