#include "process/ending.h"

char *ending_describe(Ending ending)
{
    switch (ending.kind) {
    case END_EXITED:
        return g_strdup_printf("exited with status %d", ending.code);
    case END_SIGNALLED:
        return g_strdup_printf("died of signal %d (%s)", ending.code, g_strsignal(ending.code));
    case END_UNSTARTED:
        return g_strdup_printf("could not be started (%s)", g_strerror(ending.code));
    case END_TIMEOUT:
        return g_strdup_printf("timed out after %.1f s", ending.seconds);
    case END_MEMORY:
        return g_strdup("passed the memory limit");
    case END_PROCESSES:
        return g_strdup("started too many processes");
    case END_OUTPUT:
        return g_strdup("printed too much");
    case END_CANCELLED:
        return g_strdup("was interrupted");
    }
    g_assert_not_reached();
}
