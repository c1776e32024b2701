#include "language/rust/rust.h"

#include "base/files.h"
#include "base/text.h"
#include "language/edits.h"
#include "language/list.h"

static bool is_package(const char *folder)
{
    return file_exists(folder, "Cargo.toml");
}

/* Rust parses what `cfg` leaves out, so a syntax error would be noticed there too. An unknown
 * name is not. This replaces the first name or literal from the place on, or else the last one
 * before it, that is used and not being declared. */
static Mutant *canary(const Mutant *mutant)
{
    static const char pattern[] =
        "(?://.*|'[a-z_]\\w*\\b(?!')|\\b(?:let(?: "
        "mut)?|fn|for|mod|struct|enum)\\s+\\w+|#!?\\[.*?\\]|"
        "\\b(?:as|async|await|break|const|continue|crate|dyn|else|if|impl|in|let|loop|match|move|"
        "mut|pub|ref|return|static|super|type|unsafe|use|where|while|_)\\b|\\w+\\s*:(?!:))(*SKIP)(*"
        "F)|"
        "b?\"(?:\\\\.|[^\"\\\\])*\"|b?'(?:\\\\.|[^'\\\\])'|\\w+";
    const Source *source = mutant->source;
    size_t place = mutant_first_change(mutant);
    size_t from = text_line_start(source->text, place);
    size_t to = text_line_end(source->text, source->size, MAX(mutant_end(mutant), place + 1) - 1);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    int end = 0;
    g_regex_match_full(regex, source->text + from, (gssize)(to - from), 0, 0, &match, NULL);
    for (; g_match_info_matches(match) && from + end <= place; g_match_info_next(match, NULL))
        g_match_info_fetch_pos(match, 0, &start, &end);
    return start < 0 ? canary_at_change(mutant, " compile_error!{\"mutate canary\"} ")
                     : mutant_new(source, from + start, from + end, "mutate_canary");
}

const Language rust_language = {
    .grammars =
        (const Grammar[]){
            {.name = "Rust", .suffixes = WORDS(".rs"), .rule_folders = WORDS("rust/rules")}, {0}},
    .tests = "(^|/)tests?\\.rs$",
    .auxiliary = "^build\\.rs$",
    .test_definition = "(?m)^\\s*#\\[(\\w+::)?test\\b",
    .has_inline_tests = true,
    .index_stem = "mod",
    .is_package = is_package,
    .is_auxiliary = rust_is_test_module,
    .comment = "// " CONTROL_REMARK,
    .canary = canary,
    .is_compiled = true,
    .file_condition = rust_module_condition,
    .add_matches = rust_drop_command_wrappers,
    .build_folder_variables =
        WORDS("CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"),
};
