/* What every benchmark is made from: its command line, its figures, and the means of measuring.
 *
 *     int main(int argc, char **argv) {
 *         bench run = bench_begin("sprites", "What is measured.", argc, argv);
 *         bench_figure(&run, "draws", 1, "draw calls in a frame");
 *         return bench_end(&run);
 *     }
 *
 * Print nothing else to standard output. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/error.h"
#include "base/memory.h"
#include "common/json_writer.h"

#include <stdatomic.h>

enum { BENCH_MOST_CHOSEN = 32 };

typedef struct bench {
    bool quick; /* a smoke test: shrink the work to a second or two */
    bool json;
    int scale; /* how many times the usual size the work is */
    struct {
        char name[64];
        bool exists;
    } chosen[BENCH_MOST_CHOSEN]; /* by --only */
    size_t chosen_count;
    json_writer writer;
} bench;

/* Exits on --help and on bad usage. */
bench bench_begin(const char *name, const char *about, int argc, char **argv);

/* Whether to run a case: all are run unless --only names some. */
bool bench_wants(bench *run, const char *name);

/* How many things to work on, and how many rounds to time: fewer of a larger scene. */
uint32_t bench_count(const bench *run, uint32_t usual, uint32_t quick);
int bench_rounds(const bench *run, int usual);

/* A larger size shows only how Throng grows, so peers and slower ways sit it out, and nothing is rasterised. */
static inline bool bench_has_peers(const bench *run) {
    return run->scale == 1;
}

/* Adds `peak_memory_mib`, and returns the status to exit with. */
int bench_end(bench *run);

void bench_figure(bench *run, const char *name, double value, const char *meaning);

/* The figure STEM_ENDING. */
void bench_figure_of(bench *run, const char *stem, const char *ending, double value, const char *meaning);

/* The figure STEM_over_copy: `seconds` over the time of copying the `bytes` that they went on moving. */
void bench_copy_figure(bench *run, const char *stem, double seconds, uint64_t bytes);

/* A line for people, such as the renderer's name. With --json it goes to stderr. */
void bench_note(const bench *run, const char *format, ...) TG_PRINTF(2);

/* A benchmark that goes wrong has no figures to give: these say why and exit. */
_Noreturn void bench_fail(const char *format, ...) TG_PRINTF(1);
#define bench_require(condition, ...) ((condition) ? (void)0 : bench_fail(__VA_ARGS__))

/* Zeroed, and never NULL. Give it to free. */
void *bench_alloc(size_t count, size_t size);

/* ---- Time ---- */

double bench_cpu_seconds(void);     /* of this thread */
double bench_process_seconds(void); /* CPU time of all threads, the driver's too */
double bench_wall_seconds(void);

/* Sorts the values. A `fraction` of 0.5 gives the median. */
double bench_percentile(double *values, size_t count, double fraction);

typedef struct bench_side {
    double (*run)(void *user); /* does the work once, and returns the seconds that count */
    void *user;
    double median; /* set by bench_alternate */
} bench_side;

enum { BENCH_WARM_UP_ROUNDS = 2 };

/* Runs each side in turn, round after round, so that the machine's moods fall on all alike. The rounds of warming up
 * come first, and are not counted. */
void bench_alternate(bench_side *sides, size_t side_count, int rounds);

/* The median CPU time of one memcpy between two buffers of this size, which are in the cache if they fit. */
double bench_copy_seconds(uint64_t bytes);

/* ---- Memory ---- */

typedef struct bench_memory {
    atomic_size_t allocations; /* resizing counts too */
    atomic_size_t live_bytes, peak_bytes;
} bench_memory;

throng_allocator bench_counting_allocator(bench_memory *memory);

/* For comparing sizes. glibc keeps blocks of up to 32 MiB between rounds, so only the larger would pay for new pages.
 */
void bench_use_fresh_pages(void);

/* The figure `heap_mib`. */
void bench_heap_figure(bench *run, const bench_memory *memory);

static inline double to_mib(uint64_t bytes) {
    return (double)bytes / (double)TG_MIB;
}

/* Of the whole process, with the driver and any peer. */
double bench_peak_memory_mib(void);

/* ---- Seeded numbers ---- */

uint32_t bench_random_below(uint64_t *seed, uint32_t limit);
float bench_random_float(uint64_t *seed, float low, float high);

#endif
