/* JSON in and out. Every getter takes NULL, or a value of the wrong type, as an absent value. */
#pragma once

#include "base/base.h"

typedef struct cJSON Json;

void json_free(Json *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, json_free)

/* Exactly one document. An escaped NUL or lone surrogate is kept as the text of its escape. */
Json *json_parse(const char *text, size_t size, GError **error);
Json *json_read(const char *path, size_t limit, GError **error);
/* Calls `take` with each line's document. Fails at a line that is not JSON, unless that is a
 * last line with no newline, which a writer that was cut off leaves. */
bool json_parse_lines(GBytes *lines, void (*take)(const Json *line, void *data), void *data,
                      GError **error);

const Json *json_get(const Json *object, const char *key);
const Json *json_first(const Json *container);
const Json *json_next(const Json *item);
const char *json_key(const Json *member);
// NOLINTBEGIN(bugprone-macro-parentheses): a name cannot be bracketed
#define JSON_FOR_EACH(item, container) \
    for (const Json *item = json_first(container); item; item = json_next(item))
// NOLINTEND(bugprone-macro-parentheses)

bool json_is_array(const Json *json);
bool json_is_object(const Json *json);
bool json_is_number(const Json *json);
bool json_is_bool(const Json *json);
/* With a NULL key, these read `object` itself. */
const char *json_text(const Json *object, const char *key);
/* As `json_text`, with "" for an absent value. */
const char *json_string(const Json *object, const char *key);
double json_number(const Json *object, const char *key);
unsigned json_count(const Json *object, const char *key);
bool json_flag(const Json *object, const char *key);
bool json_says(const Json *object, const char *key, const char *text);
GPtrArray *json_strings(const Json *object, const char *key);

/* With a NULL parent, these make a document. With a NULL key, they append to an array. */
Json *json_add_object(Json *parent, const char *key);
Json *json_add_array(Json *parent, const char *key);
/* Adds nothing if `text` is NULL. Bytes that are not UTF-8 are replaced. */
void json_add_text(Json *parent, const char *key, const char *text);
void json_add_number(Json *parent, const char *key, double number);
void json_add_flag(Json *parent, const char *key, bool flag);
void json_add_strings(Json *parent, const char *key, const GPtrArray *strings);

/* As a JSON string, with its quotes. Bytes that are not UTF-8 are replaced. */
char *json_quote(const char *text);
/* Both end in a newline. */
char *json_print(const Json *json);
char *json_print_line(const Json *json);
