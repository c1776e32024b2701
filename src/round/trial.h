/* From the round's own types to the record's. */
#pragma once

#include "record/record.h"
#include "round/plan.h"

/* A mutant, and its entry in the record. */
typedef struct {
    const Mutant *mutant;
    Entry *entry;
} Trial;

/* Adds an entry for the mutant to the record, with no verdict. */
Trial *trial_new(const Mutant *mutant, Record *record);
/* Adds the hashes of the plan's files that the record lacks. */
void plan_list_files(const Plan *plan, Record *record);
TestName *test_name_of(const Test *test);
