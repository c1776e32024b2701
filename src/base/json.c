#include "base/json.h"

#include "base/files.h"
#include "base/text.h"

#include <cjson/cJSON.h>

enum {
    ESCAPE_SIZE = 6
};

void json_free(Json *json)
{
    cJSON_Delete(json);
}

/* The UTF-16 unit that a \uXXXX escape at `at` stands for, or -1. */
static int escaped_unit(const char *at, const char *end)
{
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_SIZE; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

/* cJSON cuts a string at \u0000 and at bad hex, and fails on a lone surrogate. Each is turned
 * into its own spelling. */
static GString *defuse_escapes(const char *text, size_t size)
{
    GString *out = g_string_sized_new(size);
    const char *end = text + size;
    for (const char *at; text < end && (at = memchr(text, '\\', end - text));) {
        g_string_append_len(out, text, at - text);
        int unit = escaped_unit(at, end);
        bool pair = unit >> 10 == 0x36 && escaped_unit(at + ESCAPE_SIZE, end) >> 10 == 0x37;
        bool unicode = at + 1 < end && at[1] == 'u';
        if (unicode && !pair && (unit <= 0 || unit >> 11 == 0x1b))
            g_string_append_c(out, '\\');
        text = MIN(at + (pair ? 2 * ESCAPE_SIZE : 2), end);
        g_string_append_len(out, at, text - at);
    }
    return g_string_append_len(out, text, end - text);
}

Json *json_parse(const char *text, size_t size, GError **error)
{
    g_autoptr(GString) safe = defuse_escapes(text, size);
    const char *stop = memchr(safe->str, '\0', safe->len);
    Json *json = stop ? NULL : cJSON_ParseWithLengthOpts(safe->str, safe->len + 1, &stop, true);
    if (!json) {
        size_t offset = MIN((size_t)(stop - safe->str), safe->len);
        fail(error, "the JSON is malformed or cut off at line %u (byte %zu)",
             text_line_at(safe->str, offset), offset);
    }
    return json;
}

Json *json_read(const char *path, size_t limit, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(AT_FDCWD, path, limit, error);
    if (!bytes)
        return NULL;
    Json *json = json_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (!json)
        g_prefix_error(error, "%s: ", path);
    return json;
}

bool json_parse_lines(GBytes *lines, void (*take)(const Json *line, void *data), void *data,
                      GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(lines, &size);
    for (size_t start = 0, end; start < size; start = end) {
        end = text_line_end(text, size, start);
        g_autoptr(Json) line = json_parse(text + start, end - start, NULL);
        if (line)
            take(line, data);
        else if (text[end - 1] == '\n' && end - start > 1)
            return fail(error, "line %u is not JSON", text_line_at(text, start));
    }
    return true;
}

const Json *json_get(const Json *object, const char *key)
{
    if (!key)
        return object;
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const Json *json_first(const Json *container)
{
    return container ? container->child : NULL;
}

const Json *json_next(const Json *item)
{
    return item ? item->next : NULL;
}

const char *json_key(const Json *member)
{
    return member->string ? member->string : "";
}

bool json_is_array(const Json *json)
{
    return cJSON_IsArray(json);
}

bool json_is_object(const Json *json)
{
    return cJSON_IsObject(json);
}

bool json_is_number(const Json *json)
{
    return cJSON_IsNumber(json);
}

bool json_is_bool(const Json *json)
{
    return cJSON_IsBool(json);
}

const char *json_text(const Json *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

const char *json_string(const Json *object, const char *key)
{
    const char *text = json_text(object, key);
    return text ? text : "";
}

double json_number(const Json *object, const char *key)
{
    const Json *value = json_get(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : 0;
}

unsigned json_count(const Json *object, const char *key)
{
    double number = json_number(object, key);
    return (unsigned)CLAMP(number, 0, G_MAXINT);
}

bool json_flag(const Json *object, const char *key)
{
    return cJSON_IsTrue(json_get(object, key));
}

bool json_says(const Json *object, const char *key, const char *text)
{
    return g_strcmp0(json_text(object, key), text) == 0;
}

GPtrArray *json_strings(const Json *object, const char *key)
{
    GPtrArray *strings = strings_new();
    JSON_FOR_EACH (item, json_get(object, key))
        strings_add(strings, json_text(item, NULL), NULL);
    return strings;
}

static Json *add(Json *parent, const char *key, Json *value)
{
    g_autofree char *name = key ? g_utf8_make_valid(key, -1) : NULL;
    if (!value || (parent && !(name ? cJSON_AddItemToObject(parent, name, value)
                                    : cJSON_AddItemToArray(parent, value))))
        g_error("out of memory");
    return value;
}

Json *json_add_object(Json *parent, const char *key)
{
    return add(parent, key, cJSON_CreateObject());
}

Json *json_add_array(Json *parent, const char *key)
{
    return add(parent, key, cJSON_CreateArray());
}

void json_add_text(Json *parent, const char *key, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        add(parent, key, cJSON_CreateString(valid));
}

void json_add_number(Json *parent, const char *key, double number)
{
    add(parent, key, cJSON_CreateNumber(number));
}

void json_add_flag(Json *parent, const char *key, bool flag)
{
    add(parent, key, cJSON_CreateBool(flag));
}

void json_add_strings(Json *parent, const char *key, const GPtrArray *strings)
{
    Json *array = json_add_array(parent, key);
    FOR_EACH (char, text, strings)
        json_add_text(array, NULL, text);
}

static char *end_line(char *printed)
{
    if (!printed)
        g_error("out of memory");
    char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return text;
}

char *json_print(const Json *json)
{
    return end_line(cJSON_Print(json));
}

char *json_print_line(const Json *json)
{
    return end_line(cJSON_PrintUnformatted(json));
}

char *json_quote(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(Json) string = cJSON_CreateString(valid);
    return g_strchomp(json_print_line(string));
}
