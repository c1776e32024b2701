#include "base/files.h"
#include "language/edits.h"
#include "language/list.h"

static bool is_package(const char *folder)
{
    return file_exists(folder, "go.mod");
}

static Mutant *canary(const Mutant *mutant)
{
    return canary_at_change(mutant, "\n#mutate canary\n");
}

const Language go_language = {
    .grammars =
        (const Grammar[]){
            {.name = "Go", .suffixes = WORDS(".go"), .rule_folders = WORDS("go/rules")}, {0}},
    .tests = "_test\\.go$",
    .auxiliary = "\\.pb\\.go$",
    .is_package = is_package,
    .comment = "// " CONTROL_REMARK,
    .canary = canary,
    .is_compiled = true,
};
