/* Whether an attempt at a round stands, and how the next is made if it does not. */
#pragma once

#include "verdict/verdict.h"

/* How an attempt makes its runs. */
typedef struct {
    unsigned jobs;
    bool shortcut;
} Method;

typedef enum {
    OUTCOME_STANDS,
    /* The shortcut differs from a cold run. */
    OUTCOME_GO_COLD,
    /* Workers disturb each other. */
    OUTCOME_GO_ALONE,
    OUTCOME_VOID,
} Outcome;

/* `first` is the control's first run. */
Outcome outcome_of_control(Method method, const Decision *control, const Reading *first);
Outcome outcome_of_mutant(Method method, const Decision *mutant);
/* Of a mutant's run with no test selected. */
Outcome outcome_of_blind_run(const Reading *reading);
/* Each new attempt has fewer workers or no shortcut, so there are at most four. */
Method method_after(Method first, Method last, Outcome outcome);
