/* The languages that mutants are generated for, and which of their files are production source. */
#pragma once

#include "base/base.h"

typedef struct {
    /* ast-grep's name for it. */
    const char *name;
    const char *const *suffixes;
    /* Folders of rules/. */
    const char *const *rule_folders;
    /* Patterns for paths from a package's folder: of tests, and of files that only serve tests,
     * builds or documentation. */
    const char *tests;
    const char *auxiliary;
    /* Its macros keep the parser from reading much sound code, so only the compiler can say that
     * a file is broken. */
    bool has_preprocessor;
} Dialect;

/* NULL for a file in no such language. */
const Dialect *dialect_of(const char *path);
bool dialect_knows(const char *path);
/* In one of those, or in another programming language. */
bool dialect_is_code(const char *path);
bool dialect_is_test(const char *path);
/* The nearest folder above a file that has a package's manifest, or else "". */
char *dialect_package_of(const char *root, const char *path);
/* The folders above `gated` count only as far up as the file's package. All are from `root`. */
bool dialect_is_production(const char *root, const char *gated, const char *path);
