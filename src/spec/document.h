/* One YAML or JSON document as a tree in which every node knows its place. No type is guessed:
 * a scalar is its text. */
#pragma once

#include "spec/problems.h"

#define QUOTE_HINT "put code in single quotes, or in a |2- block if it has several lines"

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
    /* JSON's null. */
    NODE_NULL,
    /* A tag, an anchor or an alias, which has been reported already. */
    NODE_REFUSED,
} NodeKind;

typedef struct {
    NodeKind kind;
    Place place;
    char *text;
    size_t size;
    bool unquoted;
    /* Unquoted, and YAML has dropped a `#` and what follows, or joined lines. */
    bool altered;
    /* A list's items; a map's keys and values, in turn. */
    GPtrArray *children;
} Node;

/* NULL if it does not parse. */
Node *document_parse(GBytes *bytes, Problems *problems);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

/* The value of a key in a map, or NULL. */
const Node *node_get(const Node *map, const char *key);
/* The place of that value, or else of the map. */
Place node_place_of(const Node *map, const char *key);

/* Whether any YAML reader would take it, with none of the limits on a spec. */
bool document_is_yaml(GBytes *bytes, GError **error);
