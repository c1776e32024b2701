/* Fills a struct from a map, as a table of its keys describes. */
#pragma once

#include "spec/document.h"

typedef enum {
    FIELD_TEXT,    /* char *, not blank */
    FIELD_NAME,    /* char *, which YAML must not have altered */
    FIELD_PATH,    /* char *, normal and relative */
    FIELD_CODE,    /* GBytes *, which YAML must not have altered */
    FIELD_FLAG,    /* bool */
    FIELD_COUNT,   /* unsigned, at least 1 */
    FIELD_SECONDS, /* double, above 0 */
    FIELD_SIZE,    /* guint64 */
    FIELD_WORDS,   /* GPtrArray of char * */
    FIELD_SOME,    /* the same, or one word by itself */
    FIELD_ENV,     /* GPtrArray of "NAME=value" */
    FIELD_LIST,    /* const Node *, for the caller to read */
} FieldKind;

/* A table of these ends with a NULL key. */
typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
    /* For a required key, what to write there. */
    const char *needed_as;
} Field;

typedef struct {
    const Field *fields;
    void *target;
} FieldGroup;

/* `groups` ends with NULL fields. `what` is as in "a mutant". False if `map` is no map. */
bool fields_read(const Node *map, const char *what, const FieldGroup *groups, Problems *problems);
/* Frees what `fields_read` stored. */
void fields_clear(const Field *fields, void *target);

/* One value, as FIELD_NAME or FIELD_PATH would read it. NULL after a problem. */
char *field_name(const Node *value, const char *key, Problems *problems);
char *field_path(const Node *value, const char *key, Problems *problems);
