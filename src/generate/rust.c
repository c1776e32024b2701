#include "generate/rust.h"

#include "base/files.h"

typedef struct {
    const Match *match;
    bool branches;
    bool runs_command;
} Function;

static char *condition_in(const char *root, const char *file, const char *module)
{
    g_autofree char *path = path_join(root, file);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    g_autofree char *name = g_regex_escape_string(module, -1);
    g_autofree char *pattern = g_strdup_printf("(?m)^[ "
                                               "\\t]*(#\\[cfg\\(.*?\\)\\])\\s*(#\\[.*\\]\\s*|//"
                                               ".*\\s*)*(pub(\\(.*?\\))?\\s+)?mod\\s+%s\\s*;",
                                               name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return regex && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *rust_module_condition(const char *root, const char *path)
{
    if (!g_str_has_suffix(path, ".rs"))
        return NULL;
    g_autofree char *module = g_str_equal(path_name(path), "mod.rs")
                                  ? path_folder(path)
                                  : g_strndup(path, strlen(path) - strlen(".rs"));
    g_autofree char *folder = path_folder(module);
    for (const char *const *ending = WORDS("/mod.rs", "/lib.rs", "/main.rs", ".rs"); *ending;
         ending++) {
        g_autofree char *parent = g_strconcat(folder, *ending, NULL);
        char *condition = condition_in(root, parent, path_name(module));
        if (condition)
            return condition;
    }
    g_autofree char *parent = path_join(folder, "mod.rs");
    return *folder && !g_str_equal(path_name(folder), "src") ? rust_module_condition(root, parent)
                                                             : NULL;
}

bool rust_is_test_module(const char *root, const char *path)
{
    g_autofree char *condition = rust_module_condition(root, path);
    return condition &&
           g_regex_match_simple("^#\\[cfg\\((test|not\\(test\\)|all\\(([^()]*, *)?test\\b.*\\))\\)",
                                condition, G_REGEX_RAW, 0);
}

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

GArray *rust_command_wrappers(const Source *source, const GPtrArray *matches)
{
    g_autoptr(GArray) functions = g_array_new(FALSE, FALSE, sizeof(Function));
    if (strstr(source->text, "Command"))
        FOR_EACH (const Match, match, matches)
            if (match->role == ROLE_FUNCTION)
                g_array_append_vals(functions, &(Function){.match = match}, 1);
    while (spread(functions, matches))
        continue;
    GArray *bodies = g_array_new(FALSE, FALSE, sizeof(Span));
    for (unsigned i = 0; i < functions->len; i++) {
        const Function *function = &g_array_index(functions, Function, i);
        if (function->runs_command && !function->branches)
            g_array_append_val(bodies, function->match->span);
    }
    return bodies;
}
