#include "round/schedule.h"

#include "process/loop.h"

typedef struct {
    AwaitTask await_task;
    void *worker;
    void *item;
} Job;

typedef struct {
    AwaitTask await_task;
    Queue *queue;
} Shift;

bool queue_is_empty(const Queue *queue)
{
    return queue->taken == queue->items->len || cancel_is_set(queue->cancel);
}

void *queue_take(Queue *queue)
{
    return queue_is_empty(queue) ? NULL : queue->items->pdata[queue->taken++];
}

static void await_job(void *data)
{
    g_autofree Job *job = data;
    job->await_task(job->worker, job->item);
}

void schedule_everyone(const GPtrArray *workers, AwaitTask await_task, void *item)
{
    FOR_EACH (void, worker, workers)
        loop_spawn(await_job, g_memdup2(&(Job){await_task, worker, item}, sizeof(Job)));
    loop_run();
}

static void await_items(void *worker, void *data)
{
    const Shift *shift = data;
    for (void *item; (item = queue_take(shift->queue));)
        shift->await_task(worker, item);
}

void schedule_queue(const GPtrArray *workers, AwaitTask await_task, Queue *queue)
{
    schedule_everyone(workers, await_items, &(Shift){await_task, queue});
}
