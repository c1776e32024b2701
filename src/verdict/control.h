/* Whether an attempt at a round stands, and how the next is made if it does not. One unclear run
 * ends no attempt. Only a cause that is shown to be general does. */
#pragma once

#include "verdict/verdict.h"

/* How an attempt makes its runs. */
typedef struct {
    unsigned jobs;
    bool shortcut;
    /* It finds out which tests execute each mutant. */
    bool traces;
} Method;

typedef enum {
    OUTCOME_STANDS,
    /* The shortcut differs from a cold run. */
    OUTCOME_GO_COLD,
    /* Workers disturb each other. */
    OUTCOME_GO_ALONE,
    /* Nothing can be learnt from a traced run. */
    OUTCOME_GO_UNTRACED,
    OUTCOME_VOID,
} Outcome;

Outcome outcome_of_control(const Decision *control);
/* Of a mutant's run with no test selected. */
Outcome outcome_of_blind_run(const Reading *reading);
/* Neither workers nor tracing come back, and the shortcut only as they go, so attempts end. */
Method method_after(Method first, Method last, Outcome outcome);

/* Whether workers disturb each other is tried on clean code: by all at once, and by one alone. */
typedef struct {
    unsigned passed_together;
    unsigned failed_together;
    unsigned passed_alone;
    unsigned failed_alone;
} ClashTally;

typedef enum {
    CLASH_TRY_TOGETHER,
    CLASH_TRY_ALONE,
    CLASH_SHOWN,
    CLASH_NOT_SHOWN,
} ClashStep;

ClashStep clash_next(ClashTally tally);
