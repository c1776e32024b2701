/* A warden is a small process between mutate and one command. It adopts whatever the command
 * leaves behind, and kills it all when the command ends, when told to, or when mutate dies. */
#pragma once

#include "process/child.h"

/* Its one message, sent when none of the family is left. */
typedef struct {
    int wait_status;
    /* The errno of a command that could not be started. */
    int start_error;
    double cpu_seconds;
} WardenReport;

/* Becomes the warden. Closing the other end of `lifeline` tells it to kill. */
G_NORETURN void warden_serve(const Launch *launch, int lifeline);
