#include "language/edits.h"

#include "base/text.h"
#include "language/language.h"
#include "spec/edit.h"

#define GIBBERISH "\x01 mutate canary ) ] } \"\n"

Mutant *language_control(const Source *source)
{
    const char *newline = source->crlf ? "\r\n" : "\n";
    bool ended = !source->size || source->text[source->size - 1] == '\n';
    const char *comment = language_of(source->path)->comment;
    g_autofree char *text =
        g_strconcat(ended ? "" : newline, comment ? comment : "", newline, NULL);
    Mutant *control = mutant_new(source, source->size, source->size, text);
    control->control = true;
    control->id =
        g_strdup_printf("control-%.8s", digest_of(source->path, strlen(source->path)).hex);
    control->why = g_strdup("An added comment must survive.");
    return control;
}

static bool has_own_canary(const char *path)
{
    return language_of(path)->canary && !grammar_of(path)->is_markup;
}

bool language_canary_builds(const char *path)
{
    return has_own_canary(path) && !language_of(path)->is_compiled;
}

bool language_is_remark(const Mutant *mutant)
{
    const Source *source = mutant->source;
    const char *comment = language_of(mutant->file)->comment;
    if (!comment)
        return false;
    Edit edit = mutant_edit(mutant);
    size_t start = text_line_start(source->text, edit.span.start);
    size_t end = text_line_end(source->text, source->size, edit.span.end);
    g_autofree char *lines =
        g_strdup_printf("%.*s\n%.*s%.*s%.*s", (int)(end - start), source->text + start,
                        (int)(edit.span.start - start), source->text + start, (int)edit.size,
                        edit.text, (int)(end - edit.span.end), source->text + edit.span.end);
    g_autofree char *code =
        g_strdup_printf("^\\h*+(?!\\Q%.*s\\E|\\r?$)", (int)strcspn(comment, " "), comment);
    return !g_regex_match_simple(code, lines, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

Mutant *language_gibberish(const Source *source)
{
    return mutant_new(source, 0, source->size, GIBBERISH);
}

Mutant *language_canary(const Mutant *mutant)
{
    Mutant *canary = has_own_canary(mutant->file) ? language_of(mutant->file)->canary(mutant)
                                                  : language_gibberish(mutant->source);
    canary->id = g_strconcat(mutant->id, "+canary", NULL);
    return canary;
}

Mutant *canary_at_top(const Mutant *mutant, const char *preamble, const char *text)
{
    const Source *source = mutant->source;
    g_autoptr(GRegex) regex = g_regex_new(preamble, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = g_str_has_prefix(source->text, "\xef\xbb\xbf") ? 3 : 0;
    if (g_regex_match_full(regex, source->text, (gssize)source->size, end, 0, &match, NULL))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return mutant_new(source, end, end, text);
}

Mutant *canary_at_change(const Mutant *mutant, const char *text)
{
    size_t place = mutant_first_change(mutant);
    return mutant_new(mutant->source, place, place, text);
}
