/* A runner that stays alive between runs. The file MUTATE_REQUEST holds the request, which it
 * reads at its start and again for each byte on the pipe MUTATE_REQUESTS. It answers on the pipe
 * MUTATE_REPLIES: `ready` or why it cannot serve, and then `done STATUS PID...` for each run, with
 * `spent` at its end if it must not be used again. */
#pragma once

#include "runner/site.h"

/* The code must be clean. */
Server *server_start(Site *site, const Selection *selection, GError **error);
void server_free(Server *server);
/* Fills the site's results, and returns whether the server is fit for another run. */
bool server_run(Server *server, const Selection *selection);
