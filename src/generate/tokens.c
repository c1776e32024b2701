#include "generate/tokens.h"

#include "base/text.h"

#define PASSED_OVER                                                                      \
    "//.*|/\\*(?s:.*?)\\*/"                                                              \
    "|\\br(#*)\"(?s:.*?)\"\\1|\"(?:\\\\(?s:.)|[^\"\\\\])*+\"|'(?:\\\\.[^']*|[^'\\\\])'|" \
    "#!?\\[.*?\\]"
#define TOKEN "[-+*/%&|^<>=!]+|\\d\\w*(\\.\\d\\w*)?|\\.*[\\w$]+"

typedef struct {
    const char *token;
    const char *replacement;
    const char *operator;
    /* It has other meanings, as in `Vec<u8>` and `*pointer`. */
    bool is_ambiguous;
} Swap;

static const Swap swaps[] = {
    {"<", "<=", "boundary", true},     {"<=", "<", "boundary", false},
    {">", ">=", "boundary", true},     {">=", ">", "boundary", false},
    {"==", "!=", "equality", false},   {"!=", "==", "equality", false},
    {"&&", "||", "logic", false},      {"||", "&&", "logic", false},
    {"+", "-", "arithmetic", false},   {"-", "+", "arithmetic", false},
    {"*", "/", "arithmetic", true},    {"/", "*", "arithmetic", false},
    {"%", "/", "arithmetic", false},   {"&", "|", "arithmetic", true},
    {"^", "|", "arithmetic", false},   {"<<", ">>", "arithmetic", true},
    {"+=", "-=", "assignment", false}, {"-=", "+=", "assignment", false},
    {"*=", "/=", "assignment", false}, {"|=", "&=", "assignment", false},
};

char *token_next_number(const char *number)
{
    if (!text_matches(number, "^(0|[1-9]\\d{0,8})(\\.\\d*)?(_?[uif]\\d+|_?[ui]size|[uUlLfFn]*)$"))
        return NULL;
    char *rest;
    guint64 value = g_ascii_strtoull(number, &rest, 10);
    return g_strdup_printf("%" G_GUINT64_FORMAT "%s", value + 1, rest);
}

static bool follows_operand(const char *text, Span token)
{
    size_t at = token.start;
    while (at && (g_ascii_isspace(text[at - 1]) || text[at - 1] == '\\'))
        at--;
    return at && (g_ascii_isalnum(text[at - 1]) || strchr("_)]?\"'", text[at - 1]));
}

static bool is_between_operands(const char *text, Span token, bool is_ambiguous)
{
    const char *next = text + token.end + strspn(text + token.end, " \t\r\n\\");
    if (!follows_operand(text, token) || strchr(")]};,", *next))
        return false;
    bool spaced = g_ascii_isspace(text[token.start - 1]) && g_ascii_isspace(text[token.end]);
    return !is_ambiguous || spaced || g_ascii_isdigit(text[token.end]) ||
           (text[token.start - 1] == ')' && text[token.end] == '(');
}

static void add_match(GPtrArray *matches, Span span, const char *operator, const char * replacement)
{
    Match *match = match_new(ROLE_MUTANT, span, operator);
    match->message = "The macro's logic is wrong.";
    strings_add(match->replacements, replacement, NULL);
    g_ptr_array_add(matches, match);
}

static void match_token(const char *text, Span span, GPtrArray *matches)
{
    g_autofree char *token = g_strndup(text + span.start, span.end - span.start);
    g_autofree char *number = g_ascii_isdigit(*token) ? token_next_number(token) : NULL;
    if (number)
        add_match(matches, span, "literal", number);
    if (g_strv_contains(WORDS("true", "false"), token))
        add_match(matches, span, "literal", *token == 't' ? "false" : "true");
    if (g_str_equal(token, "!") && span.start && strchr(" \t(", text[span.start - 1]))
        add_match(matches, span, "negation", "");
    for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++)
        if (g_str_equal(token, swaps[i].token) &&
            is_between_operands(text, span, swaps[i].is_ambiguous))
            add_match(matches, span, swaps[i].operator, swaps[i].replacement);
}

GPtrArray *tokens_match(const Source *source, Span span)
{
    static GRegex *regex;
    if (!regex)
        regex = g_regex_new("(?:" PASSED_OVER ")(*SKIP)(*F)|" TOKEN, G_REGEX_RAW, 0, NULL);
    GPtrArray *matches = g_ptr_array_new_with_free_func((GDestroyNotify)match_free);
    g_autoptr(GMatchInfo) found = NULL;
    int start;
    int end;
    g_regex_match_full(regex, source->text, (gssize)span.end, (int)span.start, 0, &found, NULL);
    for (; g_match_info_matches(found); g_match_info_next(found, NULL))
        if (g_match_info_fetch_pos(found, 0, &start, &end))
            match_token(source->text, (Span){start, end}, matches);
    return matches;
}
