#include "verdict/reach.h"

bool reach_follows_from(Verdict verdict, bool is_compiled)
{
    return verdict == VERDICT_KILLED && !is_compiled;
}

Reach reach_of_canary(const Decision *canary)
{
    if (canary->verdict == VERDICT_KILLED || canary->verdict == VERDICT_UNVIABLE ||
        canary->reason == REASON_MISSING || canary->reason == REASON_OUTSIDE ||
        canary->reason == REASON_CRASH)
        return REACH_BY_CANARY;
    return canary->verdict == VERDICT_SURVIVED ? REACH_NONE : REACH_UNKNOWN;
}

Verdict reach_verdict(Reach reach, const Decision *canary, bool is_gate, bool has_excuse,
                      Reason *reason)
{
    /* To a gate, code that no test loads is as untested as code can be. */
    bool counts =
        reach == REACH_BY_KILL || reach == REACH_BY_CANARY || (is_gate && reach == REACH_NONE);
    *reason = counts ? REASON_NONE : reach == REACH_UNKNOWN ? canary->reason : REASON_UNREACHED;
    return !counts ? VERDICT_INCONCLUSIVE : has_excuse ? VERDICT_EQUIVALENT : VERDICT_SURVIVED;
}
