#include "verdict/reach.h"

bool reach_follows_from(Verdict verdict, bool is_compiled)
{
    return verdict == VERDICT_KILLED && !is_compiled;
}

Reach reach_of_canary(const Decision *canary, bool is_meant_to_build)
{
    if (canary->verdict == VERDICT_UNVIABLE)
        return is_meant_to_build ? REACH_UNKNOWN : REACH_BY_CANARY;
    if (canary->verdict == VERDICT_KILLED || canary->reason == REASON_MISSING ||
        canary->reason == REASON_OUTSIDE || canary->reason == REASON_CRASH)
        return REACH_BY_CANARY;
    return canary->verdict == VERDICT_SURVIVED ? REACH_NONE : REACH_UNKNOWN;
}

Verdict reach_verdict(Reach reach, bool is_gate, bool has_excuse, Reason *reason)
{
    /* To a gate, code that no test loads is as untested as code can be. */
    bool counts = reach < REACH_NONE || (is_gate && reach == REACH_NONE);
    *reason = counts ? REASON_NONE : REASON_UNREACHED;
    return !counts ? VERDICT_INCONCLUSIVE : has_excuse ? VERDICT_EQUIVALENT : VERDICT_SURVIVED;
}
