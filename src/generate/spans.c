#include "generate/spans.h"

typedef struct Nested {
    const Match *match;
    const struct Nested *parent;
} Nested;

struct Spans {
    /* From the left, and the widest first. */
    GArray *nested;
};

static int compare_nested(const void *left, const void *right)
{
    return span_compare(((const Nested *)left)->match->span, ((const Nested *)right)->match->span);
}

Spans *spans_new(const GPtrArray *matches)
{
    GArray *nested = g_array_new(FALSE, FALSE, sizeof(Nested));
    FOR_EACH (const Match, match, matches)
        if (match->role == ROLE_CONDITION || match->role == ROLE_DROP ||
            match->role == ROLE_DROP_EXACT)
            g_array_append_vals(nested, &(Nested){match, NULL}, 1);
    g_array_sort(nested, compare_nested);
    const Nested *open = NULL;
    for (unsigned i = 0; i < nested->len; i++) {
        Nested *each = &g_array_index(nested, Nested, i);
        while (open && open->match->span.end < each->match->span.end)
            open = open->parent;
        each->parent = open;
        open = each;
    }
    return g_memdup2(&(Spans){nested}, sizeof(Spans));
}

void spans_free(Spans *spans)
{
    g_array_unref(spans->nested);
    g_free(spans);
}

const Match *spans_around(const Spans *spans, Span span, Role role)
{
    unsigned low = 0;
    for (unsigned high = spans->nested->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(spans->nested, Nested, middle).match->span.start <= span.start)
            low = middle + 1;
        else
            high = middle;
    }
    for (const Nested *each = low ? &g_array_index(spans->nested, Nested, low - 1) : NULL; each;
         each = each->parent) {
        const Match *match = each->match;
        if (match->role == role && span.end <= match->span.end &&
            (role != ROLE_DROP_EXACT || !span_compare(span, match->span)))
            return match;
    }
    return NULL;
}
