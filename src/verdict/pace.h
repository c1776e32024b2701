/* How long a mutant may run before it counts as a hang, by how long clean code takes. */
#pragma once

#include "verdict/baseline.h"

/* The least and the most that clean code has taken to run every test. Zero until it has. */
typedef struct {
    double least_seconds;
    double most_seconds;
    double least_cpu_seconds;
    double most_cpu_seconds;
} Pace;

typedef struct {
    double seconds;
    double cpu_seconds;
} Allowance;

void pace_note(Pace *pace, Ending ending);
/* For a run of these tests at this pace. It has no bounds while the pace is unknown. */
Allowance pace_allowance(const Pace *pace, const Pace *cold, const Baseline *baseline,
                         const Selection *selection);
/* The processor seconds after which the runner may stop one of these tests. */
double pace_patience(const Baseline *baseline, const Selection *selection, bool patient);
/* Those after which a run of only these tests is stopped, if the runner has not done so. */
double pace_haste(const Baseline *baseline, const Selection *selection, bool shares_process,
                  bool patient);
/* The seconds after which a shortcut that has not started, or not run clean code, is given up. */
double pace_shortcut_ceiling(const Pace *cold, const Baseline *baseline);
