#include "report/wording.h"

#include "base/text.h"
#include "report/omissions.h"

enum {
    CODE_SHOWN = 60,
    TESTS_SHOWN = 3,
};

static char *finish(GString *text)
{
    g_autofree char *raw = g_string_free(text, FALSE);
    return text_one_line(raw);
}

bool wording_stands(const Record *record)
{
    return record->status != STATUS_INCOMPLETE && !record->problem;
}

bool wording_needs_attention(const Record *record, const Entry *entry)
{
    return wording_stands(record) && !entry->control &&
           (entry->verdict == VERDICT_SURVIVED || entry_is_invalid(record, entry));
}

char *wording_title(const Record *record)
{
    GString *title = g_string_new(record->spec);
    if (record->gate)
        g_string_append_printf(title, "gate on %s", record->gate->path);
    if (record->shards > 1)
        g_string_append_printf(title, ", shard %u of %u", record->shard, record->shards);
    return finish(title);
}

static void add_counts(GString *out, const Record *record, Tally tally)
{
    const char *separator = "";
    for (Verdict verdict = VERDICT_KILLED; verdict <= VERDICT_INCONCLUSIVE; verdict++) {
        if (!tally.verdicts[verdict])
            continue;
        bool exempted = record->gate && verdict == VERDICT_EQUIVALENT;
        g_string_append_printf(out, "%s%u %s", separator, tally.verdicts[verdict],
                               exempted ? "exempted" : verdict_names[verdict]);
        separator = ", ";
    }
    if (!tally.real)
        g_string_append(out, record->total ? "no mutant in this part of the round" : "no mutant");
}

static void add_no_source(GString *out, const GateRecord *gate)
{
    g_autoptr(GString) counts = g_string_new(NULL);
    bool elsewhere = false;
    FOR_EACH (const Omission, omission, gate->omissions)
        elsewhere |= omission->standing == STANDING_OUTSIDE;
    if (omissions_add_counts(counts, gate))
        g_string_append(out, "nothing ran");
    else
        g_string_append_printf(out, "no source changed%s%s, so nothing ran",
                               elsewhere ? " in " : "", elsewhere ? gate->path : "");
}

static void add_gate_pass(GString *out, const Record *record, Tally tally)
{
    unsigned caught = tally.verdicts[VERDICT_KILLED];
    unsigned exempted = tally.verdicts[VERDICT_EQUIVALENT];
    unsigned unjudged = tally.real - caught - exempted;
    unsigned files = record->gate->changed_files;
    if (!files)
        add_no_source(out, record->gate);
    else if (!record->total)
        g_string_append_printf(out, "source changed in %u file%s, but those lines hold no mutant",
                               files, plural(files));
    else if (!tally.real)
        g_string_append(out, "this shard holds no mutant, so only its controls ran");
    else if (caught)
        g_string_append_printf(out, "%u mutant%s tested and caught", caught, plural(caught));
    else if (exempted)
        g_string_append(out, "no mutant was caught");
    else
        g_string_append_printf(out, "%u mutant%s ran, but none got a verdict", unjudged,
                               plural(unjudged));
    if (exempted)
        g_string_append_printf(out, "; %u exempted", exempted);
    if (unjudged && (caught || exempted))
        g_string_append_printf(out, "; %u unviable or inconclusive", unjudged);
}

char *wording_outcome(const Record *record)
{
    if (record->status == STATUS_INCOMPLETE)
        return g_strdup("INCOMPLETE: the round did not end, so no verdict stands.");
    if (record->problem)
        return g_strdup("INVALID: the round is void, so no verdict stands.");
    Tally tally = record_tally(record);
    GString *out = g_string_new(record->status == STATUS_OK          ? "OK: "
                                : record->status == STATUS_SURVIVORS ? "SURVIVORS: "
                                                                     : "INVALID: ");
    if (record->gate && (record->status == STATUS_OK || !record->gate->changed_files))
        add_gate_pass(out, record, tally);
    else
        add_counts(out, record, tally);
    if (tally.stale)
        g_string_append_printf(out, "; %u stale `equivalent`", tally.stale);
    if (record->errors->len)
        g_string_append_printf(out, "; %u error%s in the config", record->errors->len,
                               plural(record->errors->len));
    unsigned controls = record->mutants->len - tally.real;
    if (controls)
        g_string_append_printf(out, "; the control%s survived", plural(controls));
    if (record->gate)
        omissions_add_counts(out, record->gate);
    return finish(g_string_append_c(out, '.'));
}

static void add_list(GPtrArray *grounds, const char *lead, const GPtrArray *names)
{
    if (!names->len)
        return;
    GString *sentence = g_string_new(lead);
    g_autofree char *some = text_name_some(names);
    g_string_append(sentence, some);
    g_ptr_array_add(grounds, finish(g_string_append(
                                 sentence, g_str_has_suffix(sentence->str, " .") ? "/." : ".")));
}

static void add_scope(GPtrArray *grounds, const GateRecord *gate)
{
    g_autofree char *base = text_one_line(gate->base ? gate->base : "");
    g_autofree char *lead = gate->base ? g_strdup_printf("Lines added since %.12s: ", base)
                                       : g_strdup("Lines that the diff adds: ");
    if (gate->base && !gate->lines->len)
        strings_add_printf(grounds, "%snone.", lead);
    if (!g_str_equal(gate->scope, "all"))
        add_list(grounds, lead, gate->lines);
    g_autoptr(GPtrArray) counts = strings_new();
    FOR_EACH (const Dropped, dropped, gate->dropped)
        strings_add_printf(counts, "%u (%s)", dropped->count, dropped->rule);
    add_list(grounds, "Mutants dropped by rule: ", counts);
    FOR_EACH (const Omission, omission, gate->omissions)
        g_ptr_array_add(grounds, omission_sentence(omission));
    FOR_EACH (const ExemptionRecord, exemption, gate->exemptions) {
        unsigned count = exemption->mutants->len;
        g_autofree char *place = text_one_line(exemption->place);
        strings_add_printf(grounds, "The exemption at %s covers %u mutant%s.", place, count,
                           plural(count));
    }
}

GPtrArray *wording_grounds(const Record *record)
{
    GPtrArray *grounds = strings_new();
    FOR_EACH (const SuiteRecord, suite, record->suites) {
        g_autofree char *lead =
            g_strdup_printf("Judged by %u test%s under %s%s%s, in ", suite->baseline->len,
                            plural(suite->baseline->len), suite->runner, suite->version ? " " : "",
                            suite->version ? suite->version : "");
        if (suite->baseline->len)
            add_list(grounds, lead, suite->tests);
    }
    if (record->jobs) {
        g_autofree char *time = text_from_seconds(record->seconds);
        GString *how = g_string_new(NULL);
        g_string_printf(how, "Ran for %s with %u job%s and %s isolation", time, record->jobs,
                        plural(record->jobs), record->isolation);
        if (record->commit)
            g_string_append_printf(how, ", at commit %.12s", record->commit);
        g_ptr_array_add(
            grounds, finish(g_string_append(how, record->dirty ? ", with --allow-dirty." : ".")));
    }
    if (record->gate)
        add_scope(grounds, record->gate);
    add_list(grounds, "Only these were run: ", record->only);
    add_list(grounds,
             !record->gate || record->dirty ? "A replay will lack the uncommitted edits to "
             : record->mutants->len
                 ? "The gate does not mutate, though the tests can see, the uncommitted edits to "
                 : "The gate leaves out the uncommitted edits to ",
             record->edited);
    add_list(grounds, "Edited in the checkout during the round: ", record->edited_meanwhile);
    FOR_EACH (char, note, record->notes)
        g_ptr_array_add(grounds, text_one_line(note));
    return grounds;
}

static void add_executors(GString *out, const Entry *entry)
{
    unsigned count = entry->executors;
    if (!count) {
        g_string_append(out, "no test executes this line");
        return;
    }
    g_string_append_printf(out, "%u test%s %s%s %s and %s not notice: ", count, plural(count),
                           entry->unconfined ? "load" : "execute", count == 1 ? "s" : "",
                           entry->unconfined ? "this code" : "this line",
                           count == 1 ? "does" : "do");
    unsigned shown = MIN(entry->executed_by->len, TESTS_SHOWN);
    for (unsigned i = 0; i < shown; i++) {
        g_autofree char *label = test_name_label(entry->executed_by->pdata[i]);
        g_string_append_printf(out, "%s%s", i ? ", " : "", label);
    }
    if (count > shown)
        g_string_append_printf(out, " and %u more", count - shown);
}

char *wording_evidence(const Record *record, const Entry *entry)
{
    GString *out = g_string_new(NULL);
    g_autofree char *killer = entry->killed_by ? test_name_label(entry->killed_by) : NULL;
    const char *detail = entry->detail ? entry->detail : "";
    if (entry->control && entry->verdict == VERDICT_SURVIVED)
        g_string_append(out, "the control, before the mutants and after");
    else if (entry->by == BY_TEST)
        g_string_append_printf(out, "by %s", killer);
    else if (entry->by == BY_FILE)
        g_string_append_printf(out, "by file: %s cannot load: %s",
                               killer && *killer ? killer : "the suite", detail);
    else if (entry->verdict == VERDICT_INCONCLUSIVE)
        g_string_append_printf(out, "%s: %s", reason_names[entry->reason], detail);
    else if (entry->verdict == VERDICT_EQUIVALENT && entry->equivalent)
        g_string_append(out, entry->equivalent);
    else if (entry->verdict == VERDICT_SURVIVED && !*detail && entry->executed_by)
        add_executors(out, entry);
    else if (entry->verdict == VERDICT_SURVIVED && !*detail)
        g_string_append_printf(out, "every test passed, and %s shows that they load this code",
                               g_strcmp0(entry->reach, "kill") == 0 ? "a kill in its file"
                                                                    : "a canary");
    else
        g_string_append(out, detail);
    if (entry->verdict == VERDICT_UNVIABLE)
        g_string_replace(out, "\n", " | ", 0);
    if (entry->verdict == VERDICT_KILLED && entry_is_invalid(record, entry))
        g_string_append(out, ", so its `equivalent` is stale; remove that");
    return finish(out);
}

static char *brief(const char *code)
{
    g_autofree char *valid = g_utf8_make_valid(code, -1);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(valid), 0, 0);
    g_autofree char *line = g_strjoinv(" ", words);
    g_autofree char *head = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), CODE_SHOWN));
    return *line ? g_strconcat("`", head, strlen(head) < strlen(line) ? "...`" : "`", NULL)
                 : g_strdup("nothing");
}

char *wording_finding(const Record *record, const Entry *entry)
{
    g_autofree char *before = brief(entry->find);
    g_autofree char *after = brief(entry->replace);
    g_autofree char *evidence = wording_evidence(record, entry);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s, which changes %s to %s, is %s: %s. %s", entry->id, before, after,
                    entry->verdict == VERDICT_SURVIVED ? "a survivor"
                                                       : verdict_names[entry->verdict],
                    evidence, entry->why ? entry->why : "");
    return finish(out);
}
