#include "spec/document.h"

#include "base/json.h"
#include "base/text.h"

#include <yaml.h>

enum {
    DEPTH_LIMIT = 32,
    NODE_LIMIT = 1000000
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    Problems *problems;
    const GString *text;
    bool is_json;
    size_t nodes;
    /* libyaml counts characters. This follows it through the bytes. */
    const char *cursor;
    size_t cursor_index;
} Reader;

void node_free(Node *node)
{
    g_clear_pointer(&node->children, g_ptr_array_unref);
    g_free(node->text);
    g_free(node);
}

const Node *node_get(const Node *map, const char *key)
{
    for (unsigned i = 0; map->kind == NODE_MAP && i + 1 < map->children->len; i += 2)
        if (g_strcmp0(((const Node *)map->children->pdata[i])->text, key) == 0)
            return map->children->pdata[i + 1];
    return NULL;
}

Place node_place_of(const Node *map, const char *key)
{
    const Node *value = node_get(map, key);
    return (value ? value : map)->place;
}

static Place place_of(yaml_mark_t mark)
{
    return (Place){(unsigned)mark.line + 1, (unsigned)mark.column + 1};
}

/* libyaml says what it expected, which seldom names the slip. */
static const char *way_on(const char *text)
{
    static const char *const slips[][2] = {
        {"^\\t", "indent with spaces, not tabs"},
        {"^[ -]*(\\w+:)?\xc2\xa0", "replace each no-break space with a plain one"},
        {"^```", "remove Markdown's fence"},
        {"\\A\\s*(//|\\{\\s*//)", "remove the // comment"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        if (g_regex_match_simple(slips[i][0], text, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
            return slips[i][1];
    return "check the indentation, and " QUOTE_HINT;
}

static void report_syntax_error(Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error != YAML_READER_ERROR) {
        problem(reader->problems, place_of(parser->problem_mark), "this is not valid %s: %s; %s",
                reader->is_json ? "JSON" : "YAML", parser->problem, way_on(reader->text->str));
        return;
    }
    const char *text = reader->text->str;
    size_t offset = MIN(parser->problem_offset, reader->text->len);
    Place place = {text_line_at(text, offset),
                   (unsigned)(offset - text_line_start(text, offset)) + 1};
    problem(reader->problems, place, "%s; save the file as UTF-8 text", parser->problem);
}

static bool advance(Reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    report_syntax_error(reader);
    return false;
}

static bool comment_follows(Reader *reader)
{
    for (; reader->cursor_index < reader->event.end_mark.index && *reader->cursor;
         reader->cursor_index++)
        reader->cursor = g_utf8_next_char(reader->cursor);
    return reader->cursor[strspn(reader->cursor, " \t")] == '#';
}

static void read_scalar(Reader *reader, Node *node)
{
    const yaml_event_t *event = &reader->event;
    node->size = event->data.scalar.length;
    node->text = g_memdup2(event->data.scalar.value, node->size + 1);
    node->unquoted = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->altered = node->unquoted &&
                    (event->start_mark.line != event->end_mark.line || comment_follows(reader));
    bool null = reader->is_json && node->unquoted && g_str_equal(node->text, "null");
    node->kind = null ? NODE_NULL : NODE_TEXT;
}

/* The character with which the current node opens a YAML feature that is refused, or 0. */
static int refused_feature(const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return event->data.scalar.tag ? '!' : event->data.scalar.anchor ? '&' : '\0';
    case YAML_SEQUENCE_START_EVENT:
        return event->data.sequence_start.tag      ? '!'
               : event->data.sequence_start.anchor ? '&'
                                                   : '\0';
    case YAML_MAPPING_START_EVENT:
        return event->data.mapping_start.tag ? '!' : event->data.mapping_start.anchor ? '&' : '\0';
    default:
        return '*';
    }
}

static Node *read_node(Reader *reader, unsigned depth);

static bool read_children(Reader *reader, Node *node, unsigned depth)
{
    node->kind = reader->event.type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)node_free);
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT ||
            reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        Node *child = read_node(reader, depth + 1);
        if (!child)
            break;
        g_ptr_array_add(node->children, child);
    }
    return false;
}

static Node *read_node(Reader *reader, unsigned depth)
{
    g_autoptr(Node) node = g_new0(Node, 1);
    node->place = place_of(reader->event.start_mark);
    if (depth > DEPTH_LIMIT || ++reader->nodes > NODE_LIMIT) {
        problem(reader->problems, node->place,
                "this passes the limit of %d levels or %d values; flatten or split the file",
                DEPTH_LIMIT, NODE_LIMIT);
        return NULL;
    }
    int feature = refused_feature(&reader->event);
    if (reader->event.type == YAML_SCALAR_EVENT)
        read_scalar(reader, node);
    else if (reader->event.type != YAML_ALIAS_EVENT && !read_children(reader, node, depth))
        return NULL;
    if (feature) {
        problem(reader->problems, node->place,
                "YAML does not read a leading `%c` as text; " QUOTE_HINT, feature);
        node->kind = NODE_REFUSED;
    }
    return g_steal_pointer(&node);
}

static Node *read_stream(Reader *reader)
{
    for (int i = 0; i < 2; i++) /* the stream's start, and the document's */
        if (!advance(reader))
            return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT) {
        problem(reader->problems, (Place){1, 1}, "the file is empty; `mutate init` writes a spec");
        return NULL;
    }
    g_autoptr(Node) root = advance(reader) ? read_node(reader, 0) : NULL;
    for (int i = 0; i < 2; i++) /* the document's end, and the stream's */
        if (!root || !advance(reader))
            return NULL;
    if (reader->event.type != YAML_STREAM_END_EVENT)
        problem(reader->problems, place_of(reader->event.start_mark),
                "a second document starts here; give it a file of its own");
    return g_steal_pointer(&root);
}

/* JSON is YAML, but for tabs, surrogate pairs, and characters that YAML wants escaped. */
static GString *json_as_yaml(const GString *json)
{
    GString *out = g_string_sized_new(json->len);
    for (const char *at = json->str; *at;) {
        if (g_ascii_strncasecmp(at, "\\ud", 3) == 0 && at[3] && strchr("89abAB", at[3]) &&
            strnlen(at, 12) == 12 && g_str_has_prefix(at + 6, "\\u")) {
            g_autofree char *high = g_strndup(at + 2, 4);
            g_autofree char *low = g_strndup(at + 8, 4);
            g_string_append_printf(out, "\\U%08lx",
                                   0x10000 + ((g_ascii_strtoull(high, NULL, 16) & 0x3ff) << 10) +
                                       (g_ascii_strtoull(low, NULL, 16) & 0x3ff));
            at += 12;
            continue;
        }
        if (*at == '\\')
            g_string_append_c(out, *at++);
        gunichar c = g_utf8_get_char(at);
        if (c >= 0x7f && c <= 0xffff && !text_is_plain(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_unichar(out, c == '\t' ? ' ' : c);
        at = g_utf8_next_char(at);
    }
    return out;
}

static bool is_json(const GString *text)
{
    g_autoptr(Json) json = text->str[strspn(text->str, " \t\r\n")] == '{' &&
                                   g_utf8_validate_len(text->str, text->len, NULL)
                               ? json_parse(text->str, text->len, NULL)
                               : NULL;
    return json != NULL;
}

Node *document_parse(GBytes *bytes, Problems *problems)
{
    g_autoptr(GString) text = text_decode(bytes);
    g_autoptr(GString) from_json = is_json(text) ? json_as_yaml(text) : NULL;
    Reader reader = {.problems = problems, .text = from_json ? from_json : text};
    reader.is_json = from_json != NULL;
    reader.cursor = reader.text->str;
    if (!yaml_parser_initialize(&reader.parser))
        g_error("out of memory");
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const guchar *)reader.text->str,
                                 reader.text->len);
    Node *root = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

bool document_is_yaml(GBytes *bytes, GError **error)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    bool ended = false;
    for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event);
         yaml_event_delete(&event))
        ended = event.type == YAML_STREAM_END_EVENT;
    if (!ended)
        fail(error, "line %zu: %s", parser.problem_mark.line + 1, parser.problem);
    yaml_parser_delete(&parser);
    return ended;
}
