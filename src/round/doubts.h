/* The tests that have failed by chance in one attempt, and the verdicts that rest on them. */
#pragma once

#include "round/trial.h"
#include "verdict/verdict.h"

/* A run that went wrong, though a repeat of it did not. */
typedef struct {
    /* The unit of what went wrong, or NULL for the suite. */
    const char *unit;
    /* As in "a.test.js > adds failed on clean code". */
    char *story;
} Incident;

typedef struct {
    /* The Doubt of each subject, as a Question takes it. */
    GHashTable *levels;
    /* Of Incident: one for each subject, and how many of them have been looked into. */
    GPtrArray *incidents;
    unsigned examined;
    /* Of Witness, by Trial. */
    GHashTable *witnesses;
} Doubts;

Doubts *doubts_new(void);
void doubts_free(Doubts *doubts);

/* `occasion` is as in "on clean code". */
void doubts_raise(Doubts *doubts, const Reading *reading, Doubt level, const char *occasion);
/* Notes what a mutant's verdict rests on. */
void doubts_note_witness(Doubts *doubts, const Trial *trial, const Decision *decision);
bool doubts_need_examining(const Doubts *doubts);
/* Whether the test that a verdict rests on has fallen into more doubt since. */
bool doubts_undermine(const Doubts *doubts, const Trial *trial);
