/* Background and parallel work, through the host's job hook or a pool of our own. */
#ifndef TG_BASE_JOBS_H
#define TG_BASE_JOBS_H

#include "base/memory.h"

typedef struct tg_jobs tg_jobs;

/* `allocator` must outlive the result. Destroying waits for every job that was started. */
tg_jobs *tg_jobs_create(const throng_allocator *allocator, const throng_jobs *hooks);
void tg_jobs_destroy(tg_jobs *jobs);

/* How many jobs can run beside the calling thread: 0 with no threads. */
uint32_t tg_jobs_workers(const tg_jobs *jobs);

/* False where there is no worker to take the job, so that the caller must run it. */
bool tg_jobs_start(tg_jobs *jobs, void (*run)(void *argument), void *argument);

/* Calls `run` for each piece from 0 to `count` - 1 and returns when all are done. The caller takes pieces too, and
 * never waits for a worker that is busy with something else. For one calling thread at a time. */
void tg_jobs_share(tg_jobs *jobs, uint32_t count, void (*run)(void *argument, uint32_t piece), void *argument);

#endif
