/* The sentences that every format shares. All that they return is printable. */
#pragma once

#include "record/record.h"

#define SURVIVOR_QUESTIONS "Can a caller reach this state? Does any listed test observe this line?"

/* Whether the round has verdicts that stand. */
bool wording_stands(const Record *record);
/* The spec's path, or what the gate covered. */
char *wording_title(const Record *record);
/* The closing line: the outcome and its evidence. */
char *wording_outcome(const Record *record);
/* A list of sentences: what judged, how, and what the reader should know. */
GPtrArray *wording_grounds(const Record *record);
/* What the verdict rests on, in one line. May be empty. */
char *wording_evidence(const Record *record, const Entry *entry);
/* The mutant, its edit, its verdict and its evidence, in one line. */
char *wording_finding(const Record *record, const Entry *entry);
/* Whether the entry is a survivor, or makes a round with standing verdicts invalid. */
bool wording_needs_attention(const Record *record, const Entry *entry);
