#include "runner/harness.h"

enum {
    /* Shorter values, such as "1" or "true", turn up in any text. */
    SHORTEST_SECRET = 8
};

static gboolean shorten_path(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *data)
{
    g_autofree char *path = g_match_info_fetch(match, 0);
    g_autofree char *top = g_match_info_fetch(match, 1);
    bool is_real = g_file_test(top, G_FILE_TEST_IS_DIR);
    g_string_append_printf(out, "%s%s", is_real ? ".../" : "", is_real ? path_name(path) : path);
    return FALSE;
}

char *harness_scrub(const Harness *harness, const char *text)
{
    g_autoptr(GString) out = g_string_new(text);
    g_autofree char *build = path_join(harness->folder, "build");
    g_autofree char *top_from_build = path_relative(build, harness->top);
    const char *const *tops = WORDS(top_from_build, harness->top, harness->suite->sources->root);
    for (; *tops; tops++) {
        g_autofree char *below = g_strconcat(*tops, "/", NULL);
        g_autofree char *url = g_strconcat("file://", below, NULL);
        g_string_replace(out, url, "", 0);
        g_string_replace(out, below, "", 0);
        g_string_replace(out, *tops, ".", 0);
    }
    for (char **setting = harness->env; *setting; setting++) {
        const char *value = strchr(*setting, '=');
        if (!value || strlen(++value) < SHORTEST_SECRET || !strstr(out->str, value))
            continue;
        g_autofree char *name = g_strdup_printf("$%.*s", (int)(value - 1 - *setting), *setting);
        g_string_replace(out, value, name, 0);
    }
    static GRegex *absolute;
    if (!absolute)
        absolute = g_regex_new("(?<![\\w.$])(/[\\w.-]+)/[^\\s'\"():,]+", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(absolute, out->str, -1, 0, 0, shorten_path, NULL, NULL);
}
