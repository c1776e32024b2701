/* Structs to and from JSON, by a table of their members. */
#pragma once

#include "base/json.h"

typedef struct Shape Shape;

typedef enum {
    MEMBER_TEXT,    /* char *, left out if NULL */
    MEMBER_COUNT,   /* unsigned */
    MEMBER_SECONDS, /* double */
    MEMBER_FLAG,    /* bool */
    MEMBER_NAME,    /* an enum, left out if its name is "" */
    MEMBER_STRINGS, /* GPtrArray of char * */
    MEMBER_OBJECT,  /* a pointer to a struct, left out if NULL */
    MEMBER_LIST,    /* GPtrArray of structs */
} MemberKind;

/* Where a text comes from, if not from mutate or the repository. */
typedef enum {
    ORIGIN_OURS,
    ORIGIN_MESSAGE,
    ORIGIN_NAME,
} Origin;

typedef struct {
    char *(*apply)(const char *text, bool is_name, const void *data);
    const void *data;
} TextFilter;

typedef struct {
    const char *key;
    MemberKind kind;
    size_t offset;
    bool required;
    /* It is left out if it is 0, false or NULL, as such a list is at first. */
    bool sparse;
    Origin origin;
    const char *const *names;
    const Shape *shape;
} Member;

struct Shape {
    size_t size;
    GDestroyNotify free;
    /* Ends with a NULL key. */
    const Member *members;
    /* It is printed on one line. */
    bool is_brief;
};

typedef struct {
    GString *out;
    /* As for `shape_copy`. May be NULL. */
    const TextFilter *filter;
    bool is_indented;
    int depth;
} Printer;

/* Zeroed, with each list empty. */
void *shape_new(const Shape *shape);
void shape_free(const Shape *shape, void *object);
/* The filter is applied to each text that is not ours. */
void *shape_copy(const Shape *shape, const void *object, const TextFilter *filter);
/* Straight to text, since a tree of JSON would take ten times the memory. */
void shape_print(const Shape *shape, const void *object, Printer printer);
/* Unknown keys are passed over. */
void *shape_read(const Shape *shape, const Json *json, GError **error);
