/* The ways in which a fiber waits. A function that can give way to other fibers has `await` in its
 * name, and so has every function that calls one. Shared state can change only at such a call. */
#pragma once

#include "base/base.h"

/* Ends waits early. A signal to mutate sets every one, and each is set with its parent. */
typedef struct Cancel {
    const struct Cancel *parent;
    bool set;
} Cancel;

void cancel_set(Cancel *cancel);
/* NULL is never set, not even by a signal. */
bool cancel_is_set(const Cancel *cancel);

/* Each of these returns false if it was cancelled. */

bool await_seconds(double seconds, const Cancel *cancel);

/* Opens when it has been counted down to zero, and stays open. */
typedef struct {
    unsigned left;
} Latch;

void latch_count_down(Latch *latch);
bool latch_await(const Latch *latch, const Cancel *cancel);

/* Any number of fibers may share it, or one may have it alone. It starts as all zeros. */
typedef struct {
    unsigned sharers;
    const void *owner;
} Lock;

/* `who` stands for the fiber, which may share a lock that it owns. */
bool lock_await_shared(Lock *lock, const void *who, const Cancel *cancel);
void lock_release_shared(Lock *lock);
/* Keeps new sharers out, and waits for the others to leave. Release it even if this fails. */
bool lock_await_alone(Lock *lock, const void *who, const Cancel *cancel);
/* Does nothing unless `who` owns it. */
void lock_release_alone(Lock *lock, const void *who);

/* False if the time ran out first. Not even a signal ends this wait. */
bool await_readable(int fd, double seconds);
