/* One round's folder under `.mutate/rounds/`: its record, its logs, and its progress. */
#pragma once

#include "record/record.h"

typedef struct Store Store;

/* Makes the folder, gives the record its id, and removes the oldest rounds beyond a bound. */
Store *store_open(const char *home, Record *record, GError **error);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)
const char *store_folder(const Store *store);

/* Writes record.json in one step, and the same to `copy` unless that is NULL. */
bool store_save(Store *store, const Record *record, const char *copy, GError **error);
/* A log's path from the round's folder. */
char *store_log_path(const char *name);
/* Appends to the log of this name. */
void store_log(Store *store, const char *name, const char *text);

/* Notes a verdict at once, so that it outlives a kill. `baseline` names what it was judged by. */
void store_note_progress(Store *store, const char *baseline, const Entry *entry);
void store_forget_progress(Store *store, const char *baseline);
/* The verdicts that the latest unfinished round on the same tree had noted, as Entry. */
GPtrArray *store_earlier_progress(Store *store, const Record *record, const char *baseline);
/* The latest finished record of the same spec or gate, or NULL. */
Record *store_earlier_record(Store *store, const Record *record);
