/* Which mutants one command is to judge. */
#pragma once

#include "round/round.h"

typedef struct {
    /* Ids. Empty for all. */
    const GPtrArray *only;
    /* From 1. */
    unsigned shard;
    unsigned shards;
} Share;

/* A list of Assignment for a list of Plan. It adds their entries and files to the record. */
GPtrArray *share_assign(const Share *share, const GPtrArray *plans, Record *record);
