/* The cases beside the tour, which write their files in the current folder, and what they share with it. */
#ifndef BENCH_STREAM_CASES_H
#define BENCH_STREAM_CASES_H

#include "common/bench.h"

#include <math.h>
#include <unistd.h>

enum { FRAME_RATE = 60 };

/* Sleeps out a frame that began at a time from bench_wall_seconds. The workers need the time between frames. */
static inline void sleep_until_next_frame(double began) {
    usleep((useconds_t)(fmax(began + 1.0 / FRAME_RATE - bench_wall_seconds(), 0) * 1e6));
}

static inline void draw_nothing(void *user) {
    (void)user;
}

void measure_tiny_files(bench *run);
void measure_layers(bench *run);
void measure_watching(bench *run);

#endif
