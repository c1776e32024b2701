#include "record/shape.h"

#define SLOT(Type, object, member) (*(Type *)(void *)((char *)(object) + (member)->offset))

void *shape_new(const Shape *shape)
{
    void *object = g_malloc0(shape->size);
    for (const Member *member = shape->members; member->key; member++)
        if (member->kind == MEMBER_STRINGS)
            SLOT(GPtrArray *, object, member) = strings_new();
        else if (member->kind == MEMBER_LIST && !member->sparse)
            SLOT(GPtrArray *, object, member) = g_ptr_array_new_with_free_func(member->shape->free);
    return object;
}

void shape_free(const Shape *shape, void *object)
{
    for (const Member *member = shape->members; object && member->key; member++)
        if (member->kind == MEMBER_TEXT)
            g_free(SLOT(char *, object, member));
        else if (member->kind == MEMBER_STRINGS || member->kind == MEMBER_LIST)
            g_clear_pointer(&SLOT(GPtrArray *, object, member), g_ptr_array_unref);
        else if (member->kind == MEMBER_OBJECT)
            member->shape->free(SLOT(void *, object, member));
    g_free(object);
}

static char *copy_text(const Member *member, const char *text, const TextFilter *filter)
{
    return text && member->origin ? filter->apply(text, member->origin == ORIGIN_NAME, filter->data)
                                  : g_strdup(text);
}

static GPtrArray *copy_items(const Member *member, const GPtrArray *items, const TextFilter *filter)
{
    if (!items)
        return NULL;
    GPtrArray *copies =
        member->shape ? g_ptr_array_new_with_free_func(member->shape->free) : strings_new();
    FOR_EACH (void, item, items)
        g_ptr_array_add(copies, member->shape ? shape_copy(member->shape, item, filter)
                                              : copy_text(member, item, filter));
    return copies;
}

void *shape_copy(const Shape *shape, const void *object, const TextFilter *filter)
{
    void *copy = object ? g_memdup2(object, shape->size) : NULL;
    for (const Member *member = shape->members; copy && member->key; member++)
        if (member->kind == MEMBER_TEXT)
            SLOT(char *, copy, member) = copy_text(member, SLOT(char *, object, member), filter);
        else if (member->kind == MEMBER_STRINGS || member->kind == MEMBER_LIST)
            SLOT(GPtrArray *, copy, member) =
                copy_items(member, SLOT(GPtrArray *, object, member), filter);
        else if (member->kind == MEMBER_OBJECT)
            SLOT(void *, copy, member) =
                shape_copy(member->shape, SLOT(void *, object, member), filter);
    return copy;
}

static bool is_left_out(const Member *member, const void *object)
{
    return member->sparse && (member->kind == MEMBER_FLAG    ? !SLOT(bool, object, member)
                              : member->kind == MEMBER_COUNT ? !SLOT(unsigned, object, member)
                                                             : !SLOT(void *, object, member));
}

static bool is_absent(const Member *member, const void *object)
{
    if (member->kind == MEMBER_TEXT || member->kind == MEMBER_OBJECT)
        return !SLOT(void *, object, member);
    return member->kind == MEMBER_NAME ? !*member->names[SLOT(unsigned, object, member)]
                                       : is_left_out(member, object);
}

/* Before an item or a member, or with `separator` 0 before the bracket that closes them. */
static void break_line(const Printer *printer, char separator)
{
    GString *out = printer->out;
    char last = out->str[out->len - 1];
    bool is_first = last == '[' || last == '{';
    if (separator && !is_first)
        g_string_append_c(out, separator);
    if (printer->is_indented && (separator || !is_first))
        g_string_append_printf(out, "\n%*s", printer->depth, "");
}

static void print_text(const Printer *printer, const Member *member, const char *text)
{
    g_autofree char *filtered = printer->filter ? copy_text(member, text, printer->filter) : NULL;
    g_autofree char *quoted = json_quote(filtered ? filtered : text);
    g_string_append(printer->out, quoted);
}

static void print_items(Printer printer, const Member *member, const GPtrArray *items)
{
    g_string_append_c(printer.out, '[');
    printer.depth++;
    FOR_EACH (void, item, items) {
        break_line(&printer, ',');
        if (member->shape)
            shape_print(member->shape, item, printer);
        else
            print_text(&printer, member, item);
    }
    printer.depth--;
    break_line(&printer, 0);
    g_string_append_c(printer.out, ']');
}

static void print_value(const Printer *printer, const Member *member, const void *object)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    switch (member->kind) {
    case MEMBER_TEXT:
        print_text(printer, member, SLOT(char *, object, member));
        break;
    case MEMBER_COUNT:
        g_string_append_printf(printer->out, "%u", SLOT(unsigned, object, member));
        break;
    case MEMBER_SECONDS:
        g_string_append(printer->out, g_ascii_formatd(number, sizeof number, "%.3f",
                                                      SLOT(double, object, member)));
        break;
    case MEMBER_FLAG:
        g_string_append(printer->out, SLOT(bool, object, member) ? "true" : "false");
        break;
    case MEMBER_NAME:
        print_text(printer, member, member->names[SLOT(unsigned, object, member)]);
        break;
    case MEMBER_OBJECT:
        shape_print(member->shape, SLOT(void *, object, member), *printer);
        break;
    case MEMBER_STRINGS:
    case MEMBER_LIST:
        print_items(*printer, member, SLOT(GPtrArray *, object, member));
        break;
    }
}

void shape_print(const Shape *shape, const void *object, Printer printer)
{
    printer.is_indented &= !shape->is_brief;
    g_string_append_c(printer.out, '{');
    printer.depth++;
    for (const Member *member = shape->members; member->key; member++) {
        if (is_absent(member, object))
            continue;
        break_line(&printer, ',');
        g_string_append_printf(printer.out, "\"%s\":%s", member->key,
                               printer.is_indented ? " " : "");
        print_value(&printer, member, object);
    }
    printer.depth--;
    break_line(&printer, 0);
    g_string_append_c(printer.out, '}');
}

static bool read_name(const Member *member, const Json *value, void *object, GError **error)
{
    for (unsigned i = 0; member->names[i]; i++)
        if (json_says(value, NULL, member->names[i])) {
            SLOT(unsigned, object, member) = i;
            return true;
        }
    return fail(error, " has a value that mutate does not know");
}

static bool read_items(const Member *member, const Json *value, GPtrArray *list, GError **error)
{
    if (!json_is_array(value))
        return fail(error, " is not a list");
    JSON_FOR_EACH (json, value) {
        void *item = member->shape ? shape_read(member->shape, json, error)
                                   : g_strdup(json_text(json, NULL));
        if (!item && !member->shape)
            fail(error, " is not text");
        if (!item)
            return g_prefix_error(error, "[%u]", list->len), false;
        g_ptr_array_add(list, item);
    }
    return true;
}

static bool read_member(const Member *member, const Json *value, void *object, GError **error)
{
    double number = json_number(value, NULL);
    switch (member->kind) {
    case MEMBER_TEXT:
        SLOT(char *, object, member) = g_strdup(json_text(value, NULL));
        return json_text(value, NULL) || fail(error, " is not text");
    case MEMBER_COUNT:
        SLOT(unsigned, object, member) = json_count(value, NULL);
        return (json_is_number(value) && number == json_count(value, NULL)) ||
               fail(error, " is not a whole number");
    case MEMBER_SECONDS:
        SLOT(double, object, member) = number;
        return (json_is_number(value) && number >= 0 && number < G_MAXINT) ||
               fail(error, " is not a time");
    case MEMBER_FLAG:
        SLOT(bool, object, member) = json_flag(value, NULL);
        return json_is_bool(value) || fail(error, " is not true or false");
    case MEMBER_NAME:
        return read_name(member, value, object, error);
    case MEMBER_OBJECT:
        return (SLOT(void *, object, member) = shape_read(member->shape, value, error));
    case MEMBER_STRINGS:
    case MEMBER_LIST:
        if (member->sparse)
            SLOT(GPtrArray *, object, member) = g_ptr_array_new_with_free_func(member->shape->free);
        return read_items(member, value, SLOT(GPtrArray *, object, member), error);
    }
    g_assert_not_reached();
}

/* An error's message is the path to the value, and then what is wrong with it. */
void *shape_read(const Shape *shape, const Json *json, GError **error)
{
    if (!json_is_object(json))
        return fail(error, " is not an object"), NULL;
    void *object = shape_new(shape);
    for (const Member *member = shape->members; member->key; member++) {
        const Json *value = json_get(json, member->key);
        if (value ? read_member(member, value, object, error)
                  : !member->required || fail(error, " is missing"))
            continue;
        g_prefix_error(error, ".%s", member->key);
        shape_free(shape, object);
        return NULL;
    }
    return object;
}
