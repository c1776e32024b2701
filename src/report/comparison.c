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

static bool differs(GString *out, const Entry *then, const Entry *now, GHashTable *baseline)
{
    g_autofree char *before = then ? verdict_of(then) : NULL;
    g_autofree char *after = verdict_of(now);
    if (!then)
        add_line(out, "%s is not in the record, and is %s now.", now->id, after);
    else if (then->verdict != now->verdict)
        add_line(out, "%s was recorded as %s, and is %s now.", now->id, before, after);
    else if (then->by == BY_TEST && !is_among(then->killed_by, baseline))
        add_line(out, "%s was recorded as killed by a test that the baseline does not hold.",
                 now->id);
    else if (then->line != now->line || !g_str_equal(then->file, now->file) ||
             !g_str_equal(then->diff, now->diff) || !g_str_equal(then->find, now->find) ||
             !g_str_equal(then->replace, now->replace) || then->control != now->control)
        add_line(out, "%s was recorded with another edit than the commit has for it.", now->id);
    else
        return false;
    return true;
}

static void compare_grounds(GString *out, const Record *recorded, const Record *replayed)
{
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
    unsigned differences = recorded->gate && !is_same_scope(recorded->gate, replayed->gate);
    if (differences)
        add_line(out, "The record has other lines in scope than the commit has.");
    FOR_EACH (const Entry, entry, replayed->mutants) {
        differences += differs(out, g_hash_table_lookup(unmatched, entry->id), entry, baseline);
        g_hash_table_remove(unmatched, entry->id);
    }
    FOR_EACH (const Entry, entry, recorded->mutants)
        if (!partial && g_hash_table_contains(unmatched, entry->id)) {
            add_line(out, "%s is in the record, but the commit has no such mutant in this round.",
                     entry->id);
            differences++;
        }
    if (!partial && !differences && recorded->status != replayed->status) {
        add_line(out, "The round was recorded as `%s`, and is `%s` now.",
                 status_names[recorded->status], status_names[replayed->status]);
        differences++;
    }
    unsigned count = record_tally(replayed).real;
    if (differences)
        add_line(out, "DIFFERS: the replay disagrees with the record in %u place%s.", differences,
                 plural(differences));
    else
        add_line(out, "SAME: the replay earned %u recorded verdict%s again.", count, plural(count));
    return differences;
}
