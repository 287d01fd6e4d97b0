#include "common/bench.h"

#include "base/maths.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_cpu_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_process_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

static int compare_values(const void *a, const void *b) {
    return TG_COMPARE(*(const double *)a, *(const double *)b);
}

double bench_percentile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_values);
    double place = fraction * (double)(count - 1);
    size_t below = (size_t)place;
    size_t above = TG_MIN(below + 1, count - 1);
    return values[below] + (values[above] - values[below]) * (place - (double)below);
}

void bench_alternate(bench_side *sides, size_t side_count, int rounds) {
    size_t count = (size_t)rounds;
    double *times = bench_alloc(side_count * count, sizeof *times);
    for (int round = -BENCH_WARM_UP_ROUNDS; round < rounds; round++) {
        for (size_t i = 0; i < side_count; i++) {
            times[i * count + (size_t)TG_MAX(round, 0)] = sides[i].run(sides[i].user);
        }
    }
    for (size_t i = 0; i < side_count; i++) {
        sides[i].median = bench_percentile(times + i * count, count, 0.5);
    }
    free(times);
}

typedef struct copy_job {
    uint8_t *from, *to;
    size_t size, repeats;
} copy_job;

static double time_copies(void *user) {
    /* Through a volatile pointer, or the compiler would drop copies that nobody reads. */
    static void *(*const volatile copy)(void *, const void *, size_t) = memcpy;
    const copy_job *job = user;
    double start = bench_cpu_seconds();
    for (size_t i = 0; i < job->repeats; i++) {
        copy(job->to, job->from, job->size);
    }
    return (bench_cpu_seconds() - start) / (double)job->repeats;
}

double bench_copy_seconds(uint64_t bytes) {
    bench_require(bytes > 0, "there are no bytes to copy");
    /* Small copies are repeated until reading the clock does not count. */
    copy_job job = {bench_alloc(bytes, 1), bench_alloc(bytes, 1), bytes, 1 + 4 * TG_MIB / bytes};
    memset(job.from, 1, bytes); /* untouched pages would all be one page of zeros */
    bench_side side = {.run = time_copies, .user = &job};
    bench_alternate(&side, 1, bytes > 64 * TG_MIB ? 3 : 11);
    free(job.from);
    free(job.to);
    return side.median;
}

/* Blocks are measured by malloc itself, so they lie exactly as they would without the counting. */
static void *reallocate_and_count(void *user, void *block, size_t size) {
    bench_memory *memory = user;
    size_t before = malloc_usable_size(block);
    throng_allocator system = tg_system_allocator();
    void *moved = system.reallocate(system.user, block, size);
    if (moved || size == 0) {
        memory->allocations += size > 0;
        size_t growth = malloc_usable_size(moved) - before;
        size_t live = atomic_fetch_add(&memory->live_bytes, growth) + growth;
        size_t peak = memory->peak_bytes;
        while (live > peak && !atomic_compare_exchange_weak(&memory->peak_bytes, &peak, live)) {
        }
    }
    return moved;
}

throng_allocator bench_counting_allocator(bench_memory *memory) {
    return (throng_allocator){reallocate_and_count, memory};
}

void bench_use_fresh_pages(void) {
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

double bench_peak_memory_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}
