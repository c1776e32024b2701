#include "round/environment.h"

#include "base/text.h"

/* These name a terminal, a login or a CI job, and so differ whenever a round is taken up again. */
#define PASSING_VARIABLE                                                                          \
    "^(_|(OLD)?PWD|SHLVL|COLUMNS|LINES|NO_COLOR|COLORTERM|HOSTNAME|WINDOWID|STY|GPG_TTY|"         \
    "INVOCATION_ID|"                                                                              \
    "JOURNAL_STREAM|PYTEST_CURRENT_TEST|(TERM|TMUX|SSH_|XDG_SESSION_|DBUS_|VSCODE_|KITTY_|GNOME_" \
    "TERMINAL_|WT_|"                                                                              \
    "GITHUB_|RUNNER_|ACTIONS_|CI_)\\w*)="

Digest environment_digest(const Round *round)
{
    const Results *results = round->baseline->results;
    const Suite *suite = round->plan->suite;
    g_autoptr(GPtrArray) facts = strings_new();
    g_auto(GStrv) env = suite_environment(suite);
    for (char **setting = env; *setting; setting++)
        strings_add(facts, text_matches(*setting, PASSING_VARIABLE) ? NULL : *setting, NULL);
    strings_sort(facts);
    const char *const tools[] = {round->context->record->mutate_version, suite->version,
                                 results->version, round->baseline->digest.hex};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        strings_add(facts, tools[i] ? tools[i] : "", NULL);
    strings_add(facts, round->settings.cold ? "cold" : NULL, NULL);
    g_autofree char *text = strings_join(facts, "\n");
    return digest_of(text, strlen(text));
}
