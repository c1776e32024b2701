/* One round's folder under `.mutate/rounds/`: its record, its logs, and its progress. */
#pragma once

#include "record/scrub.h"

typedef struct Store Store;

/* Makes the folder, gives the record its id, and removes the oldest rounds of earlier commands
 * beyond a bound. It borrows the scrubber. */
Store *store_open(const char *home, Record *record, const Scrubber *scrubber, GError **error);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)
const char *store_folder(const Store *store);

/* Writes record.json, scrubbed and in one step, and the same to `copy` unless that is NULL. */
bool store_save(Store *store, const Record *record, const char *copy, GError **error);
/* A log's path from the round's folder. */
char *store_log_path(const char *name);
/* Appends to the log of this name. */
void store_log(Store *store, const char *name, const char *text);

/* Notes a verdict at once, so that it outlives a kill. `environment` names what it was judged by.
 */
void store_note_progress(Store *store, const char *environment, const Entry *entry);
void store_forget_progress(Store *store, const char *environment);
/* The verdicts that the latest unfinished round on the same tree had noted, as Entry, and when
 * it noted the last. */
GPtrArray *store_earlier_progress(Store *store, const Record *record, const char *environment,
                                  struct timespec *noted);
/* Of Entry: those of the latest round of the same spec or gate that came to its end. */
GPtrArray *store_earlier_verdicts(Store *store, const Record *record);
