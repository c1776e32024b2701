#include "verdict/status.h"

const char *const status_names[] = {"incomplete", "ok", "survivors", "invalid", NULL};

bool finding_is_stale(Finding finding)
{
    return !finding.in_gate && finding.has_excuse && finding.verdict == VERDICT_KILLED;
}

static bool is_invalid(Finding finding)
{
    if (finding.control)
        return finding.verdict != VERDICT_SURVIVED;
    if (finding.verdict == VERDICT_VOID || finding_is_stale(finding))
        return true;
    /* A gate's mutants are aimed by nobody, so it is no fault if one hangs or does not compile. */
    if (finding.in_gate && finding.effect)
        return finding.effect == EFFECT_PASSES && !finding.has_excuse;
    if (finding.in_gate)
        return finding.reason == REASON_REFUSED || finding.reason == REASON_FLAKY ||
               finding.reason == REASON_UNREACHED;
    return finding.verdict == VERDICT_UNVIABLE || finding.verdict == VERDICT_INCONCLUSIVE;
}

Status finding_status(Finding finding)
{
    if (is_invalid(finding))
        return STATUS_INVALID;
    return finding.verdict == VERDICT_SURVIVED && !finding.control ? STATUS_SURVIVORS : STATUS_OK;
}

Status omission_status(Standing standing)
{
    return standing == STANDING_FOREIGN || standing == STANDING_UNREAD ? STATUS_INVALID : STATUS_OK;
}

bool finding_can_be_resumed(Finding finding)
{
    /* No control of a later round can vouch for the machine on which a run hung or crashed. */
    return finding.verdict != VERDICT_VOID && finding.verdict != VERDICT_INCONCLUSIVE;
}

/* A mutant that does not compile says nothing either way. */
bool exemption_is_stale(const unsigned verdicts[], unsigned covered)
{
    return verdicts[VERDICT_KILLED] &&
           verdicts[VERDICT_KILLED] + verdicts[VERDICT_UNVIABLE] == covered;
}

ExitStatus status_to_exit(Status status)
{
    return status == STATUS_OK          ? EXIT_OK
           : status == STATUS_SURVIVORS ? EXIT_SURVIVOR
                                        : EXIT_INVALID;
}
