/* What one of ast-grep's rules found in a file. */
#pragma once

#include "spec/anchor.h"

/* What a rule's match is. A rule says so with `role` or `drop` in its metadata. */
typedef enum {
    ROLE_MUTANT,
    /* No test could kill a mutant in here. */
    ROLE_DROP,
    /* Nor one that replaces just this span. Only a language's `add_matches` gives it. */
    ROLE_DROP_EXACT,
    ROLE_FILE,
    ROLE_UNPARSED,
    ROLE_COMMENT,
    /* Compiled only under the condition `name`. */
    ROLE_CONDITION,
    ROLE_FUNCTION,
    ROLE_BRANCH,
    ROLE_COMMAND,
    ROLE_CALL,
    /* The parser sees only tokens in here. */
    ROLE_TOKENS,
} Role;

typedef struct {
    Role role;
    /* What the rule captured as $AT, or else all that it matched. */
    Span span;
    /* Interned: the operator, or why mutants are dropped. */
    const char *label;
    const char *message;
    /* What it captured as $NAME, or NULL. */
    char *name;
    /* For a mutant: each text that can take the span's place. */
    GPtrArray *replacements;
} Match;

Match *match_new(Role role, Span span, const char *label);
void match_free(Match *match);
