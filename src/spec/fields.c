#include "spec/fields.h"

#include "base/files.h"
#include "base/text.h"

/* Words that other tools use for our keys. */
static const char *const synonyms[][2] = {
    {"anchor", "find"},         {"search", "find"},       {"from", "find"},   {"old", "find"},
    {"replacement", "replace"}, {"to", "replace"},        {"new", "replace"}, {"name", "id"},
    {"path", "file"},           {"mutations", "mutants"}, {"reason", "why"},  {"why", "reason"},
    {"description", "about"},   {"description", "why"},
};

static bool expect(const Node *value, NodeKind kind, const char *key, Problems *problems)
{
    static const char *const shapes[] = {
        [NODE_TEXT] = ("text; " QUOTE_HINT),
        [NODE_LIST] = "a list, such as [one, two]",
        [NODE_MAP] = "a map of `name: value` lines",
    };
    if (value->kind != kind && value->kind != NODE_REFUSED)
        problem(problems, value->place, "`%s` must be %s", key, shapes[kind]);
    return value->kind == kind;
}

static bool is_verbatim(const Node *value, const char *key, Problems *problems)
{
    if (!expect(value, NODE_TEXT, key, problems))
        return false;
    if (value->altered)
        problem(problems, value->place,
                "YAML changes this `%s`: unquoted, it loses ` #` and all after it, and its line "
                "breaks; " QUOTE_HINT,
                key);
    else if (value->unquoted && !value->size)
        problem(problems, value->place, "`%s` has no value; write '' for nothing, and " QUOTE_HINT,
                key);
    return !value->altered && (value->size || !value->unquoted);
}

static char *read_word(const Node *value, const char *key, Problems *problems)
{
    if (!expect(value, NODE_TEXT, key, problems))
        return NULL;
    if (strlen(value->text) == value->size)
        return g_strdup(value->text);
    problem(problems, value->place, "`%s` holds a NUL character; remove it", key);
    return NULL;
}

static char *read_text(const Node *value, const char *key, Problems *problems)
{
    g_autofree char *text = read_word(value, key, problems);
    if (!text || text[strspn(text, " \t\r\n")])
        return g_steal_pointer(&text);
    problem(problems, value->place, "`%s` is empty; give it a value", key);
    return NULL;
}

char *field_name(const Node *value, const char *key, Problems *problems)
{
    return is_verbatim(value, key, problems) ? read_text(value, key, problems) : NULL;
}

char *field_path(const Node *value, const char *key, Problems *problems)
{
    g_autofree char *written = read_text(value, key, problems);
    g_autofree char *path = written ? path_normal(written) : NULL;
    if (written && !path)
        problem(problems, value->place,
                "%s is absolute or has `..`; write it from the repository's root", written);
    else if (path && *path == '-')
        problem(problems, value->place,
                "%s starts with `-`, which a runner would read as an option; rename it", written);
    else
        return g_steal_pointer(&path);
    return NULL;
}

static GPtrArray *read_words(const Node *list, const char *key, Problems *problems)
{
    if (!expect(list, NODE_LIST, key, problems))
        return NULL;
    GPtrArray *words = strings_new();
    FOR_EACH (const Node, item, list->children) {
        g_autofree char *word = read_word(item, key, problems);
        strings_add(words, word, NULL);
    }
    return words;
}

static GPtrArray *read_some(const Node *value, const char *key, Problems *problems)
{
    if (value->kind != NODE_TEXT)
        return read_words(value, key, problems);
    GPtrArray *words = strings_new();
    g_autofree char *word = read_text(value, key, problems);
    strings_add(words, word, NULL);
    return words;
}

static GPtrArray *read_env(const Node *map, const char *key, Problems *problems)
{
    if (!expect(map, NODE_MAP, key, problems))
        return NULL;
    GPtrArray *env = strings_new();
    g_autoptr(GHashTable) seen = table_new(NULL);
    for (unsigned i = 0; i < map->children->len; i += 2) {
        const Node *name_node = map->children->pdata[i];
        g_autofree char *name = read_text(name_node, key, problems);
        g_autofree char *value = read_word(map->children->pdata[i + 1], key, problems);
        if (name && strchr(name, '='))
            problem(problems, name_node->place,
                    "a variable's name cannot hold `=`; write NAME: value");
        else if (name && !g_hash_table_add(seen, g_strdup(name)))
            problem(problems, name_node->place, "`%s` is set twice; keep one", name);
        else if (name && value)
            strings_add_printf(env, "%s=%s", name, value);
    }
    return env;
}

/* Returns what was expected, if the text is not that. */
static const char *read_scalar(FieldKind kind, const char *text, void *slot)
{
    switch (kind) {
    case FIELD_FLAG:
        *(bool *)slot = g_ascii_strcasecmp(text, "true") == 0;
        return *(bool *)slot || g_ascii_strcasecmp(text, "false") == 0 ? NULL : "true or false";
    case FIELD_COUNT:
        return text_to_count(text, 1, slot) ? NULL : "a whole number from 1";
    case FIELD_SECONDS:
        return text_to_seconds(text, slot) && *(double *)slot > 0 ? NULL : "seconds, such as 60";
    default:
        return text_to_size(text, slot) ? NULL : "a size, such as 512M or 2G";
    }
}

static void read_field(const Field *field, const Node *value, void *slot, Problems *problems)
{
    const char *key = field->key;
    switch (field->kind) {
    case FIELD_TEXT:
        *(char **)slot = read_text(value, key, problems);
        break;
    case FIELD_NAME:
        *(char **)slot = field_name(value, key, problems);
        break;
    case FIELD_PATH:
        *(char **)slot = field_path(value, key, problems);
        break;
    case FIELD_CODE:
        if (is_verbatim(value, key, problems))
            *(GBytes **)slot =
                g_bytes_new_take(g_memdup2(value->text, value->size + 1), value->size);
        break;
    case FIELD_WORDS:
        *(GPtrArray **)slot = read_words(value, key, problems);
        break;
    case FIELD_SOME:
        *(GPtrArray **)slot = read_some(value, key, problems);
        break;
    case FIELD_ENV:
        *(GPtrArray **)slot = read_env(value, key, problems);
        break;
    case FIELD_LIST:
        *(const Node **)slot = expect(value, NODE_LIST, key, problems) ? value : NULL;
        break;
    case FIELD_FLAG:
    case FIELD_COUNT:
    case FIELD_SECONDS:
    case FIELD_SIZE: {
        g_autofree char *text = read_word(value, key, problems);
        const char *expected = text ? read_scalar(field->kind, text, slot) : NULL;
        if (expected)
            problem(problems, value->place, "`%s` must be %s, not `%s`", key, expected, text);
        break;
    }
    }
}

static const Field *find_field(const FieldGroup *groups, const Node *key, void **slot)
{
    for (; key->kind == NODE_TEXT && groups->fields; groups++)
        for (const Field *field = groups->fields; field->key; field++)
            if (g_str_equal(field->key, key->text) && strlen(field->key) == key->size) {
                *slot = (char *)groups->target + field->offset;
                return field;
            }
    return NULL;
}

/* Returns the key that was probably meant, or NULL. */
static char *report_unknown(const Node *key, const char *what, const FieldGroup *groups,
                            Problems *problems)
{
    g_autoptr(GPtrArray) known = strings_new();
    for (; groups->fields; groups++)
        for (const Field *field = groups->fields; field->key; field++)
            strings_add(known, field->key, NULL);
    const char *word = key->text ? key->text : "?";
    const char *meant = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (g_str_equal(word, synonyms[i][0]) && strings_have(known, synonyms[i][1]))
            meant = synonyms[i][1];
    meant = meant ? meant : text_nearest_word(word, (const char *const *)strings_vector(known));
    g_autofree char *all = strings_join(known, ", ");
    if (meant)
        problem(problems, key->place, "unknown key `%s`; did you mean `%s`?", word, meant);
    else if (strpbrk(word, "()[]; "))
        problem(problems, key->place, "unknown key `%s`; " QUOTE_HINT, word);
    else
        problem(problems, key->place, "unknown key `%s`; %s takes %s", word, what, all);
    return g_strdup(meant);
}

bool fields_read(const Node *map, const char *what, const FieldGroup *groups, Problems *problems)
{
    if (map->kind != NODE_MAP) {
        if (map->kind != NODE_REFUSED)
            problem(problems, map->place, "%s must be a map of `key: value` lines", what);
        return false;
    }
    g_autoptr(GPtrArray) given = strings_new();
    g_autoptr(GPtrArray) misspelt = strings_new();
    for (unsigned i = 0; i < map->children->len; i += 2) {
        const Node *key = map->children->pdata[i];
        const Node *value = map->children->pdata[i + 1];
        void *slot;
        const Field *field = find_field(groups, key, &slot);
        if (field && strings_have(given, field->key)) {
            problem(problems, key->place, "`%s` is given twice; keep one", field->key);
        } else if (field && value->kind != NODE_NULL) {
            strings_add(given, field->key, NULL);
            read_field(field, value, slot, problems);
        } else if (!field && key->kind != NODE_REFUSED && g_strcmp0(key->text, "$schema") != 0) {
            g_autofree char *meant = report_unknown(key, what, groups, problems);
            strings_add(misspelt, meant, NULL);
        }
    }
    for (; groups->fields; groups++)
        for (const Field *field = groups->fields; field->key; field++)
            if (field->needed_as && !strings_have(given, field->key) &&
                !strings_have(misspelt, field->key))
                problem(problems, map->place, "%s needs `%s`: %s", what, field->key,
                        field->needed_as);
    return true;
}

void fields_clear(const Field *fields, void *target)
{
    for (; fields->key; fields++) {
        void *slot = (char *)target + fields->offset;
        if (fields->kind == FIELD_TEXT || fields->kind == FIELD_NAME || fields->kind == FIELD_PATH)
            g_clear_pointer((char **)slot, g_free);
        else if (fields->kind == FIELD_CODE)
            g_clear_pointer((GBytes **)slot, g_bytes_unref);
        else if (fields->kind == FIELD_WORDS || fields->kind == FIELD_SOME ||
                 fields->kind == FIELD_ENV)
            g_clear_pointer((GPtrArray **)slot, g_ptr_array_unref);
    }
}
