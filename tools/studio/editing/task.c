#include "task.h"

static void run_task(void *argument) {
    task *work = argument;
    work->run(work->argument);
    tg_lock(work->monitor);
    work->done = true;
    tg_unlock(work->monitor);
}

void task_start(task *work, const throng_allocator *allocator, void (*run)(void *argument), void *argument) {
    *work = (task){allocator, run, argument, .monitor = tg_monitor_create(allocator), .running = true};
    work->thread = work->monitor ? tg_thread_start(allocator, run_task, work) : NULL;
    if (!work->thread) {
        run(argument);
    }
}

bool task_finish(task *work, bool wait) {
    if (!work->running) {
        return false;
    }
    if (work->thread) {
        tg_lock(work->monitor);
        bool done = work->done;
        tg_unlock(work->monitor);
        if (!done && !wait) {
            return false;
        }
        tg_thread_join(work->allocator, work->thread);
    }
    if (work->monitor) {
        tg_monitor_destroy(work->allocator, work->monitor);
    }
    *work = (task){0};
    return true;
}
