#include "spec/spec.h"
#include "base/text.h"
#include "unit.h"

static const char sound[] = "tests: [t]\n"
                            "mutants:\n"
                            "  - id: m\n"
                            "    file: f\n"
                            "    find: 'a'\n"
                            "    replace: 'b'\n"
                            "    why: w\n"
                            "  - {id: c, control: true, file: f, find: c, replace: d, why: w}\n";

static char *problems_of(const char *text)
{
    g_autoptr(GBytes) bytes = bytes_of(text);
    g_autoptr(Problems) problems = problems_new("s");
    g_autoptr(Spec) spec = spec_parse(bytes, problems);
    g_autoptr(Sources) sources = sources_new("/");
    g_autoptr(GBytes) content = bytes_of("a c");
    g_autoptr(Source) source = source_new("f", content, 0644);
    sources_share(sources, source);
    spec_anchor(spec, sources, problems);
    return problems_text(problems);
}

TEST(each_fault_is_refused_at_its_place)
{
    static const char *const table[][3] = {
        {"'b'", "!= 0",
         "s:6:14: YAML does not read a leading `!` as text; put code in single quotes"},
        {"'b'", "&x == y", "s:6:14: YAML does not read a leading `&`"},
        {"'b'", "*p", "s:6:14: YAML does not read a leading `*`"},
        {"'b'", "é # b", "s:6:14: YAML changes this `replace`"},
        {"'b'", "b\n      c", "s:6:14: YAML changes this `replace`"},
        {"'b'", "", "`replace` has no value; write ''"},
        {"'b'", "[b]", "s:6:14: `replace` must be text"},
        {"'b'", "a ? b : c", "s:6:20: this is not valid YAML"},
        {"    why", "\twhy", "indent with spaces, not tabs"},
        {"tests: [t]", "tests:\xc2\xa0[t]", "no-break space"},
        {"tests:", "```yaml\ntests:", "Markdown's fence"},
        {"'b'", "'a'", "s:5:11: `replace` is the same as `find`"},
        {"    why: w\n", "", "s:3:5: a mutant needs `why`"},
        {"    why: w\n", "    why: w\n    why: v\n", "s:8:5: `why` is given twice"},
        {"    why: w\n", "    why: w\n    killer: k\n    equivalent: e\n", "exclude each other"},
        {"    find", "    anchor", "s:5:5: unknown key `anchor`; did you mean `find`?"},
        {"    replace", "    replacement", "did you mean `replace`?"},
        {"id: m", "id: c", "s:8:10: the id `c` is taken on line 3"},
        {"id: m", "id: a/b", "s:3:9: an id is"},
        {"    file: f", "    file: a/../f", "s:4:11: a/../f is absolute or has `..`"},
        {"    file: f", "    file: -f", "starts with `-`"},
        {"    file: f", "    file: \"f\\0\"", "holds a NUL"},
        {"control: true, ", "", "there is no control"},
        {"id: m", "id: m\n    control: true", "there is no mutant but the control"},
        {"true", "yes", "must be true or false"},
        {"[t]", "[]", "`tests` is empty"},
        {"[t]", "[t, ./t]", "t is listed twice"},
        {"[t]", "[t]\nschemaVersion: 2", "upgrade mutate"},
        {"[t]", "[t]\njobs: 0", "a whole number from 1"},
        {"[t]", "[t]\nmemory: lots", "a size, such as"},
        {"[t]", "[t]\ntimeout: -1", "must be seconds"},
        {"[t]", "[t]\ncommand: run it", "must be a list"},
        {"[t]", "[t]\nenv: {A: 1, A: 2}", "set twice"},
        {"[t]", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "limit of 32 levels"},
        {"w}\n", "w}\n---\na: b\n", "s:9:1: a second document"},
        {"    why: w", "    why: \xff", "s:7:10: invalid leading UTF-8"},
    };
    g_autofree char *none = problems_of(sound);
    assert_string_equal(none, "");
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autofree char *text = text_replace(sound, table[i][0], table[i][1]);
        g_autofree char *problems = problems_of(text);
        assert_says(problems, table[i][2]);
    }
}

TEST(every_problem_is_listed_in_the_files_order)
{
    g_autofree char *problems = problems_of("mutants: [{}]\nsurplus: 1\n");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(problems), "\n", -1);
    assert_int_equal(g_strv_length(lines), 8);
    assert_says(lines[7], "s:2:1: unknown key `surplus`");
}

TEST(sizes_are_read_as_people_write_them)
{
    guint64 size;
    assert_true(text_to_size("1.5G", &size) && size == 3U << 29);
    assert_true(text_to_size("512 MiB", &size) && size == 512U << 20);
    assert_false(text_to_size("0", &size) || text_to_size("1X", &size) ||
                 text_to_size("1e3", &size));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_refused_at_its_place),
        cmocka_unit_test(every_problem_is_listed_in_the_files_order),
        cmocka_unit_test(sizes_are_read_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
