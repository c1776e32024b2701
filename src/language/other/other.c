/* General-purpose languages of which mutate knows only the suffixes. */
#include "language/list.h"

static const Grammar grammars[] = {
    {.name = "CSharp", .suffixes = WORDS(".cs")},   {.name = "Cython", .suffixes = WORDS(".pyx")},
    {.name = "Java", .suffixes = WORDS(".java")},   {.name = "Kotlin", .suffixes = WORDS(".kt")},
    {.name = "Php", .suffixes = WORDS(".php")},     {.name = "Ruby", .suffixes = WORDS(".rb")},
    {.name = "Swift", .suffixes = WORDS(".swift")}, {0},
};

const Language other_language = {.grammars = grammars};
