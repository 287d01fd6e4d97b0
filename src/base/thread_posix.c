#include "base/thread.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

struct tg_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

struct tg_thread {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
};

tg_monitor *tg_monitor_create(const throng_allocator *allocator) {
    tg_monitor *monitor = tg_alloc(allocator, 1, sizeof *monitor);
    if (monitor && pthread_mutex_init(&monitor->mutex, NULL) == 0) {
        if (pthread_cond_init(&monitor->condition, NULL) == 0) {
            return monitor;
        }
        pthread_mutex_destroy(&monitor->mutex);
    }
    tg_free(allocator, monitor);
    return NULL;
}

void tg_monitor_destroy(const throng_allocator *allocator, tg_monitor *monitor) {
    if (monitor) {
        pthread_cond_destroy(&monitor->condition);
        pthread_mutex_destroy(&monitor->mutex);
        tg_free(allocator, monitor);
    }
}

void tg_lock(tg_monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void tg_unlock(tg_monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void tg_wait(tg_monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void tg_wake_all(tg_monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

static void *thread_main(void *argument) {
    tg_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

tg_thread *tg_thread_start(const throng_allocator *allocator, void (*run)(void *argument), void *argument) {
    tg_thread *thread = tg_alloc(allocator, 1, sizeof *thread);
    pthread_attr_t attributes;
    if (!thread || pthread_attr_init(&attributes) != 0) {
        tg_free(allocator, thread);
        return NULL;
    }
    thread->run = run;
    thread->argument = argument;
    pthread_attr_setstacksize(&attributes, TG_STACK_BYTES);
    bool started = pthread_create(&thread->handle, &attributes, thread_main, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (!started) {
        tg_free(allocator, thread);
        return NULL;
    }
    return thread;
}

void tg_thread_join(const throng_allocator *allocator, tg_thread *thread) {
    if (thread) {
        pthread_join(thread->handle, NULL);
        tg_free(allocator, thread);
    }
}

int tg_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

uint64_t tg_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
