#include "process/await.h"

#include "process/loop.h"

#include <math.h>

void cancel_set(Cancel *cancel)
{
    cancel->set = true;
    loop_wake_all();
}

bool cancel_is_set(const Cancel *cancel)
{
    return cancel && (cancel->set || loop_interruption() || cancel_is_set(cancel->parent));
}

static void await_change(void)
{
    loop_await(NULL, 0, INFINITY);
}

bool await_seconds(double seconds, const Cancel *cancel)
{
    for (double until = loop_now() + seconds; loop_now() < until && !cancel_is_set(cancel);)
        loop_await(NULL, 0, until - loop_now());
    return !cancel_is_set(cancel);
}

void latch_count_down(Latch *latch)
{
    if (latch->left && !--latch->left)
        loop_wake_all();
}

bool latch_await(const Latch *latch, const Cancel *cancel)
{
    while (latch->left && !cancel_is_set(cancel))
        await_change();
    return !cancel_is_set(cancel);
}

static bool await_no_other_owner(const Lock *lock, const void *who, const Cancel *cancel)
{
    while (lock->owner && lock->owner != who && !cancel_is_set(cancel))
        await_change();
    return !cancel_is_set(cancel);
}

bool lock_await_shared(Lock *lock, const void *who, const Cancel *cancel)
{
    bool free = await_no_other_owner(lock, who, cancel);
    lock->sharers += free;
    return free;
}

void lock_release_shared(Lock *lock)
{
    if (!--lock->sharers && lock->owner)
        loop_wake_all();
}

bool lock_await_alone(Lock *lock, const void *who, const Cancel *cancel)
{
    if (await_no_other_owner(lock, who, cancel))
        lock->owner = who;
    while (lock->sharers && !cancel_is_set(cancel))
        await_change();
    return !cancel_is_set(cancel);
}

void lock_release_alone(Lock *lock, const void *who)
{
    if (lock->owner == who) {
        lock->owner = NULL;
        loop_wake_all();
    }
}

bool await_readable(int fd, double seconds)
{
    struct pollfd watched = {fd, POLLIN, 0};
    for (double until = loop_now() + seconds; !watched.revents && loop_now() < until;)
        loop_await(&watched, 1, until - loop_now());
    return watched.revents;
}
