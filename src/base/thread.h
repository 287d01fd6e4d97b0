/* The platform's threads, locks and clock. */
#ifndef TG_BASE_THREAD_H
#define TG_BASE_THREAD_H

#include "base/memory.h"

/* A mutex with one condition. */
typedef struct tg_monitor tg_monitor;

tg_monitor *tg_monitor_create(const throng_allocator *allocator);
void tg_monitor_destroy(const throng_allocator *allocator, tg_monitor *monitor);
void tg_lock(tg_monitor *monitor);
void tg_unlock(tg_monitor *monitor);

/* With the lock held. Waits can end early, so check the condition in a loop. */
void tg_wait(tg_monitor *monitor);
void tg_wake_all(tg_monitor *monitor);

typedef struct tg_thread tg_thread;

/* The platforms' own choices run from 128 KiB to 8 MiB. Only what is used takes memory. */
enum { TG_STACK_BYTES = 4 << 20 };

/* NULL where no thread can be started. */
tg_thread *tg_thread_start(const throng_allocator *allocator, void (*run)(void *argument), void *argument);
void tg_thread_join(const throng_allocator *allocator, tg_thread *thread);

int tg_core_count(void);

/* Never goes backwards. */
uint64_t tg_milliseconds(void);

#endif
