/* Hands out work. It knows nothing of what a worker or an item is. */
#pragma once

#include "process/await.h"

typedef struct {
    const GPtrArray *items;
    const Cancel *cancel;
    unsigned taken;
} Queue;

/* The next item. NULL if there is none, or if the queue is cancelled. */
void *queue_take(Queue *queue);
bool queue_is_empty(const Queue *queue);

typedef void (*AwaitTask)(void *worker, void *item);

/* Has every worker do the task at once, each in a fiber, and returns when all are done. */
void schedule_everyone(const GPtrArray *workers, AwaitTask await_task, void *item);
/* Has the task done once for each item, in order, by whichever worker is free. */
void schedule_queue(const GPtrArray *workers, AwaitTask await_task, Queue *queue);
