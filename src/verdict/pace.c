#include "verdict/pace.h"

/* A mutant's limits are a floor and a multiple of what clean code takes. The floor of waiting
 * lies above the runners' own limit for one test, which is a failure that they can pin down. A
 * loop that spins is told by its processor time, which a busy machine does not stretch. */
static const double WAITING_FLOOR = 7;
static const double SPINNING_FLOOR = 1;
static const double MULTIPLE = 3;

/* One test's patience is a floor and a multiple of the slowest test that is run. */
static const double HASTY_FLOOR = 0.05;
static const double PATIENT_FLOOR = 0.3;
static const double PATIENCE_MULTIPLE = 4;

static const double ANSWERING_FLOOR = 5;

void pace_note(Pace *pace, Ending ending)
{
    double cpu_seconds = MAX(ending.cpu_seconds, ending.seconds);
    bool first = !pace->most_seconds;
    pace->least_seconds = first ? ending.seconds : MIN(pace->least_seconds, ending.seconds);
    pace->least_cpu_seconds = first ? cpu_seconds : MIN(pace->least_cpu_seconds, cpu_seconds);
    pace->most_seconds = MAX(pace->most_seconds, ending.seconds);
    pace->most_cpu_seconds = MAX(pace->most_cpu_seconds, cpu_seconds);
}

Allowance pace_allowance(const Pace *pace, const Pace *cold, const Baseline *baseline,
                         const Selection *selection)
{
    if (!pace->most_seconds)
        return (Allowance){G_MAXDOUBLE, G_MAXDOUBLE};
    double skipped = selection->tests ? baseline->test_seconds : 0;
    if (selection->tests)
        FOR_EACH (const Test, test, selection->tests)
            skipped -= test->seconds;
    double share = 1 - skipped / MAX(baseline->test_seconds, pace->least_seconds);
    double cpu_seconds =
        SPINNING_FLOOR + pace->most_cpu_seconds + pace->least_cpu_seconds * MULTIPLE * share;
    /* A shortcut may have to load the code anew, as a cold run does. */
    return (Allowance){WAITING_FLOOR + pace->most_seconds * (1 + MULTIPLE * share),
                       MAX(cpu_seconds, cold->most_cpu_seconds)};
}

double pace_patience(const Baseline *baseline, const Selection *selection, bool patient)
{
    double slowest = 0;
    g_autoptr(GPtrArray) tests = baseline_selected(baseline, selection);
    FOR_EACH (const Test, test, tests)
        slowest = MAX(slowest, test->seconds);
    return (patient ? PATIENT_FLOOR : HASTY_FLOOR) + PATIENCE_MULTIPLE * slowest;
}

double pace_haste(const Baseline *baseline, const Selection *selection, bool shares_process,
                  bool patient)
{
    double seconds = MAX(baseline->results->ending.seconds - baseline->test_seconds, 0);
    if (!shares_process)
        seconds *= (double)selection->units->len / baseline->units->len;
    g_autoptr(GPtrArray) tests = baseline_selected(baseline, selection);
    FOR_EACH (const Test, test, tests)
        seconds += test->seconds;
    return (patient ? ANSWERING_FLOOR : 2 * SPINNING_FLOOR) + MULTIPLE * seconds;
}

double pace_shortcut_ceiling(const Pace *cold, const Baseline *baseline)
{
    /* A cold run may spread over every core what a shortcut does in turn. */
    return ANSWERING_FLOOR + MULTIPLE * MAX(cold->most_cpu_seconds, baseline->test_seconds);
}
