/* From checked plans to a saved record: what a spec's round, the gate and a replay share. */
#pragma once

#include "cli/options.h"
#include "cli/project.h"

typedef struct {
    Project *project;
    const Options *options;
    /* Of Plan. */
    const GPtrArray *plans;
    /* Says which spec or gate this is. The session fills in the rest. */
    Record *record;
    /* Where `.mutate/` is, if not in the project. */
    const char *home_root;
    /* Set to the folder of the record and the logs. */
    char *folder;
    /* Set to the record as a terminal may show it, and with `keeps_saved` as it was saved. */
    Record *shown;
    Record *saved;
    bool keeps_saved;
} Session;

void session_clear(Session *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

/* Takes the project's lock, and opens its repository, which only --allow-dirty can do without. */
bool session_open(Project *project, const Options *options, GError **error);
/* Runs the plans and saves the record, also if the round is void or interrupted. It fails only if
 * nothing could be run, or the record cannot be saved. */
bool session_run(Session *session, GError **error);
/* Runs the session, shows its record, and returns the exit status. */
ExitStatus session_run_and_report(Session given);
