/* Whether a round or a gate passes, given its verdicts. */
#pragma once

#include "generate/standing.h"
#include "verdict/terms.h"

/* From best to worst, but for the first. */
typedef enum {
    STATUS_INCOMPLETE,
    STATUS_OK,
    STATUS_SURVIVORS,
    STATUS_INVALID,
} Status;
/* Ends with NULL. */
extern const char *const status_names[];

typedef enum {
    EXIT_OK = 0,
    EXIT_SURVIVOR = 1,
    EXIT_INVALID = 2,
} ExitStatus;

/* One mutant, as far as the status depends on it. */
typedef struct {
    Verdict verdict;
    Reason reason;
    Effect effect;
    bool control;
    /* It has an `equivalent` reason, or an exemption. */
    bool has_excuse;
    bool in_gate;
} Finding;

/* The status of a round with only this mutant. */
Status finding_status(Finding finding);
/* The status of a gate that left a changed file out for this reason. */
Status omission_status(Standing standing);
/* It was killed, though the spec says that no test can. */
bool finding_is_stale(Finding finding);
/* Whether a later round may take it over from an interrupted one. */
bool finding_can_be_resumed(Finding finding);
/* `verdicts` counts those of all the mutants that it covers, by Verdict. */
bool exemption_is_stale(const unsigned verdicts[], unsigned covered);
ExitStatus status_to_exit(Status status);
