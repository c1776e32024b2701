/* What a run is asked to do. */
#pragma once

#include "runner/results.h"

/* How a runner that `traces` is to watch a run. */
typedef enum {
    WATCH_NONE,
    /* It may stop a test that has used up its patience. That proves nothing. */
    WATCH_HASTY,
    /* It stops such a test if probes have also fired a great many times. */
    WATCH_COUNTED,
    /* It tells which test fires which probe. */
    WATCH_TRACED,
} Watch;

/* Which tests a run is to run. */
typedef struct {
    /* Borrowed names, in the order to run them. A folder stands for the tests found in it. */
    GPtrArray *units;
    /* Borrowed Tests, or NULL for all in those units. A runner may run more than these. */
    GPtrArray *tests;
    /* The run may stop at its first failure. */
    bool bail;
    Watch watch;
    /* The processor seconds that one test may take. A traced run may have 0, for any number. */
    double patience;
    /* The units, as a set. */
    GHashTable *index;
} Selection;

Selection *selection_new(void);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)
void selection_add_unit(Selection *selection, const char *unit);
bool selection_has_unit(const Selection *selection, const char *unit);
void selection_add_test(Selection *selection, const Test *test);
/* Adds the other's units in its order, and its tests if `with_tests`. */
void selection_extend(Selection *selection, const Selection *other, bool with_tests);
/* The selected names in one unit, or in all if that is NULL. Where none is selected, it holds one
 * name that no test has, since to most runners no filter means every test. */
GPtrArray *selection_names(const Selection *selection, const char *unit);
/* A regular expression for exactly these names. */
char *names_pattern(const GPtrArray *names);
