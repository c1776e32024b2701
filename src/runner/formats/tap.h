/* TAP, versions 12 to 14, and cmocka's dialect of it, which has a plan for each group. */
#pragma once

#include "runner/results.h"

typedef struct {
    /* There was a plan. */
    bool planned;
    /* There were as many tests as planned, and no "Bail out!". */
    bool complete;
    /* Tests at the top level. */
    unsigned finished;
} TapSummary;

/* Adds each test and subtest to the results. Lines that are not TAP are passed over. */
TapSummary tap_parse(GBytes *text, const char *unit, Results *results);
