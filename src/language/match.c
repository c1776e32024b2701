#include "language/match.h"

Match *match_new(Role role, Span span, const char *label)
{
    Match *match = g_new(Match, 1);
    *match = (Match){role, span, intern(label), .message = "", .replacements = strings_new()};
    return match;
}

void match_free(Match *match)
{
    g_ptr_array_unref(match->replacements);
    g_free(match->name);
    g_free(match);
}
