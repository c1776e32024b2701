/* Mutants for text that the parser leaves as mere tokens, such as the body of a macro. */
#pragma once

#include "language/match.h"

/* A Match for each operator, flag and number in the span, outside strings and comments. */
GPtrArray *tokens_match(const Source *source, Span span);
/* A decimal number plus one, with its fraction or suffix kept. NULL for other text. */
char *token_next_number(const char *number);
