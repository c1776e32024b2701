/* A round as data. A gate over several packages is one record with a suite for each. */
#pragma once

#include "record/shape.h"
#include "verdict/status.h"

enum {
    RECORD_FORMAT = 1
};

typedef struct {
    char *file;
    char *project;
    char *name;
    /* From 0, among the tests that share the other three. */
    unsigned ordinal;
} TestName;

typedef struct {
    char *id;
    char *file;
    /* Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive. */
    unsigned line;
    unsigned column;
    unsigned end_line;
    unsigned end_column;
    bool control;
    char *why;
    char *operator;
    char *killer;
    char *equivalent;
    char *find;
    char *replace;
    char *diff;
    /* For a gate's survivor: lines to paste into the config. */
    char *exemption;

    Verdict verdict;
    KilledBy by;
    Reason reason;
    Effect effect;
    /* The test that failed, or the unit that could not load, which has no name. */
    TestName *killed_by;
    char *detail;
    /* "cold", "warm" or "kept-build". */
    char *method;
    /* What proves that the tests reach it: "kill", "trace" or "canary". */
    char *reach;
    /* Of TestName: the first of the `executors`, the tests that execute it. NULL if unknown. */
    GPtrArray *executed_by;
    unsigned executors;
    /* It lies outside any function, or its effect does, so to load its file is to execute it. */
    bool unconfined;
    /* As in "mutant: failed", in order. */
    GPtrArray *runs;
    double seconds;
    /* From the record's folder. */
    char *log;
} Entry;

typedef struct {
    char *path;
    char *sha256;
    /* Only for a file that has mutants. */
    char *source;
} FileRecord;

typedef struct {
    char *runner;
    char *version;
    char *root;
    GPtrArray *tests;
    /* Of TestName. */
    GPtrArray *baseline;
    double baseline_seconds;
    /* How many of its units were traced. */
    unsigned traced;
} SuiteRecord;

/* Mutants that a rule kept from running. */
typedef struct {
    char *rule;
    unsigned count;
} Dropped;

/* Changed files that got no mutants, for one reason. */
typedef struct {
    Standing standing;
    GPtrArray *files;
} Omission;

/* An exemption, and the mutants that it covers. */
typedef struct {
    /* As in "mutate.yaml:3:5". */
    char *place;
    GPtrArray *mutants;
    /* Some of its lines are not in scope, so that these cannot show it to be stale. */
    bool partial;
} ExemptionRecord;

typedef struct {
    /* Both from the repository's root. Each mutant's `file` is from `folder`. */
    char *path;
    char *folder;
    /* "base", "diff" or "all", and with the first of those the merge base. */
    char *scope;
    char *base;
    /* Of "path:first-last": the lines in scope. */
    GPtrArray *lines;
    unsigned changed_files;
    GPtrArray *dropped;
    GPtrArray *omissions;
    GPtrArray *exemptions;
} GateRecord;

typedef struct {
    unsigned format;
    Status status;
    /* Why no verdict stands, and the runner's own words on it. */
    char *problem;
    char *problem_output;
    /* What makes the round invalid though its verdicts stand. */
    GPtrArray *errors;
    GPtrArray *notes;
    char *id;
    char *mutate_version;
    char *started;
    double seconds;
    /* One of these two. */
    char *spec;
    GateRecord *gate;
    char *about;
    char *commit;
    bool dirty;
    /* Tracked files that differed from the commit, and those that changed during the round. */
    GPtrArray *edited;
    GPtrArray *edited_meanwhile;
    /* Equal only between rounds of the same mutants on the same tree. */
    char *tree;
    char *isolation;
    unsigned jobs;
    GPtrArray *only;
    unsigned shard;
    unsigned shards;
    /* The mutants of all shards, controls apart. */
    unsigned total;
    GPtrArray *suites;
    GPtrArray *files;
    /* Of Entry, in the spec's order. */
    GPtrArray *mutants;
} Record;

typedef struct {
    unsigned real;
    /* By Verdict, controls apart. */
    unsigned verdicts[VERDICT_INCONCLUSIVE + 1];
    /* Killed, though the spec says that no test can. */
    unsigned stale;
} Tally;

/* Each has its lists made, and empty. */
Record *record_new(void);
Entry *entry_new(void);
SuiteRecord *suite_record_new(void);
GateRecord *gate_record_new(void);
void record_free(Record *record);
void entry_free(Entry *entry);
void test_name_free(TestName *name);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)

Record *record_copy(const Record *record, const TextFilter *filter);
/* The filter may be NULL. */
char *record_to_json(const Record *record, const TextFilter *filter);
/* Whether a file looks like a record, without reading it as one. */
bool record_is_at(const char *path);
/* Refuses one that is not of this format. */
Record *record_read(const char *path, GError **error);
/* The same, but its mutants, suites and files may be left out. NULL if it cannot be read. */
Record *record_read_head(const char *path);
/* Reads a record, and refuses it unless its parts agree. */
Record *record_load(const char *path, GError **error);
/* One line. */
char *entry_to_json(const Entry *entry);
/* The entries in a file of such lines. Damaged lines are passed over. */
GPtrArray *entries_read(const char *path);

/* Forgets how the mutant was judged. */
void entry_reset(Entry *entry);
/* Takes over the verdict of another entry for the same mutant. */
void entry_adopt(Entry *entry, Entry *other);
Finding entry_finding(const Record *record, const Entry *entry);
/* Whether it makes the round invalid. */
bool entry_is_invalid(const Record *record, const Entry *entry);
/* As in "a.test.ts > adds". */
char *test_name_label(const TestName *name);

/* Sets the status from the verdicts, or voids them all if the round has a problem. */
void record_conclude(Record *record);
/* Voids every verdict, and marks the round as one that did not end. */
void record_abandon(Record *record);
/* Whether it says which round it is of, with each mutant once. */
bool record_names_round(const Record *record, GError **error);
/* Whether its parts agree with each other. */
bool record_check(const Record *record, GError **error);
Tally record_tally(const Record *record);
/* A mutant's file, from the repository's root. */
char *entry_path(const Record *record, const Entry *entry);
const FileRecord *record_file(const Record *record, const char *path);
