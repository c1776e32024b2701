#include "language/edits.h"
#include "language/list.h"

static Mutant *canary(const Mutant *mutant)
{
    return canary_at_top(mutant, "#!.*\\n", "echo 'error: mutate canary' >&2; exit 97\n");
}

const Language shell_language = {
    .grammars = (const Grammar[]){{.name = "Bash",
                                   .suffixes = WORDS(".sh", ".bash"),
                                   .interpreters = "(ba|da)?sh",
                                   .checker = CHECK_EACH("bash -O extglob -n")},
                                  {0}},
    .is_script = true,
    .comment = "# " CONTROL_REMARK,
    .canary = canary,
};
