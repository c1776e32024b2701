#include "record/record.h"
#include "unit.h"

typedef struct {
    Verdict verdict;
    Reason reason;
    bool control;
    bool has_reason;
    ExitStatus of_spec;
    ExitStatus of_gate;
} Row;

static Record *record_with(const Row *row, bool gate)
{
    Record *record = record_new();
    record->gate = gate ? gate_record_new() : NULL;
    Entry *entry = entry_new();
    entry->id = g_strdup("m");
    entry->verdict = row->verdict;
    entry->reason = row->reason;
    entry->control = row->control;
    entry->equivalent = row->has_reason ? g_strdup("No test can.") : NULL;
    g_ptr_array_add(record->mutants, entry);
    return record;
}

TEST(each_verdict_gives_its_exit_status)
{
    static const Row table[] = {
        {VERDICT_KILLED, REASON_NONE, false, false, EXIT_OK, EXIT_OK},
        {VERDICT_KILLED, REASON_NONE, false, true, EXIT_INVALID, EXIT_OK},
        {VERDICT_KILLED, REASON_NONE, true, false, EXIT_INVALID, EXIT_INVALID},
        {VERDICT_SURVIVED, REASON_NONE, true, false, EXIT_OK, EXIT_OK},
        {VERDICT_SURVIVED, REASON_NONE, false, false, EXIT_SURVIVOR, EXIT_SURVIVOR},
        {VERDICT_EQUIVALENT, REASON_NONE, false, true, EXIT_OK, EXIT_OK},
        {VERDICT_UNVIABLE, REASON_NONE, false, false, EXIT_INVALID, EXIT_OK},
        {VERDICT_VOID, REASON_NONE, false, false, EXIT_INVALID, EXIT_INVALID},
        {VERDICT_INCONCLUSIVE, REASON_TIMEOUT, false, false, EXIT_INVALID, EXIT_OK},
        {VERDICT_INCONCLUSIVE, REASON_FLAKY, false, false, EXIT_INVALID, EXIT_INVALID},
        {VERDICT_INCONCLUSIVE, REASON_REFUSED, false, false, EXIT_INVALID, EXIT_INVALID},
        {VERDICT_INCONCLUSIVE, REASON_UNREACHED, false, false, EXIT_INVALID, EXIT_INVALID},
    };
    for (const Row *row = table; row < table + G_N_ELEMENTS(table); row++)
        for (int gate = false; gate <= true; gate++) {
            g_autoptr(Record) record = record_with(row, gate);
            assert_int_equal(status_to_exit(record->status), EXIT_INVALID);
            record_conclude(record);
            assert_int_equal(status_to_exit(record->status), gate ? row->of_gate : row->of_spec);
        }
}

TEST(a_gate_passes_an_inconclusive_mutant_only_if_it_fails_the_projects_own_command)
{
    static const struct {
        Finding finding;
        Status status;
    } table[] = {
        {{.reason = REASON_CRASH, .effect = EFFECT_FAILS}, STATUS_OK},
        {{.reason = REASON_FLAKY, .effect = EFFECT_SOMETIMES_FAILS}, STATUS_OK},
        {{.reason = REASON_CRASH, .effect = EFFECT_PASSES}, STATUS_INVALID},
        {{.reason = REASON_CRASH, .effect = EFFECT_PASSES, .has_excuse = true}, STATUS_OK},
    };
    FOR_ROWS (row, table) {
        Finding finding = row->finding;
        finding.verdict = VERDICT_INCONCLUSIVE;
        assert_int_equal(finding_status(finding), STATUS_INVALID);
        assert_false(finding_can_be_resumed(finding));
        finding.in_gate = true;
        assert_int_equal(finding_status(finding), row->status);
    }
}

TEST(only_code_that_could_have_been_judged_and_was_not_fails_a_gate)
{
    for (Standing standing = 0; standing < STANDING_COUNT; standing++) {
        g_autoptr(Record) record = record_with(&(Row){.verdict = VERDICT_KILLED}, true);
        g_ptr_array_add(record->gate->omissions,
                        g_memdup2(&(Omission){standing, strings_new()}, sizeof(Omission)));
        record_conclude(record);
        bool fails = g_strv_contains(WORDS("no-operators", "unread"), standing_names[standing]);
        assert_int_equal(record->status, fails ? STATUS_INVALID : STATUS_OK);
    }
}

TEST(a_problem_voids_every_verdict_and_even_a_round_with_none)
{
    g_autoptr(Record) record = record_with(&(Row){.verdict = VERDICT_SURVIVED}, false);
    record->problem = g_strdup("The control was killed.");
    record_conclude(record);
    assert_int_equal(((Entry *)record->mutants->pdata[0])->verdict, VERDICT_VOID);
    g_ptr_array_set_size(record->mutants, 0);
    record_conclude(record);
    assert_int_equal(record->status, STATUS_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_verdict_gives_its_exit_status),
        cmocka_unit_test(
            a_gate_passes_an_inconclusive_mutant_only_if_it_fails_the_projects_own_command),
        cmocka_unit_test(only_code_that_could_have_been_judged_and_was_not_fails_a_gate),
        cmocka_unit_test(a_problem_voids_every_verdict_and_even_a_round_with_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
