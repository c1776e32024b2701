#include "spec/language.h"

#include "base/files.h"
#include "base/text.h"

#define REMARK "A comment that no test can see."

typedef struct {
    const char *const *suffixes;
    const char *comment;
    const char *poison;
    Mutant *(*canary)(const Mutant *mutant, const char *poison);
} Language;

static Mutant *poison_first_line(const Mutant *mutant, const char *poison)
{
    return mutant_new(mutant->source, 0, 0, poison);
}

static Mutant *poison_whole_file(const Mutant *mutant, const char *poison)
{
    return mutant_new(mutant->source, 0, mutant->source->size, poison);
}

static Mutant *poison_place(const Mutant *mutant, const char *poison)
{
    size_t place = mutant_first_change(mutant);
    return mutant_new(mutant->source, place, place, poison);
}

/* Rust parses what `cfg` leaves out, so a syntax error would be noticed there too. An unknown
 * name is not. This replaces the first name or literal from the place on, or else the last one
 * before it, that is used and not being declared. */
static Mutant *poison_name(const Mutant *mutant, const char *poison)
{
    static const char pattern[] =
        "(?://.*|'[a-z_]\\w*\\b(?!')|\\b(?:let(?: "
        "mut)?|fn|for|mod|struct|enum)\\s+\\w+|#!?\\[.*?\\]|"
        "\\b(?:as|async|await|break|const|continue|crate|dyn|else|if|impl|in|let|loop|match|move|"
        "mut|pub|ref|return|static|super|type|unsafe|use|where|while|_)\\b|\\w+\\s*:(?!:))(*SKIP)(*"
        "F)|"
        "b?\"(?:\\\\.|[^\"\\\\])*\"|b?'(?:\\\\.|[^'\\\\])'|\\w+";
    const Source *source = mutant->source;
    size_t place = mutant_first_change(mutant);
    size_t from = text_line_start(source->text, place);
    size_t to = text_line_end(source->text, source->size, MAX(mutant_end(mutant), place + 1) - 1);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    int end = 0;
    g_regex_match_full(regex, source->text + from, (gssize)(to - from), 0, 0, &match, NULL);
    for (; g_match_info_matches(match) && from + end <= place; g_match_info_next(match, NULL))
        g_match_info_fetch_pos(match, 0, &start, &end);
    return start < 0 ? poison_place(mutant, " compile_error!{\"mutate canary\"} ")
                     : mutant_new(source, from + start, from + end, poison);
}

static const Language languages[] = {
    {WORDS(".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"), "// " REMARK,
     "(() => { throw new Error('mutate canary'); })();\n", poison_first_line},
    {WORDS(".py"), "# " REMARK, "raise RuntimeError('mutate canary')\n", poison_first_line},
    {WORDS(".sh", ".bash"), "# " REMARK, "echo 'error: mutate canary' >&2; exit 97\n",
     poison_first_line},
    {WORDS(".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx"), "/* " REMARK " */",
     "\n#error mutate canary\n", poison_place},
    {WORDS(".go"), "// " REMARK, "\n#mutate canary\n", poison_place},
    {WORDS(".rs"), "// " REMARK, "mutate_canary", poison_name},
    {WORDS(""), "", "\x01 mutate canary ) ] } \"\n", poison_whole_file},
};

static const Language *language_of(const char *path)
{
    const Language *language = languages;
    while (!path_has_suffix(path, language->suffixes))
        language++;
    return language;
}

Mutant *language_control(const Source *source)
{
    const char *newline = source->crlf ? "\r\n" : "\n";
    bool ended = !source->size || source->text[source->size - 1] == '\n';
    g_autofree char *text =
        g_strconcat(ended ? "" : newline, language_of(source->path)->comment, newline, NULL);
    Mutant *control = mutant_new(source, source->size, source->size, text);
    control->control = true;
    control->id =
        g_strdup_printf("control-%.8s", digest_of(source->path, strlen(source->path)).hex);
    control->why = g_strdup("An added comment must survive.");
    return control;
}

Mutant *language_canary(const Mutant *mutant)
{
    const Language *language = language_of(mutant->file);
    Mutant *canary = language->canary(mutant, language->poison);
    canary->id = g_strconcat(mutant->id, "+canary", NULL);
    return canary;
}

bool language_is_compiled(const char *path)
{
    const Language *language = language_of(path);
    return language->canary == poison_place || language->canary == poison_name;
}
