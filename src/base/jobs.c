#include "base/jobs.h"

#include "base/maths.h"
#include "base/thread.h"

enum { MOST_DEFAULT_WORKERS = 8, MOST_WORKERS = 64 };

typedef struct job {
    tg_jobs *owner;
    void (*run)(void *argument);
    void *argument;
    struct job *next;
} job;

typedef struct shared_work {
    void (*run)(void *argument, uint32_t piece);
    void *argument;
    uint32_t count, taken, done;
    uint32_t helpers; /* started and not yet finished, perhaps for earlier work */
} shared_work;

struct tg_jobs {
    const throng_allocator *allocator;
    throng_jobs hooks;
    uint32_t workers;
    tg_thread *threads[MOST_WORKERS];

    tg_monitor *monitor; /* guards all below */
    uint32_t thread_count;
    job *first, *last; /* waiting for the pool */
    job *spare;
    uint32_t unfinished;
    shared_work shared;
    bool stopping;
};

tg_jobs *tg_jobs_create(const throng_allocator *allocator, const throng_jobs *hooks) {
    tg_jobs *jobs = tg_alloc_zeroed(allocator, 1, sizeof *jobs);
    tg_monitor *monitor = jobs ? tg_monitor_create(allocator) : NULL;
    if (!monitor) {
        tg_free(allocator, jobs);
        return NULL;
    }
    int spare_cores = tg_core_count() - 1;
    int workers = TG_OR(hooks->workers, TG_CLAMP(spare_cores, 1, MOST_DEFAULT_WORKERS));
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    /* Nothing can run beside a browser's one thread, so to wait for a job would be to wait for good. */
    workers = THRONG_NO_THREADS;
#endif
    jobs->allocator = allocator;
    jobs->hooks = *hooks;
    jobs->workers = (uint32_t)TG_CLAMP(workers, 0, MOST_WORKERS);
    jobs->monitor = monitor;
    return jobs;
}

void tg_jobs_destroy(tg_jobs *jobs) {
    if (!jobs) {
        return;
    }
    tg_lock(jobs->monitor);
    while (jobs->unfinished) {
        tg_wait(jobs->monitor);
    }
    jobs->stopping = true;
    tg_wake_all(jobs->monitor);
    tg_unlock(jobs->monitor);
    for (uint32_t i = 0; i < jobs->thread_count; i++) {
        tg_thread_join(jobs->allocator, jobs->threads[i]);
    }
    while (jobs->spare) {
        job *spare = jobs->spare;
        jobs->spare = spare->next;
        tg_free(jobs->allocator, spare);
    }
    tg_monitor_destroy(jobs->allocator, jobs->monitor);
    tg_free(jobs->allocator, jobs);
}

uint32_t tg_jobs_workers(const tg_jobs *jobs) {
    return jobs->workers;
}

static void run_job(void *argument) {
    job *work = argument;
    tg_jobs *jobs = work->owner;
    work->run(work->argument);
    tg_lock(jobs->monitor);
    work->next = jobs->spare;
    jobs->spare = work;
    jobs->unfinished--;
    tg_wake_all(jobs->monitor);
    tg_unlock(jobs->monitor);
}

static void pool_main(void *argument) {
    tg_jobs *jobs = argument;
    tg_lock(jobs->monitor);
    while (!jobs->stopping) {
        job *work = jobs->first;
        if (!work) {
            tg_wait(jobs->monitor);
            continue;
        }
        jobs->first = work->next;
        tg_unlock(jobs->monitor);
        run_job(work);
        tg_lock(jobs->monitor);
    }
    tg_unlock(jobs->monitor);
}

/* With the lock held. */
static bool pool_has_thread(tg_jobs *jobs) {
    if (jobs->thread_count < jobs->workers && jobs->thread_count <= jobs->unfinished) {
        jobs->threads[jobs->thread_count] = tg_thread_start(jobs->allocator, pool_main, jobs);
        jobs->thread_count += jobs->threads[jobs->thread_count] != NULL;
    }
    return jobs->thread_count > 0;
}

/* With the lock held. Records come a few at a time and are reused, so that a steady frame allocates nothing. */
static job *take_spare(tg_jobs *jobs) {
    for (uint32_t wanted = jobs->spare ? 0 : 2 * jobs->workers + 2; wanted > 0; wanted--) {
        job *made = tg_alloc(jobs->allocator, 1, sizeof *made);
        if (made) {
            made->next = jobs->spare;
            jobs->spare = made;
        }
    }
    job *work = jobs->spare;
    if (work) {
        jobs->spare = work->next;
    }
    return work;
}

bool tg_jobs_start(tg_jobs *jobs, void (*run)(void *argument), void *argument) {
    if (jobs->workers == 0) {
        return false;
    }
    tg_lock(jobs->monitor);
    job *work = jobs->hooks.submit || pool_has_thread(jobs) ? take_spare(jobs) : NULL;
    if (work) {
        *work = (job){jobs, run, argument, NULL};
        jobs->unfinished++;
        if (!jobs->hooks.submit) {
            *(jobs->first ? &jobs->last->next : &jobs->first) = work;
            jobs->last = work;
            tg_wake_all(jobs->monitor);
        }
    }
    tg_unlock(jobs->monitor);
    if (work && jobs->hooks.submit) {
        jobs->hooks.submit(jobs->hooks.user, run_job, work);
    }
    return work != NULL;
}

/* With the lock held. */
static void take_pieces(tg_jobs *jobs) {
    shared_work *shared = &jobs->shared;
    while (shared->taken < shared->count) {
        shared_work mine = *shared;
        shared->taken++;
        tg_unlock(jobs->monitor);
        mine.run(mine.argument, mine.taken);
        tg_lock(jobs->monitor);
        shared->done++;
    }
}

static void help(void *argument) {
    tg_jobs *jobs = argument;
    tg_lock(jobs->monitor);
    take_pieces(jobs);
    jobs->shared.helpers--;
    tg_wake_all(jobs->monitor);
    tg_unlock(jobs->monitor);
}

void tg_jobs_share(tg_jobs *jobs, uint32_t count, void (*run)(void *argument, uint32_t piece), void *argument) {
    shared_work *shared = &jobs->shared;
    tg_lock(jobs->monitor);
    *shared = (shared_work){.run = run, .argument = argument, .count = count, .helpers = shared->helpers};
    for (uint32_t asked = shared->helpers; asked < jobs->workers && asked + 1 < count; asked++) {
        shared->helpers++;
        tg_unlock(jobs->monitor);
        bool started = tg_jobs_start(jobs, help, jobs);
        tg_lock(jobs->monitor);
        shared->helpers -= !started;
    }
    take_pieces(jobs);
    while (shared->done < count) {
        tg_wait(jobs->monitor);
    }
    tg_unlock(jobs->monitor);
}
