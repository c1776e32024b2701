#include "report/comparison.h"

#include "base/text.h"

static void add_line(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_line(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_one_line(raw);
    g_string_append_printf(out, "%s\n", line);
}

static char *verdict_of(const Entry *entry)
{
    const char *detail = entry->verdict == VERDICT_INCONCLUSIVE ? reason_names[entry->reason]
                         : entry->verdict == VERDICT_KILLED && entry->by == BY_FILE ? "by file"
                                                                                    : "";
    return g_strdup_printf("%s%s%s%s", verdict_names[entry->verdict], *detail ? " (" : "", detail,
                           *detail ? ")" : "");
}

static bool is_among(const TestName *test, GHashTable *labels)
{
    g_autofree char *label = test ? test_name_label(test) : NULL;
    return label && g_hash_table_contains(labels, label);
}

static bool is_same_scope(const GateRecord *then, const GateRecord *now)
{
    return g_strv_equal((const char *const *)strings_vector(then->lines),
                        (const char *const *)strings_vector(now->lines)) &&
           (then->changed_files == now->changed_files || g_str_equal(then->scope, "diff"));
}

typedef struct {
    GString *out;
    /* The labels of the tests that judged the replay. */
    GHashTable *baseline;
    /* It may word a test's name and a diff otherwise, and choose other controls. */
    bool other_release;
    /* It may also have other mutants. */
    bool other_operators;
    unsigned differences;
    unsigned agreements;
    unsigned unshared;
} Comparison;

static bool is_same_edit(const Comparison *comparison, const Entry *then, const Entry *now)
{
    return then->line == now->line && g_str_equal(then->file, now->file) &&
           g_str_equal(then->find, now->find) && g_str_equal(then->replace, now->replace) &&
           then->control == now->control &&
           (comparison->other_release || g_str_equal(then->diff, now->diff));
}

static bool differs(const Comparison *comparison, const Entry *then, const Entry *now)
{
    GString *out = comparison->out;
    g_autofree char *before = verdict_of(then);
    g_autofree char *after = verdict_of(now);
    if (then->verdict != now->verdict)
        add_line(out, "%s was recorded as %s, and is %s now.", now->id, before, after);
    else if (then->by == BY_TEST && !comparison->other_release &&
             !is_among(then->killed_by, comparison->baseline))
        add_line(out, "%s was recorded as killed by a test that the baseline does not hold.",
                 now->id);
    else if (!is_same_edit(comparison, then, now))
        add_line(out, "%s was recorded with another edit than the commit has for it.", now->id);
    else
        return false;
    return true;
}

/* Either entry may be NULL. */
static void compare_entries(Comparison *comparison, const Entry *then, const Entry *now)
{
    const Entry *either = then ? then : now;
    if (then && now) {
        bool different = differs(comparison, then, now);
        comparison->differences += different;
        comparison->agreements += !different && !now->control;
        return;
    }
    if (either->control && comparison->other_release)
        return;
    const char *lead = comparison->other_operators ? "Note: " : "";
    g_autofree char *verdict = verdict_of(either);
    if (now)
        add_line(comparison->out, "%s%s is not in the record, and is %s now.", lead, now->id,
                 verdict);
    else
        add_line(comparison->out,
                 "%s%s is in the record, but the commit has no such mutant in this round.", lead,
                 then->id);
    comparison->differences += !comparison->other_operators;
    comparison->unshared++;
}

static void compare_grounds(GString *out, const Record *recorded, const Record *replayed)
{
    if (!g_str_equal(recorded->mutate_version, replayed->mutate_version))
        add_line(out, "Note: the record was made with mutate %s, and this replay with %s.",
                 recorded->mutate_version, replayed->mutate_version);
    for (unsigned i = 0; i < MIN(recorded->suites->len, replayed->suites->len); i++) {
        const SuiteRecord *then = recorded->suites->pdata[i];
        const SuiteRecord *now = replayed->suites->pdata[i];
        if (g_strcmp0(then->version, now->version) != 0)
            add_line(out, "Note: the record was made with %s %s, and this replay with version %s.",
                     then->runner, then->version ? then->version : "of no known version",
                     now->version ? now->version : "unknown");
        if (then->baseline->len != now->baseline->len)
            add_line(out, "Note: %u tests judged the record, and %u this replay.",
                     then->baseline->len, now->baseline->len);
    }
    FOR_EACH (char, path, recorded->edited)
        add_line(out,
                 "Note: the recorded round had an uncommitted edit to %s, which this replay lacks.",
                 path);
}

static void add_conclusion(const Comparison *comparison)
{
    g_autofree char *rest =
        comparison->unshared
            ? g_strdup_printf("; %u mutant%s only one release has could not be compared",
                              comparison->unshared, comparison->unshared == 1 ? " that" : "s that")
            : g_strdup("");
    if (comparison->differences)
        add_line(comparison->out, "DIFFERS: the replay disagrees with the record in %u place%s.",
                 comparison->differences, plural(comparison->differences));
    else
        add_line(comparison->out, "SAME: the replay earned %u recorded verdict%s again%s.",
                 comparison->agreements, plural(comparison->agreements), rest);
}

unsigned report_comparison(GString *out, const Record *recorded, const Record *replayed,
                           bool partial)
{
    compare_grounds(out, recorded, replayed);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Entry, entry, recorded->mutants)
        g_hash_table_insert(unmatched, entry->id, entry);
    g_autoptr(GHashTable) baseline = table_new(NULL);
    FOR_EACH (const SuiteRecord, suite, replayed->suites)
        FOR_EACH (const TestName, test, suite->baseline)
            g_hash_table_add(baseline, test_name_label(test));
    bool other_release = !g_str_equal(recorded->mutate_version, replayed->mutate_version);
    Comparison comparison = {.out = out,
                             .baseline = baseline,
                             .other_release = other_release,
                             .other_operators = other_release && recorded->gate};
    if (recorded->gate && !is_same_scope(recorded->gate, replayed->gate)) {
        add_line(out, "%s record has other lines in scope than the commit has.",
                 other_release ? "Note: the" : "The");
        comparison.differences += !other_release;
    }
    FOR_EACH (const Entry, entry, replayed->mutants) {
        const Entry *then = g_hash_table_lookup(unmatched, entry->id);
        if (then || !(partial && entry->control))
            compare_entries(&comparison, then, entry);
        g_hash_table_remove(unmatched, entry->id);
    }
    FOR_EACH (const Entry, entry, recorded->mutants)
        if (!partial && g_hash_table_contains(unmatched, entry->id) &&
            !(entry->control && recorded->only->len))
            compare_entries(&comparison, entry, NULL);
    if (!partial && !comparison.differences && recorded->status != replayed->status) {
        add_line(out, "%s round was recorded as `%s`, and is `%s` now.",
                 comparison.other_operators ? "Note: the" : "The", status_names[recorded->status],
                 status_names[replayed->status]);
        comparison.differences += !comparison.other_operators;
    }
    add_conclusion(&comparison);
    return comparison.differences;
}
