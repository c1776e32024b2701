/* Probes: calls that are put into a file's text, so that a run can tell which places it executes.
 *
 * A grammar's `prober` says where they go. It reads [{path, edits: [{start, end, text}]}], and
 * writes {probes, files}. Each probe is {at, open, end, close}: two texts and their offsets. It is
 * `traced` if it serves as more than a counter, and `optional` if the others can do without it in
 * the runner's own process. Each file is {problem}, or {load, end, sites}: its probes are those
 * from `load`, which fires as it loads, to just before `end`, and it has a site for each edit. */
#pragma once

#include "base/json.h"
#include "spec/edit.h"

typedef struct {
    const Source *source;
    Span span;
    char *opening;
    char *closing;
    bool traced;
    bool optional;
} Probe;

/* Where one mutant lies, by the numbers of probes. */
typedef struct {
    /* It fires wherever the mutant can have an effect. If that effect is not confined to a place
     * inside a function, it is `load`. */
    unsigned probe;
    /* It fires as the mutant's function begins. Outside of one, it is `load`. */
    unsigned function;
    /* The file's probes. */
    unsigned load;
    unsigned end;
    /* Of unsigned: the start of that function, and of each of its loops. */
    GArray *counters;
    /* One of those loops need not end. */
    bool may_loop;
    /* Of unsigned: the start of each function that seems to write state which this one reads. */
    GArray *writers;
    /* If the edit adds a loop with no condition: its text, with a probe in that. Else NULL. */
    char *counted_text;
    /* The edit may put another kind of statement beside a probe that it only touches. */
    bool needs_room;
    /* The prober has seen that the mutant parses. */
    bool parses;
} Site;

typedef struct Probes Probes;

/* The prober's input for these mutants. Paths start at `top`. */
char *probes_question(const GPtrArray *mutants, const char *top);
/* Reads its answer. */
Probes *probes_new(const GPtrArray *mutants, const Json *answer);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

/* NULL past the last. */
const Probe *probes_get(const Probes *probes, unsigned number);
/* NULL if its file has no probes. */
const Site *probes_site(const Probes *probes, const Mutant *mutant);

/* Where probes write what no runner hears: a number and a newline, in this many bytes. */
enum {
    HIT_SIZE = 8
};

/* Why the prober could not read a file, or NULL. */
const char *probes_problem(const Probes *probes, const Source *source);
