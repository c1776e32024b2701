/* cmocka, and a short way to write a run's results. */
#pragma once

#include "verdict/baseline.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

// NOLINTBEGIN(bugprone-macro-parentheses): a name cannot be bracketed
#define FOR_ROWS(row, table) \
    for (__typeof__(&(table)[0]) row = (table); row < (table) + G_N_ELEMENTS(table); row++)
// NOLINTEND(bugprone-macro-parentheses)

static inline GBytes *bytes_of(const char *text)
{
    return g_bytes_new_static(text, strlen(text));
}

static inline void assert_says(const char *text, const char *words)
{
    if (!text || !strstr(text, words))
        assert_string_equal(text ? text : "nothing", words);
}

/* Results from words such as "a+ b- other/c~ !exit". After a test's name, + passed, - failed,
 * ~ skipped, ? unfinished and * passed on a retry. Its unit is "t" unless one is given. */
Results *results_of(const char *script);
Baseline *baseline_of(const char *script);
