/* Verdicts are noted as they come, so that `--resume` can take them over after an interruption. */
#pragma once

#include "round/attempt.h"

/* Once the baseline is known: takes over an interrupted round's verdicts if that was asked for,
 * and notes those that there are so far. */
void resume_begin(Attempt *attempt);
void resume_note(const Attempt *attempt, const Trial *trial);
/* Replaces the notes by the verdicts as they are now. */
void resume_note_anew(const Attempt *attempt);
/* For an attempt that does not stand. */
void resume_forget(const Attempt *attempt);
