/* Formats that hold no logic, but can hold a typo. */
#include "base/json.h"
#include "language/list.h"
#include "spec/document.h"

static bool is_json(GBytes *text, GError **error)
{
    g_autoptr(Json) json = json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error);
    return json != NULL;
}

static const Grammar grammars[] = {
    {.name = "Json", .suffixes = WORDS(".json"), .parses = is_json},
    {.name = "Yaml", .suffixes = WORDS(".yaml", ".yml"), .parses = document_is_yaml},
    {0},
};

const Language data_language = {.grammars = grammars, .is_script = true};
