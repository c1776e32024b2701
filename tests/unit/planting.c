#include "base/files.h"
#include "unit.h"
#include "workspace/home.h"
#include "workspace/journal.h"
#include "workspace/scratch.h"
#include "workspace/workspace.h"

typedef struct {
    Scratch *scratch;
    char *path;
    Sources *sources;
    const Source *source;
    GPtrArray *none;
    Checkout *checkout;
    Workspace *workspace;
    GPtrArray *plants;
} Bench;

static Bench bench_open(Isolation isolation, GBytes *content)
{
    Bench bench = {.scratch = scratch_new("/nowhere", NULL), .none = strings_new()};
    bench.plants = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = path_join(bench.scratch->path, "project");
    g_autofree char *folder = path_join(bench.scratch->path, "worker");
    G_GNUC_UNUSED g_auto(Fd) lock = home_lock(root, true, NULL);
    bench.path = path_join(root, "file");
    assert_true(g_file_set_contents_full(bench.path, g_bytes_get_data(content, NULL),
                                         (gssize)g_bytes_get_size(content), 0, 0750, NULL));
    bench.sources = sources_new(root);
    bench.source = sources_add(bench.sources, "file", NULL);
    bench.checkout = isolation == ISOLATION_IN_PLACE ? NULL : checkout_watch(bench.sources);
    bench.workspace = workspace_open(isolation,
                                     &(WorkspaceOptions){.sources = bench.sources,
                                                         .build_folders = bench.none,
                                                         .checkout = bench.checkout},
                                     folder, NULL);
    assert_non_null(bench.workspace);
    return bench;
}

static void bench_close(Bench *bench)
{
    workspace_free(bench->workspace);
    g_clear_pointer(&bench->checkout, checkout_free);
    g_ptr_array_unref(bench->plants);
    g_ptr_array_unref(bench->none);
    sources_free(bench->sources);
    g_free(bench->path);
    scratch_free(bench->scratch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, bench_close)

static bool plant(Bench *bench, GBytes *bytes)
{
    g_ptr_array_add(bench->plants, g_memdup2(&(Plant){bench->source, bytes}, sizeof(Plant)));
    return workspace_plant(bench->workspace, bench->plants, NULL);
}

/* Adds a plant for a second file, and returns that file's path. */
static char *add_second(Bench *bench, GBytes *bytes)
{
    char *path = path_join(bench->sources->root, "second");
    assert_true(file_replace(path, "ten\n", NULL));
    Plant second = {sources_add(bench->sources, "second", NULL), bytes};
    g_ptr_array_add(bench->plants, g_memdup2(&second, sizeof second));
    return path;
}

static GBytes *random_bytes(GRand *random)
{
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 0, 200); left > 0; left--)
        g_string_append_c(text, (char)g_rand_int(random));
    return g_string_free_to_bytes(text);
}

TEST(planting_and_restoring_changes_nothing)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 20; trial++) {
        g_autoptr(GBytes) content = random_bytes(random);
        g_autoptr(GBytes) mutated = random_bytes(random);
        bool in_place = trial % 2;
        g_auto(Bench) bench = bench_open(in_place ? ISOLATION_IN_PLACE : ISOLATION_COPY, content);
        g_autofree char *planted = workspace_translate(bench.workspace, bench.path);
        assert_true(plant(&bench, mutated));
        assert_true(file_holds(AT_FDCWD, planted, mutated));
        assert_true(file_holds(AT_FDCWD, bench.path, in_place ? mutated : content));
        assert_int_equal(journal_exists(bench.sources->root), in_place);
        assert_true(workspace_restore(bench.workspace, NULL));
        assert_true(file_holds(AT_FDCWD, planted, content));
        assert_false(journal_exists(bench.sources->root));
    }
}

TEST(a_change_to_a_planted_file_fails_the_restore)
{
    g_autoptr(GBytes) content = bytes_of("one\n");
    g_autoptr(GBytes) mutated = bytes_of("two\n");
    g_autoptr(GBytes) edited = bytes_of("six\n");
    for (Isolation isolation = ISOLATION_COPY; isolation <= ISOLATION_IN_PLACE; isolation++) {
        g_auto(Bench) bench = bench_open(isolation, content);
        g_autofree char *planted = workspace_translate(bench.workspace, bench.path);
        assert_true(plant(&bench, mutated));
        assert_true(g_file_set_contents_full(planted, "six\n", -1, 0, 0, NULL));
        g_autoptr(GError) error = NULL;
        assert_false(workspace_restore(bench.workspace, &error));
        assert_says(error->message, "file changed during a run");
        assert_true(
            file_holds(AT_FDCWD, bench.path, isolation == ISOLATION_COPY ? content : edited));
    }
}

TEST(nothing_is_planted_over_an_edit)
{
    g_autoptr(GBytes) content = bytes_of("one\n");
    g_autoptr(GBytes) edited = bytes_of("six\n");
    g_auto(Bench) bench = bench_open(ISOLATION_IN_PLACE, content);
    assert_true(file_replace(bench.path, "six\n", NULL));
    assert_false(plant(&bench, content));
    assert_true(file_holds(AT_FDCWD, bench.path, edited));
    assert_false(journal_exists(bench.sources->root));
}

TEST(one_edited_file_keeps_no_other_planted)
{
    g_autoptr(GBytes) content = bytes_of("one\n");
    g_autoptr(GBytes) mutated = bytes_of("two\n");
    for (int edit_first = 0; edit_first < 2; edit_first++) {
        g_auto(Bench) bench = bench_open(ISOLATION_IN_PLACE, content);
        g_autofree char *second = add_second(&bench, mutated);
        if (edit_first) {
            assert_true(file_replace(bench.path, "six\n", NULL));
            assert_false(plant(&bench, mutated));
        } else {
            assert_true(plant(&bench, mutated) && file_holds(AT_FDCWD, second, mutated));
            assert_true(file_replace(second, "six\n", NULL));
            assert_false(journal_recover(bench.sources->root, NULL, NULL));
        }
        assert_true(file_mentions("", edit_first ? bench.path : second, "six"));
        assert_true(edit_first ? file_mentions("", second, "ten")
                               : file_holds(AT_FDCWD, bench.path, content));
        assert_int_equal(journal_exists(bench.sources->root), !edit_first);
    }
}

TEST(edits_are_made_at_once_and_only_where_they_change_something)
{
    g_autoptr(GBytes) text = bytes_of("a + b < c");
    g_autoptr(Source) source = source_new("file", text, 0600);
    g_autoptr(GPtrArray) mutants = mutants_new();
    g_ptr_array_add(mutants, mutant_new(source, 0, 9, "a + b <= c"));
    g_ptr_array_add(mutants, mutant_new(source, 0, 9, "a - b < c"));
    g_autoptr(GArray) edits = edits_of(mutants);
    g_autoptr(Mutant) touching = mutant_new(source, 6, 7, ">");
    assert_false(edits_overlap(mutant_edit(mutants->pdata[0]), mutant_edit(mutants->pdata[1])));
    assert_true(edits_overlap(mutant_edit(mutants->pdata[0]), mutant_edit(touching)));
    assert_true(edits_overlap(mutant_edit(touching), mutant_edit(mutants->pdata[0])));
    g_autoptr(GPtrArray) plants = plants_new(edits);
    assert_string_equal(g_bytes_get_data(plants_find(plants, source), NULL), "a - b <= c");
}

TEST(a_change_of_mode_or_in_the_checkout_fails_the_restore)
{
    g_autoptr(GBytes) content = bytes_of("one\n");
    g_auto(Bench) bench = bench_open(ISOLATION_COPY, content);
    assert_int_equal(chmod(bench.path, 0600), 0);
    g_autoptr(GError) error = NULL;
    assert_false(workspace_restore(bench.workspace, &error));
    assert_says(error->message, "file changed in the checkout");
}

TEST(only_whole_paths_are_moved)
{
    g_autoptr(GPtrArray) moves = moves_new();
    moves_add(moves, "/a/b", "/c");
    g_autofree char *moved = moves_apply(moves, "/a/b:/a/b/x /a/bc /z/a/b -I/a/b file:///a/b");
    assert_string_equal(moved, "/c:/c/x /a/bc /z/a/b -I/c file:///c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planting_and_restoring_changes_nothing),
        cmocka_unit_test(a_change_to_a_planted_file_fails_the_restore),
        cmocka_unit_test(nothing_is_planted_over_an_edit),
        cmocka_unit_test(one_edited_file_keeps_no_other_planted),
        cmocka_unit_test(edits_are_made_at_once_and_only_where_they_change_something),
        cmocka_unit_test(a_change_of_mode_or_in_the_checkout_fails_the_restore),
        cmocka_unit_test(only_whole_paths_are_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
