/* Counts all that the process takes from malloc. Allocator hooks would miss jansson, expat, libjpeg and assimp. */
#ifndef BENCH_READERS_HEAP_H
#define BENCH_READERS_HEAP_H

#include <stdint.h>

/* In bytes, beyond what was in use at the start. */
typedef struct heap_use {
    int64_t live, peak;
} heap_use;

/* For one thread, while no other is running. */
void heap_start_counting(void);
heap_use heap_stop_counting(void);

#endif
