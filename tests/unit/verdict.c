#include "verdict/verdict.h"
#include "unit.h"

#define PASS "a+ b+"
#define FAIL "a- b+"
#define OTHER "a+ b-"
#define DOWN "!unloadable"

#define HANG "a+ b? !timeout"
#define UNBUILT "!unbuilt !exit"
#define TWICE(...) __VA_ARGS__, __VA_ARGS__
#define FOUR_TIMES(...) TWICE(TWICE(__VA_ARGS__))
#define GATE .subject = SUBJECT_GENERATED
#define TRACED .shortcut = true, .has_first = true
#define RUNAWAY "a+ b? !timeout !runaway"
#define CONTROL .subject = SUBJECT_CONTROL

/* Each run is the request that must be made, a colon, and its results. A request is M or C, for
 * mutant or clean, and then: s shortcut, e executing tests, u their units, f failure, r rest,
 * b build, h hasty, n counted, p patient, ! alone, w after a wait. A verdict ends in ? or ?? for
 * doubt with the mutant or without, and in + if later tests have yet to pass. */
typedef struct {
    const char *verdict;
    Rules rules;
    const char *runs[16];
} Row;

static const Row table[] = {
    {"survived", {0}, {"M:" PASS}},
    {"killed test", {0}, {"M:" FAIL, "Cf:" PASS, "Mf:" FAIL}},
    {"killed file", {.retries = 2}, {"M:" DOWN, "Cf:" PASS, "Mf:" DOWN}},
    {"unviable", {0}, {"M:" UNBUILT, "Cb:" PASS, "Mb:" UNBUILT}},
    {"survived ?", {0}, {"M:" UNBUILT, "Cb:" PASS, "Mb:" PASS, "M!:" PASS}},
    {"unviable", {.subject = SUBJECT_CANARY}, {"M:" UNBUILT}},
    {"unviable", {0}, {"M:" DOWN " !types", "Cf:" PASS, "Mf:" DOWN " !types"}},
    {"inconclusive timeout fails", {0}, {"M:!timeout", "Cfp:" PASS, "Mfp:!timeout"}},
    {"inconclusive memory fails", {0}, {"M:!timeout", "Cfp:" PASS, "Mfp:!memory"}},
    {"survived ?", {0}, {"M:!timeout", "Cfp:" PASS, "Mfp:" PASS, "M!:" PASS}},
    {"survived ??", {0}, {"M:!timeout", "Cfp:!timeout", "M!:" PASS}},
    {"survived ?", {0}, {"M:!memory", "Cf:" PASS, "Mf:" PASS, "M!:" PASS}},
    {"inconclusive crash fails", {0}, {"M:a+ b? !exit", "Cf:" PASS, "Mf:a+ b? !exit"}},
    {"inconclusive crash passes", {0}, {"M:", "Cf:" PASS, "Mf:"}},
    {"inconclusive missing passes", {0}, {"M:a+", "Cf:" PASS, "Mf:a+"}},
    {"survived", {GATE}, {"M:a+", "Cf:" PASS, "Mf:a+"}},
    {"inconclusive missing fails", {GATE}, {"M:a+ !exit", "Cf:" PASS, "Mf:a+ !exit"}},
    {"survived ?", {0}, {"M:a+ b~", "Cf:" PASS, "Mf:" PASS, "M!:" PASS}},
    {"inconclusive outside passes", {0}, {"M:a+ b+ !outside", "Cf:" PASS, "Mf:a+ b+ !outside"}},
    {"inconclusive flaky passes", {0}, {"M:a* b+", "Cf:" PASS, "Mf:a* b+"}},

    {"survived ??", {0}, {"M:" FAIL, "Cf:" FAIL, "M!:" PASS}},
    {"survived ?", {0}, {"M:" FAIL, "Cf:" PASS, "Mf:" PASS, "M!:" PASS}},
    {"survived ?", {0}, {"M:" FAIL, "Cf:" PASS, "Mf:" OTHER, "M!:" PASS}},
    {"survived ?", {0}, {"M:!unloadable:t", "Cf:" PASS, "Mf:" DOWN, "M!:" PASS}},
    {"survived ?", {0}, {"M:", "Cf:" PASS, "Mf:" PASS, "M!:" PASS}},
    {"survived ??", {0}, {"M:" FAIL, "Cf:a~ b~", "M!:" PASS}},
    {"killed test", {0}, {"M:" FAIL, "Cf:" FAIL, "M!:" FAIL, TWICE("C!:" PASS, "M!:" FAIL)}},
    {"killed test", {0}, {"M:" FAIL " !suspect", FOUR_TIMES("Cf:" PASS, "Mf:" FAIL)}},
    {"killed test ?",
     {0},
     {"M:" FAIL, "Cf:" PASS, "Mf:" PASS, "M!:" FAIL, FOUR_TIMES("C!:" PASS, "M!:" FAIL)}},
    {"inconclusive flaky ??", {0}, {"M:" FAIL, "Cf:" FAIL, "M!:" FAIL, "C!:" FAIL}},
    {"survived ??", {0}, {"M:" FAIL, "Cf:" FAIL, "M!:" FAIL, "C!:" PASS, TWICE("M!:" PASS)}},
    {"inconclusive flaky sometimes-fails ?",
     {0},
     {"M:" FAIL, "Cf:" PASS, "Mf:" PASS, "M!:" FAIL " !exit", "C!:" PASS, "M!:" PASS,
      FOUR_TIMES("C!:" PASS)}},
    {"inconclusive flaky ??",
     {0},
     {"M:" FAIL, "Cf:" PASS, "Mf:" PASS, "M!:" FAIL " !exit", "C!:" PASS, "M!:" PASS, "C!:" PASS,
      "C!:" FAIL}},
    {"survived ??", {.crowded = true}, {"M:" FAIL " !port", "M!:" PASS}},

    {"inconclusive refused", {0}, {"M:" DOWN, "Cf:" DOWN}},
    {"inconclusive refused", {.retries = 1}, {"M:", "Cf:", "Mw:", "Cf:"}},
    {"survived", {.retries = 2}, {"M:" DOWN, "Cf:" DOWN, "Mw:" PASS}},
    {"survived", {.crowded = true}, {"M:" DOWN, "Cf:" DOWN, "M!:" PASS}},

    {"killed test", {0}, {"M:a? !timeout", "Mr:b-", "Cf:" PASS, "Mf:b-"}},
    {"inconclusive timeout fails",
     {0},
     {"M:a? !timeout", "Mr:" PASS, "Cfp:" PASS, "Mfp:a? !timeout"}},
    {"killed test", {0}, {"M:new- a? b?", "M:new- a+ b-", "Cf:" PASS, "Mf:" OTHER}},

    {"killed test", {.has_killer = true}, {"M:a- b-", "Cf:" PASS, "Mf:a- b-"}},
    {"survived", {.has_killer = true}, {"M:" FAIL}},
    {"inconclusive missing", {.has_killer = true}, {"M:" DOWN, "Cf:" PASS, "Mf:" DOWN}},

    {"survived", {.shortcut = true}, {"Ms:" PASS}},
    {"killed test", {.shortcut = true}, {"Ms:" FAIL, "Csf:" PASS, "Msf:" FAIL}},
    {"killed test", {.shortcut = true}, {"Ms:" PASS " !doubt", "M:" FAIL, "Cf:" PASS, "Mf:" FAIL}},
    {"survived", {.shortcut = true}, {"Ms:" FAIL " !tainted", "M:" PASS}},
    {"survived", {.shortcut = true}, {"Ms:" FAIL, "Csf:" PASS " !tainted", "M:" PASS}},
    {"survived", {.shortcut = true}, {"Ms:" FAIL, "Csf:" PASS, "Msf:" FAIL " !tainted", "M:" PASS}},
    {"survived ??", {.shortcut = true}, {"Ms:" FAIL, "Csf:" FAIL, "M:" PASS}},
    {"survived", {.shortcut = true}, {"Ms:a+", "M:" PASS}},
    {"inconclusive timeout fails", {.shortcut = true}, {"Ms:" HANG, "Csfp:" PASS, "Msfp:" HANG}},
    {"survived", {.shortcut = true}, {"Ms:" HANG, "Csfp:" PASS, "Msfp:" PASS, "M:" PASS}},

    {"survived +", {TRACED}, {"Mseh:" PASS}},
    {"killed test", {TRACED}, {"Mseh:" FAIL, "Csef:" PASS, "Msef:" FAIL}},
    {"survived +", {TRACED}, {"Mseh:" PASS " !doubt", "Me:" PASS}},
    {"survived +", {TRACED}, {"Mseh:" FAIL, "Csef:" FAIL, "Msu:" PASS}},
    {"killed test", {TRACED}, {"Mseh:" FAIL, "Csef:" FAIL, "Msu:" FAIL, "Csu:" PASS, "Msu:" FAIL}},
    {"survived", {TRACED}, {"Mseh:" FAIL, "Csef:" FAIL, "Msu:" FAIL, "Csu:" FAIL, "M:" PASS}},
    {"killed test",
     {TRACED},
     {"Mseh:" FAIL, "Csef:" PASS, "Msef:" PASS, "Msu:" FAIL, FOUR_TIMES("Csu:" PASS, "Msu:" FAIL)}},
    {"survived ? +", {TRACED}, {"Mseh:" FAIL, "Csef:" PASS, "Msef:" PASS, "Msu:" PASS}},
    {"survived cold +", {TRACED}, {"Mseh:" HANG, "Msen:" HANG, "Csefp:" HANG, "Me:" PASS}},
    {"survived", {.has_first = true}, {"Meh:a+", "M:" PASS}},
    {"survived", {TRACED, .only_loads = true}, {"Mseh:" FAIL, "M:" PASS}},
    {"killed file", {TRACED, .only_loads = true}, {"Mseh:" DOWN, "Csef:" PASS, "Msef:" DOWN}},
    {"survived +", {TRACED}, {"Mseh:" HANG, "Msen:" PASS}},
    {"inconclusive timeout fails",
     {TRACED},
     {"Mseh:" HANG, "Msen:" HANG, "Csefp:" PASS, "Msefp:" HANG}},
    {"inconclusive timeout fails",
     {TRACED, .may_loop = true},
     {"Msen:" RUNAWAY, "Csefnp:" PASS, "Msefnp:" RUNAWAY}},
    {"survived +", {TRACED, .may_loop = true}, {"Msen:" RUNAWAY, "Csefnp:" RUNAWAY, "Me:" PASS}},
    {"survived +",
     {TRACED, .may_loop = true},
     {"Msen:" FAIL, "Csef:" PASS, "Msef:" PASS, "Me:" PASS}},
    {"killed test", {TRACED, .is_early = true}, {"Mseh:" FAIL, "Csef:" PASS, "Msef:" FAIL}},
    {"inconclusive", {TRACED, .is_early = true, .may_loop = true}, {"Msen:" RUNAWAY}},

    {"survived", {.subject = SUBJECT_GROUP, .shortcut = true}, {"Ms:" PASS}},
    {"inconclusive",
     {.subject = SUBJECT_GROUP, .shortcut = true},
     {"Ms:" PASS " !tainted", "M:a+"}},

    {"survived", {CONTROL, TRACED}, {"Mse:" PASS}},
    {"survived", {CONTROL, TRACED}, {"Mse:" PASS " !tainted", "Me:" PASS}},
    {"survived ??", {CONTROL, TRACED}, {"Mse:" FAIL, "Mse!:" PASS}},
    {"survived", {CONTROL, TRACED}, {"Mse:" FAIL, TWICE("Mse!:" FAIL), "Ms:" PASS}},
    {"survived", {CONTROL, .shortcut = true}, {"Ms:" PASS}},
    {"survived", {CONTROL, .shortcut = true}, {"Ms:" PASS " !tainted", "M:" PASS}},
    {"survived ??", {CONTROL, .shortcut = true}, {"Ms:" FAIL, "Ms!:" PASS}},
    {"survived cold", {CONTROL, .shortcut = true}, {"Ms:" FAIL, TWICE("Ms!:" FAIL), "M:" PASS}},
    {"survived cold",
     {CONTROL, .shortcut = true},
     {"Ms:" PASS " c+", TWICE("Ms!:" PASS " c+"), "M:" PASS}},
    {"survived cold", {CONTROL, .shortcut = true}, {"Ms:!timeout", "M:" PASS}},
    {"survived ??", {CONTROL}, {"M:" FAIL, "M!:" FAIL, "M!:" PASS}},
    {"killed test",
     {CONTROL},
     {"M:" FAIL, "M!:" FAIL, TWICE("M!:" FAIL), TWICE("C!:" PASS, "M!:" FAIL)}},
    {"inconclusive timeout fails", {CONTROL}, {"M:!timeout"}},
};

static char *spell_request(Request request)
{
    static const char *const scopes[] = {"", "f", "r", "b"};
    return g_strconcat(request.clean ? "C" : "M", request.shortcut ? "s" : "",
                       WORDS("", "e", "u")[request.breadth], scopes[request.extent],
                       WORDS("", "h", "n")[request.watch], request.patient ? "p" : "",
                       request.alone ? "!" : "", request.wait ? "w" : "", NULL);
}

static char *spell_decision(Decision decision)
{
    const char *detail = decision.by ? killed_by_names[decision.by] : reason_names[decision.reason];
    return g_strconcat(
        verdict_names[decision.verdict], *detail ? " " : "", detail, decision.effect ? " " : "",
        effect_names[decision.effect], WORDS("", " ?", " ??")[decision.doubt],
        decision.against_shortcut ? " cold" : "",
        decision.is_partial && decision.verdict == VERDICT_SURVIVED ? " +" : "", NULL);
}

static Reading *answer(const Baseline *baseline, const Rules *rules, Request request,
                       const char *script)
{
    g_autoptr(Selection) selection = selection_new();
    selection_add_unit(selection, "t");
    selection->watch = request.watch;
    g_autoptr(Results) results = results_of(script);
    const Test *sought =
        request.extent != EXTENT_REST && request.basis ? request.basis->test : NULL;
    Question question = {.baseline = baseline,
                         .selection = selection,
                         .test = sought,
                         .killer = rules->has_killer ? "b" : NULL,
                         .must_load = strstr(script, "!doubt") ? "a target" : NULL};
    Reading *reading = reading_new(&question, results);
    reading->doubt = strstr(script, "!suspect") ? DOUBT_WITH_MUTANT : DOUBT_NONE;
    return reading;
}

TEST(each_row_asks_for_its_runs_and_ends_in_its_verdict)
{
    g_autoptr(Baseline) baseline = baseline_of(PASS);
    for (const Row *row = table; row < table + G_N_ELEMENTS(table); row++) {
        g_autoptr(GPtrArray) readings =
            g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
        for (const char *const *run = row->runs; *run; run++) {
            Decision decision = verdict_decide(&row->rules, readings);
            const char *script = strchr(*run, ':') + 1;
            g_autofree char *request =
                decision.verdict ? spell_decision(decision) : spell_request(decision.request);
            g_autofree char *found = g_strconcat(request, ":", script, NULL);
            assert_string_equal(found, *run);
            g_ptr_array_add(readings, answer(baseline, &row->rules, decision.request, script));
        }
        g_autofree char *verdict = spell_decision(verdict_decide(&row->rules, readings));
        assert_string_equal(verdict, row->verdict);
    }
}

static char *random_run(GRand *random)
{
    static const char *const tests[][6] = {{"a+ ", "a+ ", "a- ", "a- ", "a* ", ""},
                                           {"b+ ", "b+ ", "b- ", "b~ ", "b? ", ""}};
    static const char *const facts[] = {"!exit",    "!timeout", "!cut", "!unloadable",
                                        "!outside", "!doubt",   "new-", "!tainted"};
    unsigned fact = g_rand_int_range(random, 0, 3 * G_N_ELEMENTS(facts));
    return g_strchomp(g_strconcat(tests[0][g_rand_int_range(random, 0, 6)],
                                  tests[1][g_rand_int_range(random, 0, 6)],
                                  fact < G_N_ELEMENTS(facts) ? facts[fact] : "", NULL));
}

static bool shows_failure(const char *script)
{
    return strstr(script, "a-") || strstr(script, "b-") || strstr(script, "!unloadable");
}

TEST(no_evidence_gives_a_verdict_that_it_has_not_earned)
{
    g_autoptr(Baseline) baseline = baseline_of(PASS);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned seen[VERDICT_INCONCLUSIVE + 1] = {0};
    for (unsigned trial = 0; trial < 4000; trial++) {
        Rules rules = {
            .shortcut = trial & 1, .crowded = trial & 2, .has_first = trial & 4, .retries = 1};
        g_autoptr(GPtrArray) readings =
            g_ptr_array_new_with_free_func((GDestroyNotify)reading_free);
        g_autoptr(GPtrArray) scripts = strings_new();
        g_autoptr(GString) subjects = g_string_new(NULL);
        Decision decision;
        while (!(decision = verdict_decide(&rules, readings)).verdict) {
            assert_in_range(readings->len, 0, 60);
            g_ptr_array_add(scripts, random_run(random));
            g_string_append_c(subjects, decision.request.clean ? 'C' : 'M');
            g_ptr_array_add(readings, answer(baseline, &rules, decision.request,
                                             scripts->pdata[scripts->len - 1]));
        }
        char **last = strings_vector(scripts) + scripts->len - 1;
        seen[decision.verdict]++;
        if (decision.verdict == VERDICT_KILLED)
            assert_true(g_str_has_suffix(subjects->str, "MCM") && shows_failure(last[-2]) &&
                        g_str_has_prefix(last[-1], PASS) && shows_failure(last[0]) &&
                        !strstr(last[0], "tainted"));
        if (decision.verdict == VERDICT_SURVIVED)
            assert_true(g_str_has_suffix(subjects->str, "M") && g_str_equal(*last, PASS));
    }
    assert_true(seen[VERDICT_KILLED] > 50 && seen[VERDICT_SURVIVED] > 50);
}

TEST(a_mutant_that_does_not_parse_is_killed_only_by_the_file_that_it_names)
{
    assert_int_equal(verdict_if_unparsed(VERDICT_KILLED, BY_FILE, true), VERDICT_KILLED);
    assert_int_equal(verdict_if_unparsed(VERDICT_KILLED, BY_FILE, false), VERDICT_UNVIABLE);
    assert_int_equal(verdict_if_unparsed(VERDICT_KILLED, BY_TEST, true), VERDICT_UNVIABLE);
    assert_int_equal(verdict_if_unparsed(VERDICT_INCONCLUSIVE, BY_NOTHING, true), VERDICT_UNVIABLE);
    assert_true(verdict_needs_parse(VERDICT_KILLED) && verdict_needs_parse(VERDICT_INCONCLUSIVE));
    assert_false(verdict_needs_parse(VERDICT_SURVIVED));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_asks_for_its_runs_and_ends_in_its_verdict),
        cmocka_unit_test(a_mutant_that_does_not_parse_is_killed_only_by_the_file_that_it_names),
        cmocka_unit_test(no_evidence_gives_a_verdict_that_it_has_not_earned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
