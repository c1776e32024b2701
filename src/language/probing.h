/* Makes the edits that put some probes into the code, beside any mutants. */
#pragma once

#include "language/probes.h"

typedef struct {
    const Probes *probes;
    /* The file for those hits. */
    const char *hits_path;
    /* Of Edit: one for each of the mutants, and then the probes that have been added. */
    GArray *edits;
    const GPtrArray *mutants;
    /* The numbers of those probes. */
    GHashTable *added;
} Probing;

/* It borrows the mutants, each of which has a site. */
Probing probing_new(const Probes *probes, const char *hits_path, const GPtrArray *mutants);
void probing_clear(Probing *probing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Probing, probing_clear)

void probing_add_traced(Probing *probing);
/* Adds one of a site's probes, unless it or what it needs is in a mutant's way. With
 * `in_process`, nothing but the runner's own process executes that file. */
bool probing_add(Probing *probing, const Site *site, unsigned number, bool in_process);

/* Adds all that fit of the counters of one site, whose mutant is the only one, if any. */
void probing_add_counters(Probing *probing, const Site *site, bool in_process);
