#include "cli/options.h"

#include "base/text.h"
#include "cli/console.h"

#include <getopt.h>

enum {
    DEFAULT_RETRIES = 2,
    DEFAULT_RETRY_WAIT = 30,
    /* getopt gives a flag's index plus this, which no short flag's letter reaches. */
    FIRST_LONG = 256,
};

typedef struct {
    const char *name;
    Takes takers;
    /* What its value must be. NULL if it takes none. */
    const char *expects;
    bool (*read)(const char *text, void *slot);
    size_t offset;
} Flag;

static bool read_switch(G_GNUC_UNUSED const char *text, void *slot)
{
    *(bool *)slot = true;
    return true;
}

static bool read_text(const char *text, void *slot)
{
    g_free(*(char **)slot);
    *(char **)slot = g_strdup(text);
    return *text;
}

static bool read_ids(const char *text, void *slot)
{
    g_auto(GStrv) ids = g_strsplit(text, ",", -1);
    for (char **id = ids; *id; id++)
        strings_add_once(*(GPtrArray **)slot, g_strstrip(*id));
    return *text && !strings_have(*(GPtrArray **)slot, "");
}

static bool read_jobs(const char *text, void *slot)
{
    return text_to_count(text, 1, slot);
}

static bool read_count(const char *text, void *slot)
{
    return text_to_count(text, 0, slot);
}

static bool read_wait(const char *text, void *slot)
{
    return text_to_seconds(text, slot);
}

static bool read_timeout(const char *text, void *slot)
{
    return text_to_seconds(text, slot) && *(double *)slot > 0;
}

static bool read_size(const char *text, void *slot)
{
    return text_to_size(text, slot);
}

static bool read_isolation(const char *text, void *slot)
{
    for (Isolation isolation = 0; isolation_names[isolation]; isolation++)
        if (g_str_equal(text, isolation_names[isolation])) {
            *(Isolation *)slot = isolation;
            return true;
        }
    return false;
}

static bool read_shard(const char *text, void *slot)
{
    Options *options = slot;
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    return g_strv_length(parts) == 2 && text_to_count(parts[0], 1, &options->shard) &&
           text_to_count(parts[1], options->shard, &options->shards);
}

#define AT(member) offsetof(Options, member)

static const Flag flags[] = {
    {"help", TAKES_NOTHING, NULL, read_switch, AT(help)},
    {"version", TAKES_NOTHING, NULL, read_switch, AT(version)},
    {"output", TAKES_FORMAT, "a file", read_text, AT(output)},
    {"jobs", TAKES_RUNNING, "a whole number from 1", read_jobs, AT(settings.jobs)},
    {"only", TAKES_RUNNING, "ids, with commas between", read_ids, AT(only)},
    {"isolation", TAKES_RUNNING, "auto, overlay, copy or in-place", read_isolation,
     AT(settings.isolation)},
    {"cold", TAKES_RUNNING, NULL, read_switch, AT(settings.cold)},
    {"timeout", TAKES_RUNNING, "seconds, above 0", read_timeout, AT(settings.timeout)},
    {"retries", TAKES_RUNNING, "a whole number", read_count, AT(settings.retries)},
    {"retry-wait", TAKES_RUNNING, "seconds", read_wait, AT(settings.retry_wait)},
    {"memory", TAKES_RUNNING, "a size, such as 512M or 2G", read_size, AT(settings.memory)},
    {"allow-dirty", TAKES_CHOOSING, NULL, read_switch, AT(allow_dirty)},
    {"shard", TAKES_CHOOSING, "K/N, with K from 1 to N", read_shard, 0},
    {"resume", TAKES_CHOOSING, NULL, read_switch, AT(settings.resume)},
    {"record", TAKES_RECORD, "a file", read_text, AT(record)},
    {"check", TAKES_CHECK, NULL, read_switch, AT(check)},
    {"base", TAKES_SCOPE, "a revision", read_text, AT(base)},
    {"diff", TAKES_SCOPE, "a file", read_text, AT(diff)},
    {"format", TAKES_FORMAT, "a format", read_text, AT(format)},
};

/* A short flag is the first letter of one of the first four. */
static const char short_flags[] = "hvoj";

static bool refuse_unknown(const char *word, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        strings_add_printf(names, "--%s", flags[i].name);
    const char *meant = text_nearest_word(word, (const char *const *)strings_vector(names));
    return meant ? fail(error, "there is no flag %s; did you mean %s?", word, meant)
                 : fail(error, "there is no flag %s", word);
}

static bool take(Options *options, const Flag *flag, Takes takes, GError **error)
{
    if (flag->takers && !(flag->takers & takes))
        return fail(error, "--%s does not go with this command", flag->name);
    return flag->read(optarg, (char *)options + flag->offset) ||
           fail(error, "--%s takes %s, not `%s`", flag->name, flag->expects, optarg);
}

bool options_parse(Options *options, char **argv, Takes takes, GError **error)
{
    *options = (Options){
        .settings = {.retries = DEFAULT_RETRIES,
                     .retry_wait = DEFAULT_RETRY_WAIT,
                     .observe = console_progress},
        .shard = 1,
        .shards = 1,
    };
    options->only = strings_new();
    options->operands = strings_new();
    struct option long_flags[G_N_ELEMENTS(flags) + 1] = {0};
    for (int i = 0; i < (int)G_N_ELEMENTS(flags); i++)
        long_flags[i] =
            (struct option){flags[i].name, flags[i].expects != NULL, NULL, FIRST_LONG + i};
    int count = (int)g_strv_length(argv);
    optind = 0;
    for (int found; (found = getopt_long(count, argv, ":hvo:j:", long_flags, NULL)) != -1;) {
        if (found == ':')
            return fail(error, "%s needs a value", argv[optind - 1]);
        if (found == '?')
            return refuse_unknown(optopt && optopt < FIRST_LONG ? (char[]){'-', (char)optopt, 0}
                                                                : argv[optind - 1],
                                  error);
        ptrdiff_t index =
            found < FIRST_LONG ? strchr(short_flags, found) - short_flags : found - FIRST_LONG;
        if (!take(options, &flags[index], takes, error))
            return false;
    }
    strings_extend(options->operands, argv + optind);
    return true;
}

void options_clear(Options *options)
{
    g_ptr_array_unref(options->operands);
    g_ptr_array_unref(options->only);
    g_free(options->record);
    g_free(options->base);
    g_free(options->diff);
    g_free(options->format);
    g_free(options->output);
}
