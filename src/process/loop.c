#include "process/loop.h"

#include "process/family.h"

#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#else
#define __sanitizer_start_switch_fiber(...)  // NOLINT(*-reserved-identifier)
#define __sanitizer_finish_switch_fiber(...) // NOLINT(*-reserved-identifier)
#endif

enum {
    STACK_SIZE = 8 << 20
};

/* A sleep that overruns by more than this was a suspension, and is not counted. */
static const double OVERRUN_SECONDS = 0.5;
static const double LONGEST_SLEEP_SECONDS = 1;

typedef struct {
    ucontext_t context;
    const void *stack;
    size_t stack_size;
} Frame;

typedef struct {
    Frame frame;
    void (*body)(void *data);
    void *data;
    struct pollfd *watched;
    size_t watched_count;
    double wake_at;
    bool finished;
} Fiber;

static GPtrArray *fibers;
static Fiber *current;
static Frame scheduler;
static double suspended_seconds;
static sigset_t caught;
static volatile sig_atomic_t interruption;
static volatile sig_atomic_t suspension_asked;

static void note_signal(int number)
{
    if (number == SIGTSTP)
        suspension_asked = true;
    else if (!interruption)
        interruption = number;
}

void loop_catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN)
            continue; /* nohup */
        sigaction(numbers[i], &action, NULL);
        sigaddset(&caught, numbers[i]);
    }
}

int loop_interruption(void)
{
    return interruption;
}

void loop_die_if_interrupted(void)
{
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
}

double loop_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC - suspended_seconds;
}

static void switch_frame(Frame *from, Frame *to)
{
    G_GNUC_UNUSED void *saved = NULL;
    __sanitizer_start_switch_fiber(&saved, to->stack, to->stack_size);
    swapcontext(&from->context, &to->context);
    __sanitizer_finish_switch_fiber(saved, NULL, NULL);
}

static void enter_fiber(void)
{
    __sanitizer_finish_switch_fiber(NULL, &scheduler.stack, &scheduler.stack_size);
    current->body(current->data);
    current->finished = true;
    switch_frame(&current->frame, &scheduler);
}

static void fiber_free(void *data)
{
    Fiber *fiber = data;
    munmap((void *)fiber->frame.stack, STACK_SIZE);
    g_free(fiber);
}

void loop_spawn(void (*body)(void *data), void *data)
{
    void *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED || mprotect(stack, getpagesize(), PROT_NONE) < 0)
        g_error("out of memory");
    Fiber *fiber = g_new(Fiber, 1);
    *fiber =
        (Fiber){.frame = {.stack = stack, .stack_size = STACK_SIZE}, .body = body, .data = data};
    getcontext(&fiber->frame.context);
    fiber->frame.context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    makecontext(&fiber->frame.context, enter_fiber, 0);
    if (!fibers)
        fibers = g_ptr_array_new_with_free_func(fiber_free);
    g_ptr_array_add(fibers, fiber);
}

void loop_await(struct pollfd *watched, size_t count, double seconds)
{
    if (!current)
        g_error("only a fiber can wait");
    for (size_t i = 0; i < count; i++)
        watched[i].revents = 0;
    current->watched = watched;
    current->watched_count = count;
    current->wake_at = loop_now() + seconds;
    switch_frame(&current->frame, &scheduler);
}

void loop_wake_all(void)
{
    if (fibers)
        FOR_EACH (Fiber, fiber, fibers)
            fiber->wake_at = 0;
}

static void suspend(void)
{
    suspension_asked = false;
    double before = loop_now();
    family_signal(getpid(), SIGSTOP, 1);
    raise(SIGSTOP);
    family_signal(getpid(), SIGCONT, 1);
    suspended_seconds += loop_now() - before;
}

static void sleep_on(GArray *watched, double seconds)
{
    static int announced;
    sigset_t open;
    sigprocmask(SIG_BLOCK, &caught, &open);
    if (interruption != announced || suspension_asked)
        seconds = 0;
    struct timespec limit = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    double before = loop_now();
    ppoll((struct pollfd *)(void *)watched->data, watched->len, &limit, &open);
    sigprocmask(SIG_SETMASK, &open, NULL);
    double overrun = loop_now() - before - seconds;
    if (overrun > OVERRUN_SECONDS)
        suspended_seconds += overrun;
    if (suspension_asked)
        suspend();
    if (interruption != announced)
        loop_wake_all();
    announced = interruption;
}

static void poll_events(void)
{
    g_autoptr(GArray) watched = g_array_new(FALSE, FALSE, sizeof(struct pollfd));
    double seconds = LONGEST_SLEEP_SECONDS;
    FOR_EACH (Fiber, fiber, fibers) {
        g_array_append_vals(watched, fiber->watched, fiber->watched_count);
        seconds = fmin(seconds, fiber->wake_at - loop_now());
    }
    sleep_on(watched, fmax(seconds, 0));
    size_t next = 0;
    FOR_EACH (Fiber, fiber, fibers)
        for (size_t i = 0; i < fiber->watched_count; i++)
            if ((fiber->watched[i].revents = g_array_index(watched, struct pollfd, next++).revents))
                fiber->wake_at = 0;
}

void loop_run(void)
{
    while (fibers && fibers->len) {
        poll_events();
        /* By index, since a fiber may spawn another. */
        for (unsigned i = 0; i < fibers->len; i++) {
            current = fibers->pdata[i];
            if (current->wake_at <= loop_now())
                switch_frame(&scheduler, &current->frame);
            if (current->finished)
                g_ptr_array_remove_index(fibers, i--);
        }
        current = NULL;
    }
}
