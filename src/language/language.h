/* All that mutate knows of a language. Each is a folder here, and a name in meson.build. */
#pragma once

#include "language/match.h"

/* One of ast-grep's grammars, and the files that it reads. */
typedef struct {
    const char *name;
    const char *const *suffixes;
    /* From src/language/. With none, the language has no operators for these files. */
    const char *const *rule_folders;
    /* The code lies inside markup, so the language's canary has no effect. */
    bool is_markup;
    /* A pattern for the programs that the `#!` line of such a file names. */
    const char *interpreters;
    /* A command that takes files, and writes FILE.error beside each that does not parse. A word
     * that starts with `@` stands for the text of that asset. A compiled language needs none. */
    const char *const *checker;
    /* In its place, where mutate has a parser of its own. */
    bool (*parses)(GBytes *text, GError **error);
} Grammar;

/* A `checker`, from a command that checks one file. */
#define CHECK_EACH(command) \
    WORDS("sh", "-c",       \
          ("for f; do " command " \"$f\" >\"$f.error\" 2>&1 && : >\"$f.error\"; done"), "sh")

/* Every member but `grammars` is optional. */
typedef struct {
    /* Ends with a NULL name. */
    const Grammar *grammars;
    /* It is no general-purpose language. */
    bool is_script;
    /* Patterns for paths from a package's folder: of tests, and of files that only serve tests,
     * builds or documentation. */
    const char *tests;
    const char *auxiliary;
    /* Patterns for the name, and for the text, of a file that surely defines tests. */
    const char *test_names;
    const char *test_definition;
    /* A file may hold both production code and its tests. */
    bool has_inline_tests;
    /* The stem of a file that stands for its folder. */
    const char *index_stem;
    bool (*is_package)(const char *folder);
    /* Whether a file only serves tests or builds, where its path cannot tell. */
    bool (*is_auxiliary)(const char *root, const char *path);

    /* The whole line that a control adds. */
    const char *comment;
    Mutant *(*canary)(const Mutant *mutant);
    /* A build may leave out some lines of a file, so each place needs a canary of its own. */
    bool is_compiled;
    /* The condition under which a whole file is compiled, or NULL. */
    char *(*file_condition)(const char *root, const char *path);
    /* A built copy of a file in a package, which tests might load in its place, or NULL. */
    char *(*find_built_copy)(const char *root, const char *package, const char *path);
    /* How to have tests load the source, and not a copy. */
    const char *copy_advice;

    /* A command that says where probes go, as probes.h describes. It ends with a script's asset. */
    const char *const *prober;

    /* A line can be broken only behind a backslash. */
    bool joins_lines;
    /* Its macros keep the parser from reading much sound code. */
    bool has_preprocessor;
    /* Adds the matches that no single rule can find. */
    void (*add_matches)(const Source *source, GPtrArray *matches);

    /* Removes what its tools have cached of a file that has just been written. */
    void (*forget_cache)(int folder, const char *name);
    /* Whatever the runner, these variables are unset, and those name build folders. */
    const char *const *unset_variables;
    const char *const *build_folder_variables;
} Language;

/* Ends with NULL. */
extern const Language *const languages[];

/* Never NULL: a file in no known language gets one whose members are all absent. */
const Language *language_of(const char *path);
/* NULL for a file in no known language. */
const Grammar *grammar_of(const char *path);
/* The same, but a file with no known suffix goes by its `#!` line. */
const Grammar *grammar_of_source(const Source *source);
bool language_has_operators(const char *path);
/* The names of the grammars that have operators, with commas between. */
char *language_names(void);
void language_forget_cache(int folder, const char *name);
