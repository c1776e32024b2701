#include "spec/anchor.h"
#include "base/text.h"
#include "language/edits.h"
#include "spec/spec.h"
#include "spec/writer.h"
#include "unit.h"

static Source *source_of(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = bytes_of(text);
    return source_new(path, bytes, 0644);
}

static char *random_text(GRand *random, const char *const *pieces, int most)
{
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 1, most); left > 0; left--)
        g_string_append(text,
                        pieces[g_rand_int_range(random, 0, (int)g_strv_length((char **)pieces))]);
    return g_string_free(text, FALSE);
}

static unsigned count_naively(const char *text, const char *find, size_t size)
{
    unsigned count = 0;
    for (; *text; text++)
        count += strncmp(text, find, size) == 0;
    return count;
}

TEST(anchors_are_counted_as_a_naive_search_counts_them)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 2000; trial++) {
        g_autofree char *text = random_text(random, WORDS("a", "a", "b", "\n"), 24);
        g_autofree char *find = random_text(random, WORDS("a", "a", "b"), 5);
        g_autoptr(Source) source = source_of("f", text);
        g_autoptr(GBytes) bytes = bytes_of(find);
        g_autoptr(GArray) offsets = anchor_occurrences(source, find, strlen(find), G_MAXUINT);
        unsigned count = count_naively(text, find, strlen(find));
        assert_int_equal(offsets->len, count);
        g_autoptr(Problems) problems = problems_new("spec");
        size_t offset;
        assert_int_equal(anchor_locate(source, bytes, &offset, (Place){1, 1}, problems),
                         count == 1);
        assert_int_equal(problems_count(problems), count != 1);
        if (count == 1)
            assert_int_equal(source_line(source, offset),
                             text_line_at(text, strstr(text, find) - text));
    }
}

TEST(a_widened_anchor_is_the_shortest_that_is_unique)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 1000; trial++) {
        g_autofree char *text = random_text(random, WORDS("a", "a", "b"), 16);
        g_autoptr(Source) source = source_of("f", text);
        size_t at = g_rand_int_range(random, 0, (int)source->size);
        Span span = {at, at + 1};
        assert_true(anchor_widen(source, &span));
        assert_int_equal(count_naively(text, text + span.start, span.end - span.start), 1);
        for (size_t start = 0; start <= at; start++)
            for (size_t end = at + 1; end <= source->size && end - start < span.end - span.start;
                 end++)
                assert_int_not_equal(count_naively(text, text + start, end - start), 1);
    }
}

TEST(a_written_mutant_reads_back_as_the_same_edit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int trial = 0; trial < 1000; trial++) {
        const char *const *pieces = WORDS("a", " ", "\t", "'", "\"", "#", "\\", ": ", "é",
                                          "\xe2\x80\xa8", trial % 2 ? "\n" : "\r\n");
        g_autofree char *head = random_text(random, pieces, 8);
        g_autofree char *find = random_text(random, pieces, 8);
        g_autofree char *replace = random_text(random, pieces, 8);
        g_autofree char *text = g_strconcat(head, find, head, pieces[10], NULL);
        g_autoptr(Source) source = source_of("f", text);
        g_autoptr(Mutant) written =
            mutant_new(source, strlen(head), strlen(head) + strlen(find), replace);
        written->id = g_strdup("m");
        GString *yaml = g_string_new("mutants:\n");
        writer_mutant(yaml, written);

        g_autoptr(GBytes) bytes = g_string_free_to_bytes(yaml);
        g_autoptr(Problems) problems = problems_new("spec");
        g_autoptr(Spec) spec = spec_parse(bytes, problems);
        g_autoptr(Sources) sources = sources_new("/");
        sources_share(sources, source);
        spec_anchor(spec, sources, problems);
        g_autoptr(GBytes) wanted = mutant_apply(written);
        g_autoptr(GBytes) found = mutant_apply(spec->mutants->pdata[0]);
        assert_string_equal(g_bytes_get_data(found, NULL), g_bytes_get_data(wanted, NULL));
    }
}

TEST(a_miss_and_a_repeat_show_the_way_on)
{
    static const char *const table[][3] = {
        {"one\nif (age >= 18)\n", "age >= 21", "nearest text is on line 2: 'if (age >= 18)'"},
        {"one\nif (a\t&& b)\n", "a && b", "only white space or line endings differ on line 2"},
        {"one\r\ntwo\n", "one\ntwo", "mixes line endings"},
        {"x = 1\ny = 1\n", "= 1", "line 2: 'y = 1'"},
        {"one\n", "", "is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(Source) source = source_of("f", table[i][0]);
        g_autoptr(GBytes) find = bytes_of(table[i][1]);
        g_autoptr(Problems) problems = problems_new("spec");
        anchor_match_endings(source, &find);
        assert_false(anchor_locate(source, find, &(size_t){0}, (Place){1, 1}, problems));
        g_autofree char *text = problems_text(problems);
        assert_says(text, table[i][2]);
    }
}

TEST(a_canary_suits_its_language)
{
    static const char *const table[][3] = {
        {"a.py", "x = a > b\n", "raise RuntimeError('mutate canary')\nx = a > b\n"},
        {"a.py", "from __future__ import (\n  a)\nb > c\n",
         "from __future__ import (\n  a)\nraise RuntimeError('mutate canary')\nb > c\n"},
        {"a.sh", "#!/bin/sh\na >b\n",
         "#!/bin/sh\necho 'error: mutate canary' >&2; exit 97\na >b\n"},
        {"a.c", "x = a > b;\n", "x = a \n#error mutate canary\n> b;\n"},
        {"a.rs", "let x = a > b;\n", "let x = a > mutate_canary;\n"},
        {"a.rs", "if !a > {\n", "if !mutate_canary > {\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        g_autoptr(Source) source = source_of(table[i][0], table[i][1]);
        size_t at = strchr(source->text, '>') - source->text;
        g_autoptr(Mutant) mutant = mutant_new(source, at, at + 1, "<");
        mutant->id = g_strdup("m");
        g_autoptr(Mutant) canary = language_canary(mutant);
        g_autoptr(GBytes) poisoned = mutant_apply(canary);
        assert_string_equal(g_bytes_get_data(poisoned, NULL), table[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchors_are_counted_as_a_naive_search_counts_them),
        cmocka_unit_test(a_widened_anchor_is_the_shortest_that_is_unique),
        cmocka_unit_test(a_written_mutant_reads_back_as_the_same_edit),
        cmocka_unit_test(a_miss_and_a_repeat_show_the_way_on),
        cmocka_unit_test(a_canary_suits_its_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
