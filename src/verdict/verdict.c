#include "verdict/verdict.h"

/* How often a mutant's remaining tests are tried after one of them hangs or crashes. */
enum {
    CONTINUATIONS = 3
};

/* The procedure below is played from its start over the runs that have been made. Where they run
 * out, it stops, and the request that it could not answer is the decision. */
typedef struct {
    const Rules *rules;
    const GPtrArray *readings;
    unsigned used;
    Decision decision;
} Replay;

typedef enum {
    DECIDED,
    /* The failure did not repeat, or a shortcut gave something that only a cold run can settle. */
    UNCLEAR,
    /* No test begins, with the mutant or without. */
    REFUSED,
} Step;

static const Reading *run(Replay *replay, Request request)
{
    if (replay->used < replay->readings->len)
        return replay->readings->pdata[replay->used++];
    replay->decision = (Decision){.request = request};
    return NULL;
}

static Step decide(Replay *replay, Verdict verdict, Reason reason, const Reading *evidence)
{
    replay->decision.verdict = verdict;
    replay->decision.reason = reason;
    replay->decision.evidence = evidence;
    return DECIDED;
}

static Step leave_unclear(Replay *replay, Step step, const Reading *evidence)
{
    replay->decision.evidence = evidence;
    return step;
}

static bool smells_of_clash(const Reading *reading)
{
    return reading->detail &&
           g_regex_match_simple("EADDRINUSE|AddrInUse|already in use|EEXIST|File ?exists|EBUSY|"
                                "is locked|temporarily unavailable",
                                reading->detail, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The run that judges: every test, then what a hang kept from running. No test is tried by itself
 * first, since the tests before it may leave state that hides the mutant from it. */
static const Reading *search(Replay *replay, Request way)
{
    way.bail = !replay->rules->has_killer;
    const Reading *first = run(replay, way);
    way.wait = false;
    if (first && way.bail && first->stranger_failed && !reading_is_failure(first)) {
        way.bail = false;
        first = run(replay, way);
    }
    const Reading *last = first;
    for (int i = 0; last && last->rest && i < CONTINUATIONS; i++) {
        way.extent = EXTENT_REST;
        way.basis = last;
        last = run(replay, way);
    }
    return !last || reading_is_failure(last) ? last : first;
}

static Reason reason_for(ReadingKind kind)
{
    switch (kind) {
    case READ_TIMEOUT:
        return REASON_TIMEOUT;
    case READ_MEMORY:
        return REASON_MEMORY;
    case READ_OUTSIDE:
        return REASON_OUTSIDE;
    case READ_MISSING:
        return REASON_MISSING;
    case READ_RETRIED:
        return REASON_FLAKY;
    default:
        return REASON_CRASH;
    }
}

/* Back to back and made the same way: it has failed with the mutant, must pass without, and must
 * fail with it again. */
static Step confirm(Replay *replay, Request way, const Reading *first)
{
    way = (Request){.clean = true,
                    .shortcut = way.shortcut,
                    .extent = way.alone ? EXTENT_ALL : EXTENT_FAILURE,
                    .kept = way.shortcut,
                    .alone = way.alone,
                    .basis = first};
    const Reading *clean = run(replay, way);
    if (!clean)
        return DECIDED;
    if (clean->kind != READ_PASSED) {
        bool refused =
            !clean->began && (clean->kind == READ_SILENT || clean->kind == READ_UNLOADED);
        /* A test that needs another to run first fails by itself, whoever else is at work. */
        replay->decision.unsteady |= !way.shortcut;
        return leave_unclear(replay, refused ? REFUSED : UNCLEAR, clean);
    }
    way.clean = false;
    const Reading *again = run(replay, way);
    if (!again)
        return DECIDED;
    if (again->kind != first->kind || again->test != first->test || again->unit != first->unit) {
        replay->decision.unsteady = true;
        return leave_unclear(replay, UNCLEAR, first);
    }
    if (!reading_is_failure(first))
        return way.shortcut ? UNCLEAR
                            : decide(replay, VERDICT_INCONCLUSIVE, reason_for(first->kind), first);
    replay->decision.by = first->kind == READ_FAILED ? BY_TEST : BY_FILE;
    return decide(replay, VERDICT_KILLED, REASON_NONE, first);
}

static Step try_way(Replay *replay, Request way)
{
    const Reading *first = search(replay, way);
    if (!first)
        return DECIDED;
    replay->decision.shortcut = way.shortcut;
    if (first->kind == READ_UNBUILT)
        return decide(replay, VERDICT_UNVIABLE, REASON_NONE, first);
    if (first->kind == READ_PASSED)
        return first->trusted ? decide(replay, VERDICT_SURVIVED, REASON_NONE, first) : UNCLEAR;
    if (replay->rules->crowded && !way.alone && smells_of_clash(first)) {
        replay->decision.unsteady = true;
        return UNCLEAR;
    }
    bool wrong_killer =
        replay->rules->has_killer && !first->killer_failed && reading_is_failure(first);
    if (wrong_killer && first->killer_passed)
        return way.shortcut ? UNCLEAR : decide(replay, VERDICT_SURVIVED, REASON_NONE, first);
    if (reading_is_failure(first) || first->kind == READ_SILENT) {
        Step result = confirm(replay, way, first);
        if (!wrong_killer || replay->decision.verdict != VERDICT_KILLED)
            return result;
        replay->decision.by = BY_NOTHING;
        return decide(replay, VERDICT_INCONCLUSIVE, REASON_MISSING, first);
    }
    if (way.shortcut && (first->kind != READ_TIMEOUT || !first->began))
        return UNCLEAR;
    /* A gate lets these pass, so the mutant must be shown to be their cause. */
    if (first->kind == READ_MISSING || first->kind == READ_OUTSIDE || first->kind == READ_CRASH)
        return confirm(replay, way, first);
    return decide(replay, VERDICT_INCONCLUSIVE, reason_for(first->kind), first);
}

Decision verdict_decide(const Rules *rules, const GPtrArray *readings)
{
    Replay replay = {.rules = rules, .readings = readings};
    if (rules->shortcut && try_way(&replay, (Request){.shortcut = true}) == DECIDED)
        return replay.decision;
    Request way = {0};
    for (unsigned retries = rules->retries;;) {
        Step result = try_way(&replay, way);
        if (result == DECIDED)
            break;
        way.wait = result == REFUSED && retries > 0;
        if (way.wait) {
            retries--;
        } else if (way.alone || (result == REFUSED && !rules->crowded)) {
            decide(&replay, VERDICT_INCONCLUSIVE, result == REFUSED ? REASON_REFUSED : REASON_FLAKY,
                   replay.decision.evidence);
            break;
        }
        way.alone = way.alone || result == UNCLEAR || rules->crowded;
    }
    return replay.decision;
}
