#include "verdict/verdict.h"

enum {
    /* How often a mutant's remaining tests are tried after one of them hangs or crashes. */
    CONTINUATIONS = 3,
    /* A control that fails this often in a row has not failed by chance. */
    CONTROL_TRIES = 3,
    /* How many pairs of a clean run and a mutant's confirm what the first run showed. */
    PAIRS = 1,
    PAIRS_ALONE = 2,
    PAIRS_IN_DOUBT = 4,
};

/* The procedure below is played from its start over the runs that have been made. Where they run
 * out, it stops, and the request that it could not answer is the decision. */
typedef struct {
    const Rules *rules;
    const GPtrArray *readings;
    unsigned used;
    Decision decision;
    /* A failure that clean code shows too when only that test runs. It may need other tests. */
    const Reading *needs_others;
    /* A run of clean code that the shortcut did not bring to its end. */
    const Reading *stalled;
} Replay;

typedef enum {
    DECIDED,
    /* Only a cold run of all tests can settle it. */
    UNCLEAR,
    /* The shortcut or the probes may be the cause. */
    UNTRUSTED,
    /* The failure did not repeat, or clean code fails too. Perhaps the test needs others. */
    UNREPEATED,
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

/* Notes a run that went wrong for no cause that the mutant explains. */
static void doubt(Replay *replay, const Reading *reading, Doubt level)
{
    if (level > replay->decision.doubt) {
        replay->decision.doubt = level;
        replay->decision.doubted = reading;
    }
}

static bool smells_of_clash(const Reading *reading)
{
    return reading->detail &&
           g_regex_match_simple("EADDRINUSE|AddrInUse|already in use|EEXIST|File ?exists|EBUSY|"
                                "is locked|temporarily unavailable",
                                reading->detail, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The run that judges: its tests in their order, then what a hang kept from running. None is tried
 * by itself first, since one before it may leave state that hides the mutant from it. */
static const Reading *search(Replay *replay, Request way)
{
    way.bail = !replay->rules->has_killer;
    const Reading *first = run(replay, way);
    way.wait = false;
    if (way.watch == WATCH_HASTY) {
        way.watch = first && first->kind == READ_TIMEOUT ? WATCH_COUNTED : WATCH_NONE;
        first = way.watch ? run(replay, way) : first;
    }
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
    return !last || reading_is_failure(last) || last->tainted ? last : first;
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

static bool was_stopped(const Reading *reading)
{
    return reading->kind == READ_TIMEOUT || reading->kind == READ_MEMORY;
}

static bool repeats(const Reading *first, const Reading *again)
{
    /* A loop that allocates may meet either limit first. */
    if (was_stopped(first))
        return was_stopped(again);
    return again->kind == first->kind &&
           (!reading_is_failure(first) ||
            (again->test == first->test && again->unit == first->unit));
}

/* The verdict for what every run of the mutant has shown, and no clean run. */
static Step conclude(Replay *replay, const Reading *shown)
{
    const Rules *rules = replay->rules;
    if (shown->kind == READ_UNBUILT || (shown->is_type_error && !shown->killer_failed))
        return decide(replay, VERDICT_UNVIABLE, REASON_NONE, shown);
    if (reading_is_failure(shown) && rules->has_killer && !shown->killer_failed)
        return decide(replay, VERDICT_INCONCLUSIVE, REASON_MISSING, shown);
    if (reading_is_failure(shown)) {
        replay->decision.by = shown->kind == READ_FAILED ? BY_TEST : BY_FILE;
        return decide(replay, VERDICT_KILLED, REASON_NONE, shown);
    }
    /* Nobody would notice that a green run has renamed or skipped some tests. */
    if (rules->subject == SUBJECT_GENERATED && shown->kind == READ_MISSING && shown->green)
        return decide(replay, VERDICT_SURVIVED, REASON_NONE, shown);
    replay->decision.effect = shown->green ? EFFECT_PASSES : EFFECT_FAILS;
    return decide(replay, VERDICT_INCONCLUSIVE, reason_for(shown->kind), shown);
}

static Step blame_clean_code(Replay *replay, Request way, const Reading *first,
                             const Reading *clean)
{
    if (!clean->began && (clean->kind == READ_SILENT || clean->kind == READ_UNLOADED))
        return leave_unclear(replay, REFUSED, clean);
    if (way.breadth != BREADTH_ALL && way.shortcut && was_stopped(clean) && !clean->runaway)
        replay->stalled = clean;
    if (way.breadth != BREADTH_ALL)
        return leave_unclear(replay, was_stopped(clean) ? UNTRUSTED : UNREPEATED, clean);
    if (way.extent == EXTENT_FAILURE && first->test)
        replay->needs_others = first;
    else if (!way.shortcut)
        doubt(replay, clean, DOUBT_WITHOUT_MUTANT);
    return leave_unclear(replay, UNCLEAR, clean);
}

/* Back to back and made the same way: what the first run showed must go away without the mutant,
 * and come back with it. */
static Step confirm(Replay *replay, Request way, const Reading *first)
{
    way = (Request){.shortcut = way.shortcut,
                    .breadth = way.breadth,
                    .extent = first->kind == READ_UNBUILT                 ? EXTENT_BUILD
                              : way.alone || way.breadth == BREADTH_UNITS ? EXTENT_ALL
                                                                          : EXTENT_FAILURE,
                    .watch = first->runaway ? WATCH_COUNTED : WATCH_NONE,
                    .kept = way.shortcut && first->kind != READ_UNBUILT,
                    .patient = first->kind == READ_TIMEOUT,
                    .alone = way.alone,
                    .basis = first};
    bool in_doubt = reading_is_failure(first) && (first->doubt || replay->decision.doubt);
    const Reading *again = first;
    for (int pairs = in_doubt ? PAIRS_IN_DOUBT : way.alone ? PAIRS_ALONE : PAIRS; pairs; pairs--) {
        way.clean = true;
        const Reading *clean = run(replay, way);
        if (!clean || clean->tainted)
            return clean ? UNTRUSTED : DECIDED;
        if (clean->kind != READ_PASSED)
            return blame_clean_code(replay, way, first, clean);
        way.clean = false;
        again = run(replay, way);
        if (!again || again->tainted)
            return again ? UNTRUSTED : DECIDED;
        if (repeats(first, again))
            continue;
        /* A shortcut's first limit is tight, so a mutant that is only slow can pass it. */
        if (first->counted || (way.shortcut && way.patient))
            return leave_unclear(replay, UNTRUSTED, first);
        doubt(replay, first, DOUBT_WITH_MUTANT);
        return leave_unclear(replay, UNREPEATED, first);
    }
    return conclude(replay, was_stopped(first) ? again : first);
}

/* Anything else needs a cold run of all tests. */
static bool is_plain(const Reading *reading)
{
    return reading_is_failure(reading) || reading->kind == READ_UNBUILT ||
           reading->kind == READ_TIMEOUT;
}

static Step try_way(Replay *replay, Request way)
{
    const Rules *rules = replay->rules;
    const Reading *first = search(replay, way);
    if (!first)
        return DECIDED;
    replay->decision.shortcut = way.shortcut;
    replay->decision.is_partial = way.breadth != BREADTH_ALL;
    bool is_reference = !way.shortcut && way.breadth == BREADTH_ALL;
    if (first->tainted)
        return UNTRUSTED;
    if (first->kind == READ_PASSED)
        return first->loaded ? decide(replay, VERDICT_SURVIVED, REASON_NONE, first) : UNTRUSTED;
    if ((rules->is_early && !reading_is_failure(first)) ||
        (rules->only_loads && way.breadth != BREADTH_ALL && first->kind != READ_UNLOADED))
        return UNCLEAR;
    if (first->kind == READ_UNBUILT && rules->subject == SUBJECT_CANARY)
        return conclude(replay, first);
    if (rules->crowded && !way.alone && smells_of_clash(first)) {
        replay->needs_others = first;
        return UNCLEAR;
    }
    if (rules->has_killer && reading_is_failure(first) && !first->killer_failed &&
        first->killer_passed)
        return is_reference ? decide(replay, VERDICT_SURVIVED, REASON_NONE, first) : UNCLEAR;
    return is_reference || is_plain(first) ? confirm(replay, way, first) : UNCLEAR;
}

/* By the tests that execute the mutant. Returns false if they cannot settle it. */
static bool decide_by_first(Replay *replay)
{
    const Rules *rules = replay->rules;
    Request way = {.shortcut = rules->shortcut, .breadth = BREADTH_FIRST};
    way.watch = rules->may_loop ? WATCH_COUNTED : WATCH_HASTY;
    Step step = try_way(replay, way);
    if (step != DECIDED && rules->is_early)
        step = decide(replay, VERDICT_INCONCLUSIVE, REASON_NONE, replay->readings->pdata[0]);
    else if (step == UNTRUSTED)
        step = try_way(replay, (Request){.breadth = BREADTH_FIRST});
    if (step == DECIDED && !replay->decision.shortcut)
        replay->decision.against_shortcut = replay->decision.verdict ? replay->stalled : NULL;
    if (step != UNREPEATED)
        return step == DECIDED;
    const Reading *doubted = replay->decision.doubted;
    step = try_way(replay, (Request){.shortcut = rules->shortcut, .breadth = BREADTH_UNITS});
    /* It has failed so often in company that it was not by chance. */
    if (doubted && replay->decision.by == BY_TEST &&
        replay->decision.evidence->test == doubted->test && !doubted->doubt)
        replay->decision.doubt = DOUBT_NONE;
    return step == DECIDED;
}

/* The runs of a mutant differ, even alone. If clean code goes on passing, the mutant is the cause.
 */
static void decide_flaky(Replay *replay)
{
    const Reading *evidence = replay->decision.evidence;
    bool clean_passes = replay->decision.doubt == DOUBT_WITH_MUTANT &&
                        evidence->doubt != DOUBT_WITHOUT_MUTANT && !evidence->green;
    for (int i = 0; clean_passes && i < PAIRS_IN_DOUBT; i++) {
        const Reading *clean = run(replay, (Request){.clean = true, .alone = true});
        if (!clean)
            return;
        clean_passes = clean->kind == READ_PASSED;
        if (!clean_passes)
            doubt(replay, evidence = clean, DOUBT_WITHOUT_MUTANT);
    }
    replay->decision.effect = clean_passes ? EFFECT_SOMETIMES_FAILS : EFFECT_UNKNOWN;
    decide(replay, VERDICT_INCONCLUSIVE, REASON_FLAKY, evidence);
}

static void decide_cold(Replay *replay, Request way)
{
    const Rules *rules = replay->rules;
    bool has_recovered = false;
    for (unsigned retries = rules->retries;;) {
        Step step = try_way(replay, way);
        if (step == DECIDED)
            return;
        way.wait = step == REFUSED && retries > 0;
        if (way.wait) {
            retries--;
        } else if (step == REFUSED && (way.alone || !rules->crowded)) {
            decide(replay, VERDICT_INCONCLUSIVE, REASON_REFUSED, replay->decision.evidence);
            return;
        } else if (way.alone && step == UNREPEATED && replay->needs_others && !has_recovered) {
            /* Clean code failed too, and now both pass: an outage may just have ended. */
            has_recovered = true;
        } else if (way.alone) {
            decide_flaky(replay);
            return;
        }
        way.alone = way.alone || step != REFUSED || rules->crowded;
    }
}

/* Tries a control a few times, alone after the first, and returns its last run. */
static const Reading *try_control(Replay *replay, Request way)
{
    way.bail = true;
    const Reading *first = run(replay, way);
    const Reading *last = first;
    way.alone = true;
    for (int tries = 1; last && !last->faithful && !was_stopped(last) && tries < CONTROL_TRIES &&
                        (way.shortcut || last->kind != READ_PASSED);
         tries++)
        last = run(replay, way);
    if (last && last != first && last->kind == READ_PASSED && !first->tainted)
        doubt(replay, first, first->kind == READ_PASSED ? DOUBT_NONE : DOUBT_WITHOUT_MUTANT);
    return last;
}

/* On the tests that gave evidence. If they fail, it may be for want of the others. */
static bool decide_control_by_first(Replay *replay)
{
    Request way = {.shortcut = replay->rules->shortcut, .breadth = BREADTH_FIRST};
    const Reading *last = try_control(replay, way);
    if (last && last->tainted) {
        way.shortcut = false;
        last = try_control(replay, way);
    }
    if (last && last->faithful) {
        replay->decision.shortcut = way.shortcut;
        decide(replay, VERDICT_SURVIVED, REASON_NONE, last);
    }
    return !last || last->faithful;
}

static void decide_control(Replay *replay)
{
    const Reading *tried =
        replay->rules->shortcut ? try_control(replay, (Request){.shortcut = true}) : NULL;
    if (replay->rules->shortcut && !tried)
        return;
    replay->decision.shortcut = tried && tried->faithful && tried->loaded && !tried->tainted;
    const Reading *last = replay->decision.shortcut ? tried : try_control(replay, (Request){0});
    if (!last)
        return;
    if (last->kind == READ_PASSED) {
        replay->decision.against_shortcut = tried && !tried->faithful ? tried : NULL;
        decide(replay, VERDICT_SURVIVED, REASON_NONE, last);
    } else if (was_stopped(last)) {
        conclude(replay, last);
    } else {
        decide_cold(replay, (Request){.alone = true});
    }
}

static void decide_group(Replay *replay)
{
    Request way = {.shortcut = replay->rules->shortcut, .bail = true};
    const Reading *last = run(replay, way);
    if (last && last->tainted) {
        way.shortcut = false;
        last = run(replay, way);
    }
    if (!last)
        return;
    replay->decision.shortcut = way.shortcut;
    decide(replay, last->kind == READ_PASSED ? VERDICT_SURVIVED : VERDICT_INCONCLUSIVE, REASON_NONE,
           last);
}

static void decide_mutant(Replay *replay)
{
    const Rules *rules = replay->rules;
    if (rules->has_first
            ? !decide_by_first(replay)
            : !rules->shortcut || try_way(replay, (Request){.shortcut = true}) != DECIDED)
        decide_cold(replay, (Request){0});
}

Decision verdict_decide(const Rules *rules, const GPtrArray *readings)
{
    Replay replay = {.rules = rules, .readings = readings};
    if (rules->subject == SUBJECT_GROUP)
        decide_group(&replay);
    else if (rules->subject != SUBJECT_CONTROL)
        decide_mutant(&replay);
    else if (!rules->has_first || !decide_control_by_first(&replay))
        decide_control(&replay);
    /* It passes among the other tests, with the mutant, so it did not fail for want of them. */
    if (replay.needs_others && replay.decision.verdict == VERDICT_SURVIVED)
        doubt(&replay, replay.needs_others, DOUBT_WITHOUT_MUTANT);
    return replay.decision;
}

Doubt decision_tolerance(const Decision *decision)
{
    if (decision->verdict == VERDICT_KILLED && !decision->evidence->doubt && !decision->doubt)
        return DOUBT_NONE;
    return decision->effect == EFFECT_SOMETIMES_FAILS ? DOUBT_WITH_MUTANT : DOUBT_WITHOUT_MUTANT;
}

bool verdict_needs_parse(Verdict verdict)
{
    return verdict == VERDICT_KILLED || verdict == VERDICT_INCONCLUSIVE;
}

Verdict verdict_if_unparsed(Verdict verdict, KilledBy by, bool killer_is_file)
{
    return verdict == VERDICT_KILLED && by == BY_FILE && killer_is_file ? verdict
                                                                        : VERDICT_UNVIABLE;
}
