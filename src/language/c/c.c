/* C and C++. */
#include "language/edits.h"
#include "language/list.h"

static Mutant *canary(const Mutant *mutant)
{
    return canary_at_change(mutant, "\n#error mutate canary\n");
}

static const Grammar grammars[] = {
    {.name = "C", .suffixes = WORDS(".c", ".h"), .rule_folders = WORDS("c/rules")},
    {.name = "Cpp",
     .suffixes =
         WORDS(".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".c++", ".inl", ".ipp", ".tpp")},
    {0},
};

const Language c_language = {
    .grammars = grammars,
    .tests = "(^|/)tests?([_-][^/]*)?\\.\\w+$|[_-](unit)?tests?\\.c\\w*$",
    .auxiliary = "^fuzz/",
    .comment = "/* " CONTROL_REMARK " */",
    .canary = canary,
    .is_compiled = true,
    .joins_lines = true,
    .has_preprocessor = true,
};
