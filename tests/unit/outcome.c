/* The tables of verdict/ that are about more than one mutant's runs. */
#include "unit.h"
#include "verdict/control.h"
#include "verdict/pace.h"
#include "verdict/reach.h"

TEST(a_survivor_must_be_reached)
{
    static const struct {
        Reach reach;
        bool is_gate;
        bool has_excuse;
        Verdict verdict;
        Reason reason;
    } table[] = {
        {REACH_BY_KILL, false, false, VERDICT_SURVIVED, REASON_NONE},
        {REACH_BY_TRACE, false, false, VERDICT_SURVIVED, REASON_NONE},
        {REACH_BY_CANARY, false, true, VERDICT_EQUIVALENT, REASON_NONE},
        {REACH_NONE, false, true, VERDICT_INCONCLUSIVE, REASON_UNREACHED},
        {REACH_NONE, true, false, VERDICT_SURVIVED, REASON_NONE},
        {REACH_OTHER_COPY, true, false, VERDICT_INCONCLUSIVE, REASON_UNREACHED},
        {REACH_UNKNOWN, true, false, VERDICT_INCONCLUSIVE, REASON_UNREACHED},
    };
    FOR_ROWS (row, table) {
        Reason reason;
        assert_int_equal(reach_verdict(row->reach, row->is_gate, row->has_excuse, &reason),
                         row->verdict);
        assert_int_equal(reason, row->reason);
    }
    assert_true(reach_follows_from(VERDICT_KILLED, false));
    assert_false(reach_follows_from(VERDICT_KILLED, true));
    assert_false(reach_follows_from(VERDICT_UNVIABLE, false));
}

TEST(a_canary_is_noticed_by_a_failure_and_not_by_chance)
{
    static const struct {
        Verdict verdict;
        Reason reason;
        Reach reach;
    } table[] = {
        {VERDICT_KILLED, REASON_NONE, REACH_BY_CANARY},
        {VERDICT_UNVIABLE, REASON_NONE, REACH_BY_CANARY},
        {VERDICT_SURVIVED, REASON_NONE, REACH_NONE},
        {VERDICT_INCONCLUSIVE, REASON_CRASH, REACH_BY_CANARY},
        {VERDICT_INCONCLUSIVE, REASON_TIMEOUT, REACH_UNKNOWN},
        {VERDICT_INCONCLUSIVE, REASON_FLAKY, REACH_UNKNOWN},
        {VERDICT_INCONCLUSIVE, REASON_REFUSED, REACH_UNKNOWN},
    };
    FOR_ROWS (row, table)
        assert_int_equal(
            reach_of_canary(&(Decision){.verdict = row->verdict, .reason = row->reason}, false),
            row->reach);
    assert_int_equal(reach_of_canary(&(Decision){.verdict = VERDICT_UNVIABLE}, true),
                     REACH_UNKNOWN);
}

TEST(a_control_decides_whether_an_attempt_stands)
{
    Decision control = {.verdict = VERDICT_SURVIVED, .doubt = DOUBT_WITHOUT_MUTANT};
    assert_int_equal(outcome_of_control(&control), OUTCOME_STANDS);
    control.against_shortcut = &(Reading){0};
    assert_int_equal(outcome_of_control(&control), OUTCOME_GO_COLD);
    control.verdict = VERDICT_INCONCLUSIVE;
    assert_int_equal(outcome_of_control(&control), OUTCOME_VOID);
}

TEST(workers_clash_only_if_clean_code_fails_together_and_passes_alone)
{
    static const struct {
        ClashTally tally;
        ClashStep step;
    } table[] = {
        {{0, 0, 0, 0}, CLASH_TRY_TOGETHER}, {{1, 1, 0, 0}, CLASH_TRY_TOGETHER},
        {{2, 1, 0, 0}, CLASH_NOT_SHOWN},    {{1, 2, 3, 0}, CLASH_TRY_ALONE},
        {{0, 2, 3, 1}, CLASH_NOT_SHOWN},    {{0, 2, 4, 0}, CLASH_SHOWN},
    };
    FOR_ROWS (row, table)
        assert_int_equal(clash_next(row->tally), row->step);
}

TEST(a_verdict_bears_only_the_doubt_that_it_was_confirmed_in)
{
    Decision kill = {.verdict = VERDICT_KILLED, .evidence = &(Reading){0}};
    assert_int_equal(decision_tolerance(&kill), DOUBT_NONE);
    kill.evidence = &(Reading){.doubt = DOUBT_WITH_MUTANT};
    assert_int_equal(decision_tolerance(&kill), DOUBT_WITHOUT_MUTANT);
    assert_int_equal(decision_tolerance(&(Decision){.effect = EFFECT_SOMETIMES_FAILS}),
                     DOUBT_WITH_MUTANT);
}

TEST(text_that_does_not_parse_kills_only_a_file_that_is_its_killer)
{
    assert_int_equal(verdict_if_unparsed(VERDICT_KILLED, BY_FILE, true), VERDICT_KILLED);
    assert_int_equal(verdict_if_unparsed(VERDICT_KILLED, BY_FILE, false), VERDICT_UNVIABLE);
    assert_int_equal(verdict_if_unparsed(VERDICT_KILLED, BY_TEST, true), VERDICT_UNVIABLE);
    assert_int_equal(verdict_if_unparsed(VERDICT_INCONCLUSIVE, BY_NOTHING, true), VERDICT_UNVIABLE);
}

TEST(a_new_attempt_has_no_shortcut_or_one_worker)
{
    Method first = {4, true, true};
    Method cold = method_after(first, first, OUTCOME_GO_COLD);
    assert_true(cold.jobs == 4 && !cold.shortcut);
    Method alone = method_after(first, cold, OUTCOME_GO_ALONE);
    assert_true(alone.jobs == 1 && alone.shortcut && alone.traces);
    Method untraced = method_after(first, cold, OUTCOME_GO_UNTRACED);
    assert_true(untraced.shortcut && !method_after(first, untraced, OUTCOME_GO_COLD).traces);
}

TEST(a_failure_with_no_test_selected_voids_the_round)
{
    assert_int_equal(outcome_of_blind_run(&(Reading){.kind = READ_FAILED}), OUTCOME_VOID);
    assert_int_equal(outcome_of_blind_run(&(Reading){.kind = READ_UNLOADED}), OUTCOME_VOID);
    assert_int_equal(outcome_of_blind_run(&(Reading){.kind = READ_PASSED}), OUTCOME_STANDS);
}

TEST(a_mutants_time_is_a_floor_and_a_multiple_of_clean_codes)
{
    g_autoptr(Baseline) baseline = baseline_of("a+");
    g_autoptr(Selection) all = selection_new();
    Pace pace = {0};
    Pace cold = {.most_cpu_seconds = 20};
    assert_true(pace_allowance(&pace, &cold, baseline, all).seconds == G_MAXDOUBLE);
    pace_note(&pace, (Ending){.seconds = 2});
    pace_note(&pace, (Ending){.seconds = 1});
    Allowance allowance = pace_allowance(&pace, &pace, baseline, all);
    assert_true(allowance.seconds == 15 && allowance.cpu_seconds == 6);
    assert_true(pace_allowance(&pace, &cold, baseline, all).cpu_seconds == 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_survivor_must_be_reached),
        cmocka_unit_test(a_canary_is_noticed_by_a_failure_and_not_by_chance),
        cmocka_unit_test(a_control_decides_whether_an_attempt_stands),
        cmocka_unit_test(workers_clash_only_if_clean_code_fails_together_and_passes_alone),
        cmocka_unit_test(a_verdict_bears_only_the_doubt_that_it_was_confirmed_in),
        cmocka_unit_test(text_that_does_not_parse_kills_only_a_file_that_is_its_killer),
        cmocka_unit_test(a_new_attempt_has_no_shortcut_or_one_worker),
        cmocka_unit_test(a_failure_with_no_test_selected_voids_the_round),
        cmocka_unit_test(a_mutants_time_is_a_floor_and_a_multiple_of_clean_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
