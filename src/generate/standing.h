/* What a gate does with a changed file. */
#pragma once

#include "generate/config.h"

typedef enum {
    STANDING_JUDGED,
    STANDING_OUTSIDE,
    STANDING_DOCUMENT,
    /* It only serves tests, builds or documentation. */
    STANDING_AUXILIARY,
    STANDING_EXCLUDED,
    /* Shell, SQL, a template, configuration or data. */
    STANDING_SCRIPT,
    STANDING_SUBMODULE,
    STANDING_LINK,
    /* Code or tests have been taken out of it. */
    STANDING_DELETED,
    /* Production code in a general-purpose language that has no operators. */
    STANDING_FOREIGN,
    /* It has logic in a place that the parser cannot read. */
    STANDING_UNREAD,
    STANDING_COUNT,
} Standing;
/* Ends with NULL. */
extern const char *const standing_names[];

/* By its name alone, which need not exist. `gated` is the gate's path. */
Standing standing_of_name(const char *root, const char *gated, const Config *config,
                          const char *path);
/* By what is there, too. */
Standing standing_of_file(const char *root, const char *gated, const Config *config,
                          const char *path);
