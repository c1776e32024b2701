/* The shards of one round, joined into the record that the whole round would have left. */
#pragma once

#include "record/record.h"

/* `shards` holds Records, which it empties, and `names` what to call each. It refuses a missing,
 * repeated, void or foreign shard. */
Record *record_merge(GPtrArray *shards, const GPtrArray *names, GError **error);
