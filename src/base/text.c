#include "base/text.h"

#include <math.h>

enum {
    LINE_LIMIT = 300,
    NAMES_LISTED = 12,
    COUNT_LIMIT = 1000000
};

static bool steers_terminal(gunichar c)
{
    bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return g_unichar_iscntrl(c) || reorders || c == 0xfffe || c == 0xffff;
}

bool text_is_plain(gunichar c)
{
    return c == ' ' || (g_unichar_isgraph(c) && !steers_terminal(c));
}

static char *spell_out(const char *bytes, size_t length, const char *kept)
{
    GString *out = g_string_sized_new(length);
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        gunichar c = g_utf8_get_char_validated(at, end - at);
        if (c >= (gunichar)-2) {
            g_string_append_printf(out, "\\x%02x", (guchar)*at++);
            continue;
        }
        if (!steers_terminal(c) || (c < 0x80 && strchr(kept, (int)c)))
            g_string_append_unichar(out, c);
        else if (c == '\n')
            g_string_append(out, "\\n");
        else
            g_string_append_printf(out, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
        at = g_utf8_next_char(at);
    }
    return g_string_free(out, FALSE);
}

char *text_printable(const char *bytes, gssize length)
{
    return spell_out(bytes, length < 0 ? strlen(bytes) : (size_t)length, "\t\n");
}

char *text_one_line(const char *bytes)
{
    return spell_out(bytes, strlen(bytes), "");
}

char *text_without_colour(const char *bytes)
{
    GString *out = g_string_new(NULL);
    for (const char *at = bytes; *at; at++) {
        size_t digits = at[0] == '\033' && at[1] == '[' ? strspn(at + 2, "0123456789;") : 0;
        if (digits && at[2 + digits] == 'm')
            at += 2 + digits;
        else
            g_string_append_c(out, *at);
    }
    return g_string_free(out, FALSE);
}

char *text_first_line(const char *bytes)
{
    bytes += strspn(bytes, " \t\r\n");
    g_autofree char *head_bytes = g_strndup(bytes, strnlen(bytes, (size_t)LINE_LIMIT * 8));
    g_autofree char *plain = text_without_colour(head_bytes);
    const char *start = plain + strspn(plain, " \t\r\n");
    g_autofree char *line = text_printable(start, (gssize)strcspn(start, "\r\n"));
    if (g_utf8_strlen(g_strchomp(line), -1) <= LINE_LIMIT)
        return g_steal_pointer(&line);
    g_autofree char *head = g_utf8_substring(line, 0, LINE_LIMIT);
    return g_strconcat(head, "...", NULL);
}

char *text_error_line(const char *output)
{
    static const char *const patterns[] = {
        "^.*(\\berror(\\[\\w+\\])?:|undefined reference|\\bERROR:).*$",
        "^(?!\\s*(throw|raise|at) ).*\\w*(Error|Exception|panic)( ?\\[.*?\\])?:.*$",
        "^\\S+:\\d+:\\d+: .*$",
        "^.*\\S.*(?=\\s*\\z)",
    };
    g_autofree char *valid = g_utf8_make_valid(output, -1);
    g_autofree char *plain = text_without_colour(valid);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) regex = g_regex_new(patterns[i], G_REGEX_MULTILINE, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, plain, 0, &match)) {
            g_autofree char *line = g_match_info_fetch(match, 0);
            return text_first_line(line);
        }
    }
    return NULL;
}

bool text_matches(const char *text, const char *pattern)
{
    static GHashTable *compiled;
    if (!pattern)
        return false;
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (char *)pattern, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    return g_regex_match(g_hash_table_lookup(compiled, pattern), text, 0, NULL);
}

char *text_replace(const char *text, const char *find, const char *replace)
{
    /* g_string_replace moves the whole tail at each match, which is slow on a large text. */
    GString *out = g_string_new(NULL);
    for (const char *at; *find && (at = strstr(text, find)); text = at + strlen(find))
        g_string_append(g_string_append_len(out, text, at - text), replace);
    return g_string_free(g_string_append(out, text), FALSE);
}

GString *text_decode(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *converted = NULL;
    size_t converted_size;
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0))
        converted = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &converted_size, NULL);
    GString *text = converted ? g_string_new_len(converted, (gssize)converted_size)
                              : g_string_new_len(data, (gssize)size);
    return g_str_has_prefix(text->str, "\xef\xbb\xbf") ? g_string_erase(text, 0, 3) : text;
}

char *text_chop_returns(char *line)
{
    for (size_t size = strlen(line); size && line[size - 1] == '\r'; size--)
        line[size - 1] = '\0';
    return line;
}

char *text_from_bytes(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    GString *out = g_string_sized_new(size);
    for (size_t i = 0; i < size; i++)
        data[i] ? g_string_append_c(out, data[i]) : g_string_append(out, "␀");
    return g_string_free(out, FALSE);
}

unsigned text_line_at(const char *bytes, size_t offset)
{
    unsigned line = 1;
    for (const char *at = bytes; offset && (at = memchr(at, '\n', bytes + offset - at)); at++)
        line++;
    return line;
}

size_t text_line_start(const char *bytes, size_t offset)
{
    while (offset && bytes[offset - 1] != '\n')
        offset--;
    return offset;
}

size_t text_line_end(const char *bytes, size_t size, size_t offset)
{
    const char *newline = offset < size ? memchr(bytes + offset, '\n', size - offset) : NULL;
    return newline ? (size_t)(newline - bytes) + 1 : size;
}

size_t text_distance(const char *left, size_t left_size, const char *right, size_t right_size,
                     bool part)
{
    g_autofree size_t *row = g_new0(size_t, right_size + 1);
    for (size_t j = 0; j <= right_size; j++)
        row[j] = part ? 0 : j;
    for (size_t i = 1; i <= left_size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= right_size; j++) {
            size_t substituted = diagonal + (left[i - 1] != right[j - 1]);
            diagonal = row[j];
            row[j] = MIN(substituted, MIN(row[j], row[j - 1]) + 1);
        }
    }
    size_t least = row[right_size];
    for (size_t j = 0; part && j < right_size; j++)
        least = MIN(least, row[j]);
    return least;
}

const char *text_nearest_word(const char *word, const char *const *candidates)
{
    g_autofree char *lower = g_ascii_strdown(word, (gssize)strnlen(word, LINE_LIMIT));
    const char *nearest = NULL;
    size_t least = strlen(lower) > 3 ? 3 : 2;
    for (; *candidates; candidates++) {
        size_t distance =
            text_distance(lower, strlen(lower), *candidates, strlen(*candidates), false);
        if (distance < least) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

bool text_to_count(const char *text, unsigned least, unsigned *count)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, least, COUNT_LIMIT, &number, NULL))
        return false;
    *count = (unsigned)number;
    return true;
}

/* Reads a plain decimal number, and returns what follows it or NULL. */
static const char *read_decimal(const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    return end > text && end == text + strspn(text, "0123456789.") ? end : NULL;
}

bool text_to_seconds(const char *text, double *seconds)
{
    const char *rest = read_decimal(text, seconds);
    return rest && !*rest && *seconds <= COUNT_LIMIT;
}

bool text_to_size(const char *text, guint64 *size)
{
    static const char units[] = "KMGT";
    double number;
    const char *rest = read_decimal(text, &number);
    if (!rest || !g_regex_match_simple("^ ?([KMGT]i?)?B?$", rest, G_REGEX_CASELESS, 0))
        return false;
    rest += *rest == ' ';
    const char *unit = *rest ? strchr(units, g_ascii_toupper(*rest)) : NULL;
    number = ldexp(number, unit ? 10 * (int)(unit - units + 1) : 0);
    if (number < 1 || number > ldexp(1, 60))
        return false;
    *size = (guint64)number;
    return true;
}

char *text_from_seconds(double seconds)
{
    if (seconds < 59.95)
        return g_strdup_printf("%.1f s", seconds);
    long whole = lround(seconds);
    return g_strdup_printf("%ld min %02ld s", whole / 60, whole % 60);
}

char *text_name_some(const GPtrArray *names)
{
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(names->len, NAMES_LISTED); i++)
        g_string_append_printf(out, "%s%s", i ? ", " : "", (char *)names->pdata[i]);
    if (names->len > NAMES_LISTED)
        g_string_append_printf(out, " and %u more", names->len - NAMES_LISTED);
    return g_string_free(out, FALSE);
}
