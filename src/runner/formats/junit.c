#include "runner/formats/junit.h"

#include <expat.h>

enum {
    DEPTH_LIMIT = 100,
    MESSAGE_LIMIT = 2000
};

typedef struct {
    XML_Parser parser;
    void (*take)(const JunitCase *each, void *data);
    void *data;
    const char *refusal;
    unsigned depth;
    GStringChunk *strings;
    JunitCase current;
    GString *message;
    bool wants_text;
} Reader;

static void refuse(Reader *reader, const char *why)
{
    reader->refusal = why;
    XML_StopParser(reader->parser, XML_FALSE);
}

static const char *attribute(const Reader *reader, const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (g_str_equal(*attributes, name))
            return g_string_chunk_insert(reader->strings, attributes[1]);
    return "";
}

static void open_case(Reader *reader, const char **attributes)
{
    g_string_chunk_clear(reader->strings);
    const char *status = attribute(reader, attributes, "status");
    bool ran = !g_strv_contains(WORDS("notrun", "disabled", "skipped"), status);
    reader->current = (JunitCase){
        .class_name = attribute(reader, attributes, "classname"),
        .name = attribute(reader, attributes, "name"),
        .status = ran ? TEST_PASSED : TEST_SKIPPED,
        .seconds = g_ascii_strtod(attribute(reader, attributes, "time"), NULL),
    };
}

static void open_element(void *data, const char *name, const char **attributes)
{
    Reader *reader = data;
    JunitCase *current = &reader->current;
    if (++reader->depth > DEPTH_LIMIT) {
        refuse(reader, "it is nested too deeply");
    } else if (reader->depth == 1 && !g_str_has_prefix(name, "testsuite")) {
        refuse(reader, "it does not start with <testsuites> or <testsuite>");
    } else if (g_str_equal(name, "testcase")) {
        open_case(reader, attributes);
    } else if (g_str_equal(name, "skipped")) {
        current->status = TEST_SKIPPED;
    } else if (g_str_has_prefix(name, "flaky")) {
        current->retried = true;
    } else if (current->status == TEST_PASSED && g_strv_contains(WORDS("failure", "error"), name)) {
        current->status = TEST_FAILED;
        current->failure_type = attribute(reader, attributes, "type");
        g_string_assign(reader->message, attribute(reader, attributes, "message"));
        reader->wants_text = !reader->message->len;
    }
}

static void take_text(void *data, const char *text, int size)
{
    Reader *reader = data;
    if (reader->wants_text && reader->message->len < MESSAGE_LIMIT)
        g_string_append_len(reader->message, text, MIN(size, MESSAGE_LIMIT));
}

static void close_element(void *data, const char *name)
{
    Reader *reader = data;
    JunitCase *current = &reader->current;
    reader->depth--;
    reader->wants_text = false;
    if (!g_str_equal(name, "testcase") || !current->name)
        return;
    current->message = current->status == TEST_FAILED ? reader->message->str : NULL;
    reader->take(current, reader->data);
    *current = (JunitCase){0};
}

static void open_doctype(void *data, G_GNUC_UNUSED const char *name,
                         G_GNUC_UNUSED const char *system, G_GNUC_UNUSED const char *public,
                         G_GNUC_UNUSED int has_subset)
{
    refuse(data, "it has a DTD, and mutate expands no entities");
}

bool junit_parse(GBytes *xml, void (*take)(const JunitCase *each, void *data), void *data,
                 GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    g_autoptr(GString) message = g_string_new(NULL);
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        g_error("out of memory");
    Reader reader = {
        .parser = parser, .take = take, .data = data, .strings = strings, .message = message};
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_SetStartDoctypeDeclHandler(parser, open_doctype);
    bool parsed = XML_Parse(parser, g_bytes_get_data(xml, NULL), (int)g_bytes_get_size(xml),
                            XML_TRUE) == XML_STATUS_OK;
    if (!parsed)
        fail(error, "the XML is refused at line %lu: %s", XML_GetCurrentLineNumber(parser),
             reader.refusal ? reader.refusal : XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    return parsed;
}

Test *junit_add(Results *results, const char *unit, const char *name, const JunitCase *each)
{
    Test *test = results_add(results, unit, NULL, name, each->status);
    test->retried = each->retried;
    test->seconds = each->seconds;
    if (each->message)
        results_note(&test->message, each->message);
    return test;
}

char *junit_full_name(const JunitCase *each)
{
    bool qualified = *each->class_name && !g_str_equal(each->class_name, each->name);
    return g_strconcat(qualified ? each->class_name : "", qualified ? "." : "", each->name, NULL);
}
