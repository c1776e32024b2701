/* The command line, after the command's name. */
#pragma once

#include "round/round.h"

/* Which flags a command takes. */
typedef enum {
    TAKES_NOTHING = 0,
    /* Those that say how to run, and --only. */
    TAKES_RUNNING = 1 << 0,
    /* --allow-dirty, --shard and --resume. */
    TAKES_CHOOSING = 1 << 1,
    TAKES_RECORD = 1 << 2,
    TAKES_CHECK = 1 << 3,
    TAKES_SCOPE = 1 << 4,
    TAKES_FORMAT = 1 << 5,
} Takes;

typedef struct {
    Settings settings;
    /* Ids. Empty for all. */
    GPtrArray *only;
    unsigned shard;
    unsigned shards;
    bool allow_dirty;
    bool check;
    bool help;
    bool version;
    char *record;
    char *base;
    char *diff;
    char *format;
    char *output;
    GPtrArray *operands;
} Options;

/* `argv[0]` is passed over. Clear the options even if this fails. */
bool options_parse(Options *options, char **argv, Takes takes, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
