/* A process's descendants, as /proc shows them. */
#pragma once

#include "base/base.h"

#include <sys/types.h>

typedef struct {
    unsigned processes;
    guint64 resident_bytes;
    /* Includes the children that they have reaped. */
    double cpu_seconds;
} Usage;

/* An array of pid_t, parents before their children. */
GArray *family_list(pid_t ancestor);
GArray *family_children(pid_t parent);
bool family_has(const GArray *family, pid_t pid);
Usage family_usage(pid_t ancestor);
/* Signals the descendants, but for the first `spared_generations`. */
void family_signal(pid_t ancestor, int number, unsigned spared_generations);

/* Bytes of memory that new processes can use, with a container's limit counted. */
guint64 machine_free_memory(void);
/* Cores that this process may use, with a container's quota counted. */
unsigned machine_cores(void);
unsigned machine_threads(void);
