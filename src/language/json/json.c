#include "base/json.h"

#include "language/list.h"

static bool parses(GBytes *text, GError **error)
{
    g_autoptr(Json) json = json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
    return json != NULL;
}

const Language json_language = {
    .grammars =
        (const Grammar[]){{.name = "Json", .suffixes = WORDS(".json"), .parses = parses}, {0}},
    .is_script = true,
};
