/* A spec: the tests that judge, the mutants, and how to run the tests. */
#pragma once

#include "base/files.h"
#include "spec/fields.h"
#include "spec/mutant.h"

#define SPEC_LIMIT MEGABYTES(16)

/* The keys that a spec shares with the gate's config. NULL or 0 where one is not given. */
typedef struct {
    char *runner;
    char *root;
    GPtrArray *command;
    GPtrArray *args;
    GPtrArray *env;
    GPtrArray *build;
    unsigned jobs;
    double timeout;
    guint64 memory;
    Place runner_place;
    Place root_place;
} RunKeys;

/* A test file, or what a runner has in place of files. */
typedef struct {
    char *name;
    Place place;
} ListedTest;

typedef struct {
    char *about;
    char *package;
    unsigned schema_version;
    RunKeys run;
    /* Of ListedTest. */
    GPtrArray *tests;
    Place tests_place;
    /* Of Mutant. */
    GPtrArray *mutants;
    /* Only while it is being read. */
    const Node *tests_node;
    const Node *mutants_node;
} Spec;

extern const Field spec_fields[];
extern const Field run_fields[];
extern const Field mutant_fields[];

Spec *spec_new(void);
void spec_free(Spec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spec, spec_free)

/* Reads as much as can be read, so that later checks can add their problems to these. */
Spec *spec_parse(GBytes *bytes, Problems *problems);
/* Reads each mutant's file into `sources`, and finds its place there. */
void spec_anchor(Spec *spec, Sources *sources, Problems *problems);
const Mutant *spec_find(const Spec *spec, const char *id);

void spec_add_test(Spec *spec, const char *name, Place place);
void spec_read_tests(Spec *spec, const Node *list, Problems *problems);
/* Checks what `run_fields` read from `map`, and notes its places. */
void run_keys_check(RunKeys *run, const Node *map, Problems *problems);
/* `copy` must be empty. */
void run_keys_copy(RunKeys *copy, const RunKeys *run);
