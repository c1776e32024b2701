/* Generated mutants that the config excuses. */
#pragma once

#include "spec/spec.h"

typedef struct {
    char *file;
    GBytes *find;
    /* NULL if it covers every mutant on its lines. */
    GBytes *replace;
    char *reason;
    Place place;
    /* Where its anchor stands, and the lines that this covers. */
    const Source *source;
    size_t offset;
    unsigned first_line;
    unsigned last_line;
} Exemption;

extern const Field exemption_fields[];

/* `folder` is the config's. It reads the exemption's file into `sources`. */
Exemption *exemption_read(const Node *map, const char *folder, Sources *sources,
                          Problems *problems);
void exemption_free(Exemption *exemption);
bool exemption_covers(const Exemption *exemption, const Mutant *mutant);
/* The lines that would exempt just this mutant, in a config in this folder. NULL if no anchor can.
 */
char *exemption_draft(const char *folder, const Mutant *mutant);
