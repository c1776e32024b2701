#include "verdict/control.h"

Outcome outcome_of_control(Method method, const Decision *control, const Reading *first)
{
    bool survived = control->verdict == VERDICT_SURVIVED;
    bool tried_alone = control->reason == REASON_REFUSED || control->reason == REASON_FLAKY;
    if (method.shortcut && !first->faithful && !tried_alone)
        return OUTCOME_GO_COLD;
    if (method.jobs > 1 && (survived ? control->unsteady : !tried_alone))
        return OUTCOME_GO_ALONE;
    return survived ? OUTCOME_STANDS : OUTCOME_VOID;
}

Outcome outcome_of_mutant(Method method, const Decision *mutant)
{
    /* If other workers could fail a harmless mutant once, they may have done so twice. */
    bool disturbed = method.jobs > 1 && mutant->unsteady && mutant->verdict == VERDICT_SURVIVED;
    return disturbed ? OUTCOME_GO_ALONE : OUTCOME_STANDS;
}

Outcome outcome_of_blind_run(const Reading *reading)
{
    return reading_is_failure(reading) ? OUTCOME_VOID : OUTCOME_STANDS;
}

Method method_after(Method first, Method last, Outcome outcome)
{
    /* The other workers may be what spoke against the shortcut. */
    return outcome == OUTCOME_GO_ALONE ? (Method){1, first.shortcut} : (Method){last.jobs, false};
}
