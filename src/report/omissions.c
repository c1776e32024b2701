#include "report/omissions.h"

#include "base/text.h"

typedef struct {
    const char *lead;
    /* Around the plural's "s". NULL if the closing line does not count it. */
    const char *noun;
    const char *rest;
    const char *advice;
} Words;

static const Words words[STANDING_COUNT] = {
    [STANDING_JUDGED] = {.lead = "Judged:"},
    [STANDING_OUTSIDE] = {.lead = "Outside the gated path:"},
    [STANDING_DOCUMENT] = {.lead = "Not mutated, as documents:"},
    [STANDING_AUXILIARY] = {.lead = "Not mutated, as tests or their like:"},
    [STANDING_EXCLUDED] = {"The config's `exclude` kept out", "excluded file", "", NULL},
    [STANDING_SCRIPT] = {"Not mutated, as shell, SQL, templates, configuration or data:", "file",
                         " of shell, SQL, templates, configuration or data", NULL},
    [STANDING_SUBMODULE] = {"Not mutated, as submodules:", "submodule", "", NULL},
    [STANDING_LINK] = {"Not mutated, as links that bring in no new code:", "link", "", NULL},
    [STANDING_DELETED] = {"No mutant can judge the code or tests deleted from", "file",
                          " with deleted code or tests", NULL},
    [STANDING_FOREIGN] =
        {"mutate has no operators for", "file", " with no operators",
         " To pass without judging such code, list it under `exclude` in mutate.yaml."},
    [STANDING_UNREAD] = {"Macros or errors keep ast-grep from reading the logic at", "line",
                         " that cannot be parsed",
                         " Rewrite it, or list the file under `exclude` in mutate.yaml."},
};

char *omission_sentence(const Omission *omission)
{
    const Words *said = &words[omission->standing];
    g_autofree char *names = text_name_some(omission->files);
    g_autofree char *sentence = g_strconcat(said->lead, " ", names, ".", said->advice, NULL);
    return text_one_line(sentence);
}

bool omissions_add_counts(GString *out, const GateRecord *gate)
{
    size_t before = out->len;
    FOR_EACH (const Omission, omission, gate->omissions) {
        const Words *said = &words[omission->standing];
        unsigned count = omission->files->len;
        if (said->noun)
            g_string_append_printf(out, "%s %u %s%s%s", out->len == before ? "; not judged:" : ";",
                                   count, said->noun, plural(count), said->rest);
    }
    return out->len > before;
}
