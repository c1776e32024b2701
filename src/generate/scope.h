/* The lines that a gate covers. */
#pragma once

#include "generate/standing.h"
#include "repo/repo.h"

typedef struct {
    /* From the repository's root. */
    char *path;
    const Source *source;
    /* A bool for each line, from line 0. */
    GArray *changed;
} ChangedFile;

/* Production source at or below one path. */
typedef struct {
    Sources *sources;
    const Config *config;
    const char *path;
    /* Of ChangedFile, and each by its Source. */
    GPtrArray *files;
    GHashTable *by_source;
    /* The paths that get no mutants, by why not, and all of those as a set. */
    GPtrArray *left_out[STANDING_COUNT];
    GHashTable *named;
} Scope;

/* It borrows all three, and reads each file that it takes into `sources`. */
Scope *scope_new(Sources *sources, const Config *config, const char *path);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

/* The lines that a diff adds. It must fit the files as they are. With a `folder`, it is the
 * user's, and its paths may start there and have any prefix. */
bool scope_add_diff(Scope *scope, GBytes *diff, const char *folder, GError **error);
/* Every line of these files. */
bool scope_add_files(Scope *scope, const GPtrArray *paths, GError **error);
/* To and from a list of "path:first-last". */
void scope_list_lines(const Scope *scope, GPtrArray *ranges);
bool scope_add_lines(Scope *scope, const GPtrArray *ranges, GError **error);

ChangedFile *changed_file_new(const Source *source, unsigned first, unsigned last);
void changed_file_free(ChangedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChangedFile, changed_file_free)
bool changed_file_has(const ChangedFile *file, unsigned line);
