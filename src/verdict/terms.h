/* The words in which a verdict is given. Each table of names ends with NULL. */
#pragma once

typedef enum {
    /* Not judged, or judged in a round that does not stand. */
    VERDICT_VOID,
    VERDICT_KILLED,
    VERDICT_SURVIVED,
    VERDICT_EQUIVALENT,
    VERDICT_UNVIABLE,
    VERDICT_INCONCLUSIVE,
} Verdict;
extern const char *const verdict_names[];

typedef enum {
    BY_NOTHING,
    BY_TEST,
    BY_FILE,
} KilledBy;
extern const char *const killed_by_names[];

typedef enum {
    REASON_NONE,
    REASON_TIMEOUT,
    REASON_MEMORY,
    REASON_CRASH,
    REASON_MISSING,
    REASON_OUTSIDE,
    REASON_FLAKY,
    REASON_UNREACHED,
    REASON_REFUSED,
} Reason;
extern const char *const reason_names[];

/* What an inconclusive mutant does to the project's own test command. */
typedef enum {
    EFFECT_UNKNOWN,
    EFFECT_FAILS,
    EFFECT_SOMETIMES_FAILS,
    EFFECT_PASSES,
} Effect;
extern const char *const effect_names[];
