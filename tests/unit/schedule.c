/* Workers here are letters, and each writes what it does into one trace. */
#include "round/schedule.h"
#include "process/loop.h"
#include "unit.h"

static struct {
    char trace[100];
    Cancel cancel;
    Latch latch;
    Lock lock;
} world;

static void note(const char *worker, const char *what)
{
    g_strlcat(world.trace, worker, sizeof world.trace);
    g_strlcat(world.trace, what, sizeof world.trace);
    g_strlcat(world.trace, " ", sizeof world.trace);
}

static void await_turn(void)
{
    loop_await(NULL, 0, 0);
}

static GPtrArray *begin(unsigned latch)
{
    memset(&world, 0, sizeof world);
    world.latch.left = latch;
    GPtrArray *workers = strings_new();
    strings_add(workers, "a", "b", NULL);
    return workers;
}

/* Item 1 lasts until item 3 is done, and item 4 cancels the rest. */
static void await_item(void *worker, void *item)
{
    note(worker, item);
    if (g_str_equal(item, "1"))
        latch_await(&world.latch, NULL);
    if (g_str_equal(item, "3"))
        latch_count_down(&world.latch);
    if (g_str_equal(item, "4"))
        cancel_set(&world.cancel);
    await_turn();
}

TEST(items_go_in_order_to_whichever_worker_is_free_until_cancelled)
{
    g_autoptr(GPtrArray) workers = begin(1);
    g_autoptr(GPtrArray) items = strings_new();
    strings_add(items, "1", "2", "3", "4", "5", NULL);
    Cancel inner = {.parent = &world.cancel};
    schedule_queue(workers, await_item, &(Queue){items, &inner, 0});
    assert_string_equal(world.trace, "a1 b2 b3 b4 ");
}

static void await_meeting(void *worker, G_GNUC_UNUSED void *item)
{
    note(worker, "<");
    latch_count_down(&world.latch);
    note(worker, latch_await(&world.latch, &world.cancel) ? ">" : "!");
}

TEST(a_latch_holds_each_worker_until_all_have_come)
{
    g_autoptr(GPtrArray) workers = begin(2);
    schedule_everyone(workers, await_meeting, NULL);
    assert_string_equal(world.trace, "a< b< b> a> ");
}

static void await_or_cancel(void *worker, void *item)
{
    if (g_str_equal(worker, "a"))
        await_meeting(worker, item);
    else
        cancel_set(&world.cancel);
}

TEST(cancelling_ends_a_wait)
{
    g_autoptr(GPtrArray) workers = begin(2);
    schedule_everyone(workers, await_or_cancel, NULL);
    assert_string_equal(world.trace, "a< a! ");
}

static void await_runs(void *worker, G_GNUC_UNUSED void *item)
{
    if (g_str_equal(worker, "b"))
        lock_await_alone(&world.lock, worker, NULL);
    for (int run = 0; run < 2; run++) {
        lock_await_shared(&world.lock, worker, NULL);
        note(worker, "(");
        await_turn();
        await_turn();
        note(worker, ")");
        lock_release_shared(&world.lock);
    }
    lock_release_alone(&world.lock, worker);
}

TEST(a_worker_that_is_alone_waits_for_the_others_and_keeps_them_out)
{
    g_autoptr(GPtrArray) workers = begin(0);
    schedule_everyone(workers, await_runs, NULL);
    assert_string_equal(world.trace, "a( a) b( b) b( b) a( a) ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_go_in_order_to_whichever_worker_is_free_until_cancelled),
        cmocka_unit_test(a_latch_holds_each_worker_until_all_have_come),
        cmocka_unit_test(cancelling_ends_a_wait),
        cmocka_unit_test(a_worker_that_is_alone_waits_for_the_others_and_keeps_them_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
