/* How a command ended. */
#pragma once

#include "base/base.h"

typedef enum {
    END_EXITED,
    END_SIGNALLED,
    END_UNSTARTED,
    END_TIMEOUT,
    END_MEMORY,
    END_PROCESSES,
    END_OUTPUT,
    END_CANCELLED,
} EndKind;

typedef struct {
    EndKind kind;
    /* The exit status, the signal, or the errno of a failed start. */
    int code;
    double seconds;
    double cpu_seconds;
} Ending;

static inline bool ending_is_success(Ending ending)
{
    return ending.kind == END_EXITED && ending.code == 0;
}

/* Whether mutate stopped the command, which therefore had no say in how it ended. */
static inline bool ending_was_forced(Ending ending)
{
    return ending.kind >= END_TIMEOUT;
}

/* As in "exited with status 3". */
char *ending_describe(Ending ending);
