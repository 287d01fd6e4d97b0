/* The batcher that a skilled programmer writes for one game: a ready atlas, 32-byte instances, its own culling and
 * clock, and an exact radix sort. This is its CPU half. */
#ifndef BENCH_RACE_BATCHER_H
#define BENCH_RACE_BATCHER_H

#include "scene.h"

enum { RADIX_PASSES = 3, RADIX_BITS = 11, RADIX_DIGITS = 1 << RADIX_BITS };

typedef struct instance {
    float x, y, rotation, scale_x, scale_y;
    throng_color tint;
    uint32_t image, padding;
} instance;

typedef struct batcher {
    instance *recorded, *ordered;
    uint64_t *keys, *other_keys; /* y's bits, made to sort as unsigned, over the index in `recorded` */
    uint32_t starts[RADIX_PASSES][RADIX_DIGITS];
} batcher;

/* The sprites in view, in painting order. They last until the batcher's next frame. */
typedef struct batch {
    const instance *instances;
    uint32_t count;
} batch;

batcher *create_batcher(uint32_t capacity);
void destroy_batcher(batcher *self);

/* Animates, culls and sorts. */
batch batch_scene(batcher *self, const scene *world);

#endif
