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

typedef struct {
    const char *key;
    MemberKind kind;
    size_t offset;
    bool required;
    const char *const *names;
    const Shape *shape;
} Member;

struct Shape {
    size_t size;
    GDestroyNotify free;
    /* Ends with a NULL key. */
    const Member *members;
};

/* Zeroed, with each list empty. */
void *shape_new(const Shape *shape);
void shape_free(const Shape *shape, void *object);
void shape_write(const Shape *shape, const void *object, Json *json);
/* Unknown keys are passed over. */
void *shape_read(const Shape *shape, const Json *json, GError **error);
