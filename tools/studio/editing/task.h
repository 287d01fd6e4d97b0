/* Slow work on a thread of its own, so that the window never waits for it. */
#ifndef STUDIO_TASK_H
#define STUDIO_TASK_H

#include "base/thread.h"

/* Idle when zeroed. It must not move while it runs. */
typedef struct task {
    const throng_allocator *allocator;
    void (*run)(void *argument);
    void *argument;
    tg_thread *thread;
    tg_monitor *monitor;
    bool running, done;
} task;

/* Where no thread can be had, the work is done at once. */
void task_start(task *work, const throng_allocator *allocator, void (*run)(void *argument), void *argument);

/* True, once, when the work has ended. */
bool task_finish(task *work, bool wait);

#endif
