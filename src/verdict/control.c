#include "verdict/control.h"

enum {
    MAJORITY_TOGETHER = 2,
    PASSES_ALONE = 4
};

Outcome outcome_of_control(const Decision *control)
{
    if (control->verdict != VERDICT_SURVIVED)
        return OUTCOME_VOID;
    return control->against_shortcut ? OUTCOME_GO_COLD : OUTCOME_STANDS;
}

Outcome outcome_of_blind_run(const Reading *reading)
{
    return reading_is_failure(reading) ? OUTCOME_VOID : OUTCOME_STANDS;
}

Method method_after(Method first, Method last, Outcome outcome)
{
    /* The other workers, or the probes, may be what spoke against the shortcut. */
    return (Method){.jobs = outcome == OUTCOME_GO_ALONE ? 1 : last.jobs,
                    .shortcut = outcome != OUTCOME_GO_COLD && first.shortcut,
                    .traces = outcome != OUTCOME_GO_UNTRACED && last.traces};
}

ClashStep clash_next(ClashTally tally)
{
    if (tally.passed_together == MAJORITY_TOGETHER || tally.failed_alone)
        return CLASH_NOT_SHOWN;
    if (tally.failed_together < MAJORITY_TOGETHER)
        return CLASH_TRY_TOGETHER;
    return tally.passed_alone < PASSES_ALONE ? CLASH_TRY_ALONE : CLASH_SHOWN;
}
