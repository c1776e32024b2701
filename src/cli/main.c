#include "base/assets.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "process/loop.h"
#include "version.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *name;
    ExitStatus (*run)(const Options *options);
    Takes takes;
    unsigned least_operands;
    unsigned most_operands;
    const char *operands;
} Command;

#define TAKES_ROUND (TAKES_RUNNING | TAKES_CHOOSING | TAKES_RECORD)

/* The last has no name, and is what any other first word means. */
static const Command commands[] = {
    {"gate", command_gate, TAKES_ROUND | TAKES_SCOPE, 0, 1, "at most one path"},
    {"init", command_init, TAKES_NOTHING, 1, 1, "one source file"},
    {"suggest", command_suggest, TAKES_NOTHING, 1, 1, "one source file"},
    {"import", command_import, TAKES_NOTHING, 1, 1, "one file"},
    {"diff", command_diff, TAKES_NOTHING, 2, 2, "a spec and an id"},
    {"replay", command_replay, TAKES_RUNNING | TAKES_RECORD, 1, 1, "one record"},
    {"merge", command_merge, TAKES_RECORD, 1, G_MAXUINT, "the record of each shard"},
    {"report", command_report, TAKES_FORMAT, 1, 1, "one record"},
    {"recover", command_recover, TAKES_NOTHING, 0, 0, "nothing more"},
    {NULL, command_round, TAKES_ROUND | TAKES_CHECK, 1, G_MAXUINT, "a spec or a command"},
};

static const char *misspelt_command(const char *word)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const Command *command = commands; command->name; command++)
        g_ptr_array_add(names, (char *)command->name);
    return access(word, F_OK) == 0 ? NULL
                                   : text_nearest_word(word, (const char *const *)names->pdata);
}

/* A command that is refused must not leave an earlier round's record to be taken for its own. */
static void withdraw_old_record(const Options *options)
{
    g_autofree char *real = options->record && !options->check ? path_real(options->record) : NULL;
    if (!real || !record_is_at(real))
        return;
    FOR_EACH (char, operand, options->operands) {
        g_autofree char *input = path_real(operand);
        if (g_strcmp0(input, real) == 0)
            return;
    }
    bool is_link = g_file_test(options->record, G_FILE_TEST_IS_SYMLINK);
    if ((is_link || unlink(real) < 0) && truncate(real, 0) < 0)
        console_warn("%s is the record of an earlier round, and cannot be removed",
                     options->record);
}

static ExitStatus dispatch(char **argv)
{
    const Command *command = commands;
    while (command->name && g_strcmp0(argv[1], command->name) != 0)
        command++;
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, argv + (command->name != NULL), command->takes, &error))
        return console_fail("%s; see `mutate --help`", error->message);
    if (options.help || options.version) {
        console_print(options.help ? asset_text("cli/help.txt") : "mutate " MUTATE_VERSION "\n");
        return EXIT_OK;
    }
    withdraw_old_record(&options);
    unsigned count = options.operands->len;
    if (count < command->least_operands || count > command->most_operands)
        return console_fail("give %s; see `mutate --help`", command->operands);
    const char *meant = command->name ? NULL : misspelt_command(options.operands->pdata[0]);
    if (meant)
        return console_fail("there is no spec `%s`; did you mean `mutate %s`, with flags after it?",
                            (char *)options.operands->pdata[0], meant);
    return command->run(&options);
}

/* GLib ends the program when memory runs out. Exit statuses 0 and 1 must stay earned. */
static void die_of_fault(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                         const char *message, G_GNUC_UNUSED void *data)
{
    fprintf(stderr, "mutate: internal fault: %s\nAfter a round in place, run `mutate recover`.\n",
            message);
    _exit(EXIT_INVALID);
}

int main(int argc, char **argv)
{
    g_log_set_handler(NULL, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, die_of_fault, NULL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL,
                      die_of_fault, NULL);
    /* A closed pipe or a file past its limit is an error to report, with a mutant yet to restore.
     */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    /* Were a standard descriptor closed, the next file opened would take its place. */
    for (int fd; (fd = open("/dev/null", O_RDONLY)) >= 0;)
        if (fd > STDERR_FILENO && close(fd) == 0)
            break;
    ExitStatus status = argc ? dispatch(argv) : EXIT_INVALID;
    if (fflush(stdout) != 0 || ferror(stdout))
        status = console_fail("cannot write to standard output");
    loop_die_if_interrupted();
    return (int)status;
}
