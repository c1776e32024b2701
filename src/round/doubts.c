#include "round/doubts.h"

typedef struct {
    const void *subject;
    Doubt tolerance;
} Witness;

static void incident_free(void *data)
{
    g_free(((Incident *)data)->story);
    g_free(data);
}

Doubts *doubts_new(void)
{
    Doubts *doubts = g_new(Doubts, 1);
    *doubts = (Doubts){g_hash_table_new(NULL, NULL), g_ptr_array_new_with_free_func(incident_free),
                       0, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return doubts;
}

void doubts_free(Doubts *doubts)
{
    g_hash_table_unref(doubts->witnesses);
    g_ptr_array_unref(doubts->incidents);
    g_hash_table_unref(doubts->levels);
    g_free(doubts);
}

static Doubt level_of(const Doubts *doubts, const void *subject)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(doubts->levels, subject));
}

void doubts_raise(Doubts *doubts, const Reading *reading, Doubt level, const char *occasion)
{
    const void *subject = reading_subject(reading);
    Doubt before = level_of(doubts, subject);
    g_hash_table_insert(doubts->levels, (void *)subject, GUINT_TO_POINTER(MAX(before, level)));
    if (before)
        return;
    g_autofree char *label = reading->kind == READ_FAILED ? test_label(reading->test) : NULL;
    Incident incident = {
        reading->test ? reading->test->unit : reading->unit,
        label ? g_strdup_printf("%s failed %s", label, occasion)
              : g_strdup_printf("a run went wrong %s (%s)", occasion, reading->detail),
    };
    g_ptr_array_add(doubts->incidents, g_memdup2(&incident, sizeof incident));
}

void doubts_note_witness(Doubts *doubts, const Trial *trial, const Decision *decision)
{
    Witness witness = {reading_subject(decision->evidence), decision_tolerance(decision)};
    g_hash_table_insert(doubts->witnesses, (Trial *)trial, g_memdup2(&witness, sizeof witness));
}

bool doubts_need_examining(const Doubts *doubts)
{
    return doubts->examined < doubts->incidents->len;
}

bool doubts_undermine(const Doubts *doubts, const Trial *trial)
{
    const Witness *witness = g_hash_table_lookup(doubts->witnesses, trial);
    return witness && level_of(doubts, witness->subject) > witness->tolerance;
}
