/* A function that only runs a command has no result for a test to check. */
#include "language/rust/rust.h"

typedef struct {
    const Match *match;
    bool branches;
    bool runs_command;
} Function;

static bool holds(const Function *function, const Match *inner)
{
    return function->match->span.start <= inner->span.start &&
           inner->span.end <= function->match->span.end;
}

static bool calls_runner(const GArray *functions, const Match *call)
{
    for (unsigned i = 0; i < functions->len; i++) {
        const Function *callee = &g_array_index(functions, Function, i);
        if (callee->runs_command && g_strcmp0(callee->match->name, call->name) == 0)
            return true;
    }
    return false;
}

/* Returns whether it found one more function that runs a command. */
static bool spread(GArray *functions, const GPtrArray *matches)
{
    bool found = false;
    FOR_EACH (const Match, match, matches) {
        bool runs = match->role == ROLE_COMMAND ||
                    (match->role == ROLE_CALL && calls_runner(functions, match));
        for (unsigned i = 0; (runs || match->role == ROLE_BRANCH) && i < functions->len; i++) {
            Function *function = &g_array_index(functions, Function, i);
            if (!holds(function, match))
                continue;
            found = found || (runs && !function->runs_command);
            function->runs_command |= runs;
            function->branches |= match->role == ROLE_BRANCH;
        }
    }
    return found;
}

void rust_drop_command_wrappers(const Source *source, GPtrArray *matches)
{
    g_autoptr(GArray) functions = g_array_new(FALSE, FALSE, sizeof(Function));
    if (strstr(source->text, "Command"))
        FOR_EACH (const Match, match, matches)
            if (match->role == ROLE_FUNCTION)
                g_array_append_vals(functions, &(Function){.match = match}, 1);
    while (spread(functions, matches))
        continue;
    for (unsigned i = 0; i < functions->len; i++) {
        const Function *function = &g_array_index(functions, Function, i);
        if (function->runs_command && !function->branches)
            g_ptr_array_add(matches,
                            match_new(ROLE_DROP_EXACT, function->match->span,
                                      "whole bodies of functions that only run a command"));
    }
}
