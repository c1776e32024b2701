#include "spec/anchor.h"

#include "base/text.h"
#include "spec/writer.h"

enum {
    PLACES_SHOWN = 10,
    /* A search for near misses is slow, and nobody reads more of them than this. */
    PROBLEMS_EXPLAINED = 50,
    COMPARED_BYTES = 200,
    LINES_SEARCHED = 20000,
    WIDENING_LIMIT = 8192,
};

GArray *anchor_occurrences(const Source *source, const char *find, size_t size, unsigned most)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t from = 0; offsets->len < most && from < source->size; from++) {
        const char *found = memmem(source->text + from, source->size - from, find, size);
        if (!found)
            break;
        from = found - source->text;
        g_array_append_val(offsets, from);
    }
    return offsets;
}

void anchor_match_endings(const Source *source, GBytes **code)
{
    if (!source->crlf)
        return;
    g_autoptr(GBytes) written = *code;
    size_t size;
    const char *text = g_bytes_get_data(written, &size);
    GString *out = g_string_sized_new(size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'))
            g_string_append_c(out, '\r');
        g_string_append_c(out, text[i]);
    }
    *code = g_string_free_to_bytes(out);
}

/* The text without white space. `origins` gets the offset that each byte came from. */
static GString *squeeze(const char *text, size_t size, GArray *origins)
{
    GString *out = g_string_sized_new(size);
    for (guint32 i = 0; i < size; i++)
        if (!g_ascii_isspace(text[i])) {
            g_string_append_c(out, text[i]);
            if (origins)
                g_array_append_val(origins, i);
        }
    return out;
}

static bool find_ignoring_space(const Source *source, const char *find, size_t size, Span *span)
{
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GString) text = squeeze(source->text, source->size, origins);
    g_autoptr(GString) wanted = squeeze(find, size, NULL);
    const char *found = wanted->len ? memmem(text->str, text->len, wanted->str, wanted->len) : NULL;
    if (found)
        *span = (Span){g_array_index(origins, guint32, found - text->str),
                       g_array_index(origins, guint32, found - text->str + wanted->len - 1) + 1};
    return found;
}

/* The line that comes nearest to holding the anchor's first line, if any comes near. */
static bool find_nearest_line(const Source *source, const char *find, Span *nearest)
{
    find += strspn(find, " \t\r\n");
    size_t size = MIN(strcspn(find, "\r\n"), COMPARED_BYTES);
    size_t least = size / 2 + 1;
    for (unsigned line = 1; line <= MIN(source->lines->len, LINES_SEARCHED); line++) {
        size_t start = source_line_offset(source, line);
        start += strspn(source->text + start, " \t");
        size_t length = MIN(strcspn(source->text + start, "\r\n"), COMPARED_BYTES);
        size_t distance = text_distance(find, size, source->text + start, length, true);
        if (distance < least) {
            least = distance;
            *nearest = (Span){start, start + length};
        }
    }
    return least <= size / 2;
}

static char *quote_span(const Source *source, Span span)
{
    return writer_quote(source->text + span.start, span.end - span.start);
}

static char *explain_miss(const Source *source, const char *find, size_t size)
{
    Span span = {0};
    const char *finding = "the nearest text is on";
    if (find_ignoring_space(source, find, size, &span)) {
        bool endings =
            memchr(source->text + span.start, '\r', span.end - span.start) && !source->crlf;
        finding = endings ? "the file mixes line endings, and only they or white space differ on"
                          : "only white space or line endings differ on";
    } else if (!find_nearest_line(source, find, &span)) {
        return NULL;
    }
    g_autofree char *quoted = quote_span(source, span);
    return g_strdup_printf("\n    %s line %u: %s", finding, source_line(source, span.start),
                           quoted);
}

static void report_repeats(const Source *source, const GArray *offsets, size_t size, Place place,
                           Problems *problems)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) anchors = g_string_new(NULL);
    unsigned shown = MIN(offsets->len, PLACES_SHOWN);
    for (unsigned i = 0; i < shown; i++) {
        size_t offset = g_array_index(offsets, size_t, i);
        unsigned line = source_line(source, offset);
        g_string_append_printf(lines, "%s%u", i ? ", " : "", line);
        Span span = {offset, offset + size};
        if (problems_count(problems) < PROBLEMS_EXPLAINED && anchor_widen(source, &span) &&
            span.end - span.start < size + COMPARED_BYTES) {
            g_autofree char *quoted = quote_span(source, span);
            g_string_append_printf(anchors, "\n    line %u: %s", line, quoted);
        }
    }
    problem(problems, place,
            "`find` occurs %s%u times in %s, on lines %s; lengthen it until it occurs once%s",
            offsets->len > shown ? "more than " : "", shown, source->path, lines->str,
            anchors->str);
}

bool anchor_locate(const Source *source, GBytes *find, size_t *offset, Place place,
                   Problems *problems)
{
    size_t size;
    const char *text = g_bytes_get_data(find, &size);
    if (!size) {
        problem(problems, place, "`find` is empty; give the text to look for");
        return false;
    }
    g_autoptr(GArray) offsets = anchor_occurrences(source, text, size, PLACES_SHOWN + 1);
    if (offsets->len == 1) {
        *offset = g_array_index(offsets, size_t, 0);
        return true;
    }
    if (offsets->len) {
        report_repeats(source, offsets, size, place, problems);
        return false;
    }
    g_autofree char *near =
        problems_count(problems) < PROBLEMS_EXPLAINED ? explain_miss(source, text, size) : NULL;
    problem(problems, place, "`find` does not occur in %s; copy the text as it is now%s",
            source->path, near ? near : "");
    return false;
}

/* How far the text around another occurrence agrees with the text around ours. */
typedef struct {
    size_t left;
    size_t right;
} Agreement;

static int compare_left_descending(const void *a, const void *b)
{
    size_t first = ((const Agreement *)a)->left;
    size_t second = ((const Agreement *)b)->left;
    return (first < second) - (first > second);
}

static GArray *agreements_with(const Source *source, Span span)
{
    const char *text = source->text;
    size_t size = span.end - span.start;
    g_autoptr(GArray) others = anchor_occurrences(source, text + span.start, size, G_MAXUINT);
    GArray *agreements = g_array_new(FALSE, FALSE, sizeof(Agreement));
    for (unsigned i = 0; i < others->len; i++) {
        size_t other = g_array_index(others, size_t, i);
        if (other == span.start)
            continue;
        Agreement same = {0};
        while (same.left < MIN(MIN(other, span.start), WIDENING_LIMIT) &&
               text[other - same.left - 1] == text[span.start - same.left - 1])
            same.left++;
        while (same.right < MIN(source->size - size - MAX(other, span.start), WIDENING_LIMIT) &&
               text[other + size + same.right] == text[span.end + same.right])
            same.right++;
        g_array_append_val(agreements, same);
    }
    g_array_sort(agreements, compare_left_descending);
    return agreements;
}

static bool is_inside_character(const Source *source, size_t offset)
{
    const char *at = source->text + offset;
    return offset && offset < source->size &&
           ((*at & 0xc0) == 0x80 || (*at == '\n' && at[-1] == '\r'));
}

/* Takes `left` and `right` more bytes, in whole characters, if that beats `best`. */
static void consider(const Source *source, Span span, size_t left, size_t right, Span *best)
{
    if (left > MIN(span.start, WIDENING_LIMIT) ||
        right > MIN(source->size - span.end, WIDENING_LIMIT))
        return;
    Span wide = {span.start - left, span.end + right};
    while (is_inside_character(source, wide.start))
        wide.start--;
    while (is_inside_character(source, wide.end))
        wide.end++;
    if (wide.end - wide.start < best->end - best->start &&
        g_utf8_validate_len(source->text + wide.start, wide.end - wide.start, NULL))
        *best = wide;
}

bool anchor_widen(const Source *source, Span *span)
{
    if (!source->size)
        return false;
    if (span->start == span->end)
        *span = span->end < source->size ? (Span){span->start, span->end + 1}
                                         : (Span){span->start - 1, span->end};
    /* Each other occurrence is told apart on the left or on the right. Those that agree furthest
     * to the left are handed to the right, one more at each step. */
    g_autoptr(GArray) agreements = agreements_with(source, *span);
    Span best = {0, G_MAXSIZE};
    size_t right = 0;
    for (unsigned i = 0; i < agreements->len; i++) {
        Agreement same = g_array_index(agreements, Agreement, i);
        consider(source, *span, same.left + 1, right, &best);
        right = MAX(right, same.right + 1);
    }
    consider(source, *span, 0, right, &best);
    if (best.end != G_MAXSIZE)
        *span = best;
    return best.end != G_MAXSIZE;
}
