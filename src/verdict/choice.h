/* Which tests a mutant needs, given who executes what. */
#pragma once

#include "verdict/coverage.h"

/* A set of tests, which are run in the order of the coverage's baseline. */
typedef struct {
    const Coverage *coverage;
    /* For each passing test. */
    bool *chosen;
} Choice;

Choice choice_new(const Coverage *coverage);
void choice_clear(Choice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)

/* The tests that run first: those that execute the site, and earlier ones that write its state. Of
 * those that only load it, there may be thousands, so it takes the likeliest that fit in a short
 * time. `likely` has units, or is NULL. */
void choice_add_first(Choice *choice, const Site *site, const Selection *likely);
/* One test that loads the site's file, if any does, and as near to the site as can be. */
void choice_add_loader(Choice *choice, const Site *site);
/* The tests that execute the site, or else one that loads it. */
void choice_add_executors(Choice *choice, const Site *site);
/* The tests that execute any function of the site's file. */
void choice_add_file(Choice *choice, const Site *site);
/* The tests that have at least this part in the site. */
void choice_add_parts(Choice *choice, const Site *site, Part least);
/* The tests that may read a target as text. */
void choice_add_readers(Choice *choice);
/* What a survivor must pass: those too that may see the state which it leaves, or its text. With
 * `from_start`, also those that run earlier in the same process. */
void choice_add_witnesses(Choice *choice, const Site *site, bool from_start);
void choice_add_if(Choice *choice, bool (*accepts)(const Test *test, const void *data),
                   const void *data);

unsigned choice_count(const Choice *choice);
/* The chosen tests. Units that have a process each come in the order of `likely`, if given. */
Selection *choice_tests(const Choice *choice, const Selection *likely);
/* The whole units that hold them. */
Selection *choice_units(const Choice *choice, const Selection *likely);
