#include "language/edits.h"

#include "language/language.h"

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

Mutant *language_canary(const Mutant *mutant)
{
    const Language *language = language_of(mutant->file);
    bool is_markup = grammar_of(mutant->file) && grammar_of(mutant->file)->is_markup;
    Mutant *canary = language->canary && !is_markup
                         ? language->canary(mutant)
                         : mutant_new(mutant->source, 0, mutant->source->size, GIBBERISH);
    canary->id = g_strconcat(mutant->id, "+canary", NULL);
    return canary;
}

Mutant *canary_at_top(const Mutant *mutant, const char *text)
{
    return mutant_new(mutant->source, 0, 0, text);
}

Mutant *canary_at_change(const Mutant *mutant, const char *text)
{
    size_t place = mutant_first_change(mutant);
    return mutant_new(mutant->source, place, place, text);
}
