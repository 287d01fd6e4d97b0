#include "base/thread.h"

#include "base/win32.h"

#include <process.h>

/* The slim lock and its condition need no destroying. */
struct tg_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

struct tg_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

tg_monitor *tg_monitor_create(const throng_allocator *allocator) {
    tg_monitor *monitor = tg_alloc(allocator, 1, sizeof *monitor);
    if (monitor) {
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->condition);
    }
    return monitor;
}

void tg_monitor_destroy(const throng_allocator *allocator, tg_monitor *monitor) {
    tg_free(allocator, monitor);
}

void tg_lock(tg_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void tg_unlock(tg_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void tg_wait(tg_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void tg_wake_all(tg_monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}

static unsigned __stdcall thread_main(void *argument) {
    tg_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

tg_thread *tg_thread_start(const throng_allocator *allocator, void (*run)(void *argument), void *argument) {
    tg_thread *thread = tg_alloc(allocator, 1, sizeof *thread);
    if (!thread) {
        return NULL;
    }
    thread->run = run;
    thread->argument = argument;
    uintptr_t handle =
        _beginthreadex(NULL, TG_STACK_BYTES, thread_main, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!handle) {
        tg_free(allocator, thread);
        return NULL;
    }
    thread->handle = (HANDLE)handle;
    return thread;
}

void tg_thread_join(const throng_allocator *allocator, tg_thread *thread) {
    if (thread) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
        tg_free(allocator, thread);
    }
}

int tg_core_count(void) {
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 1 ? (int)count : 1;
}

/* GetTickCount64 moves 16 ms at a time, which is longer than the budgets that this measures. */
uint64_t tg_milliseconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * 1000 + now.QuadPart % rate.QuadPart * 1000 / rate.QuadPart);
}
