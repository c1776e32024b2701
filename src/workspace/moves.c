#include "workspace/moves.h"

Moves *moves_new(void)
{
    return strings_new();
}

void moves_add(Moves *moves, const char *from, const char *to)
{
    strings_add(moves, from, to, NULL);
}

static bool is_name_byte(char c)
{
    return g_ascii_isalnum(c) || (c && strchr("._-+@~", c)) || (guchar)c >= 0x80;
}

/* A path starts after a separator, or after a compiler's option such as -I. */
static bool starts_path(const char *text, const char *at)
{
    return at == text || !is_name_byte(at[-1]) ||
           (at - text >= 2 && at[-2] == '-' && g_ascii_isupper(at[-1]));
}

char *moves_apply(const Moves *moves, const char *text)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at;) {
        char **move = strings_vector(moves);
        bool possible = *at == '/' && starts_path(text, at);
        while (possible && *move &&
               (!g_str_has_prefix(at, *move) || is_name_byte(at[strlen(*move)])))
            move += 2;
        if (possible && *move) {
            g_string_append(out, move[1]);
            at += strlen(*move);
        } else {
            g_string_append_c(out, *at++);
        }
    }
    return g_string_free(out, FALSE);
}
