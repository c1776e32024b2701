/* What one run showed, in the same terms for every runner. It holds facts, and no verdict. */
#pragma once

#include "process/ending.h"

typedef enum {
    TEST_PASSED,
    TEST_FAILED,
    TEST_SKIPPED,
    /* It began, or may have, and has no result. */
    TEST_UNFINISHED,
} TestStatus;

typedef struct {
    /* The test file, or whatever the runner has in place of files. Units and projects are
     * interned, so they compare as pointers. */
    const char *unit;
    /* "" unless the runner has several. */
    const char *project;
    char *name;
    /* From 0, among the `twins` that share its unit, project and name. */
    unsigned ordinal;
    unsigned twins;
    TestStatus status;
    /* An earlier attempt failed. */
    bool retried;
    char *message;
    double seconds;
} Test;

/* A unit that cannot load, or with a NULL unit the whole suite. */
typedef struct {
    const char *unit;
    char *message;
} LoadError;

/* A test program died in the case that follows the `finished` ones, and its runner failed it. */
typedef struct {
    const char *unit;
    unsigned finished;
} Casualty;

/* What a traced run executed during one test, or between tests. */
typedef struct {
    /* With no unit, it was outside of any. With no name, it was outside of the unit's tests. */
    const char *unit;
    char *name;
    /* `name` is how the names of a group of tests begin. */
    bool is_group;
    /* It read a target as text, or started a process that may have. */
    bool reads;
    /* Of unsigned, ascending. */
    GArray *probes;
} Execution;

typedef struct {
    /* Of Execution. */
    GArray *executions;
    /* As sets of numbers: the probes that fired in another process or thread than the runner's,
     * and those of them that fired while it ran no unit. */
    GHashTable *foreign;
    GHashTable *outside;
    /* Why the runner cannot tell, or NULL. */
    char *obstacle;
} Trace;

typedef struct {
    /* Of Test, in the order defined. */
    GPtrArray *tests;
    GArray *load_errors;
    GArray *casualties;
    /* Each of these is the first such message, or NULL. */
    char *build_error;
    char *unreadable;
    /* A failure that belongs to no test. */
    char *outside;
    /* All that a type checker inside the runner said. */
    char *type_error;
    /* The runner got as far as its tests. */
    bool began;
    /* A report lacks its end. */
    bool cut_off;

    /* Of the run's commands: the first that did not succeed, and the time of all. */
    Ending ending;
    char *output;
    char *version;
    /* The program that ran the tests' code, if the runner tells. */
    char *interpreter;
    /* From a runner that stays alive: the SHA-256 of each target as it was loaded, by path, and
     * what the run used that may differ from a new process. */
    GHashTable *loaded;
    char *tainted;
    /* The runner has parsed a planted file without a fault. */
    bool parsed;
    /* One of those hashes is not that of the file as it was on disk. */
    bool stale;
    /* Another copy of a target that the tests loaded, by the target's path. */
    GHashTable *other_copies;

    /* Of a traced run. */
    Trace trace;
    /* It was stopped in a loop that had gone round far too often. */
    bool runaway;

    GHashTable *index;
} Results;

Results *results_new(void);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

Test *results_add(Results *results, const char *unit, const char *project, const char *name,
                  TestStatus status);
void results_add_load_error(Results *results, const char *unit, const char *message);
/* Keeps the first line of `message` in `*slot`, unless that is filled. */
void results_note(char **slot, const char *message);
/* Numbers the twins, once every test has its final name. */
void results_seal(Results *results);
/* The test with the same unit, project, name and ordinal. */
const Test *results_find(const Results *results, const Test *like);

bool test_is_twin(const Test *test, const Test *other);
/* As in "a.test.ts > adds". With no name, it is the unit's. */
char *test_label(const Test *test);
