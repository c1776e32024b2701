/* Keeps the environment's values and this machine's paths out of a record, and so out of every
 * report. */
#pragma once

#include "record/record.h"

typedef struct Scrubber Scrubber;

Scrubber *scrubber_new(void);
void scrubber_free(Scrubber *scrubber);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scrubber, scrubber_free)
/* Each is "NAME=value". */
void scrubber_add_variables(Scrubber *scrubber, char *const *settings);
/* Borrows a list of Source. What their code spells out stays in a test's name, which must be the
 * same on every machine. */
void scrubber_add_code(Scrubber *scrubber, const GPtrArray *sources);

typedef enum {
    SCRUB_SECRETS,
    SCRUB_SECRETS_AND_PATHS,
} Scrubbing;

char *scrub_text(const Scrubber *scrubber, Scrubbing scrubbing, const char *text, bool is_name);
/* A copy, with all that came from a run scrubbed. */
Record *scrub_record(const Scrubber *scrubber, Scrubbing scrubbing, const Record *record);

/* As it is saved: without secrets or paths. */
char *scrub_record_to_json(const Scrubber *scrubber, const Record *record);
