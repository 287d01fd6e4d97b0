#include "batcher.h"

#include <math.h>
#include <stdlib.h>

/* Half the diagonal of an image, rounded up. */
#define BOUNDING_RADIUS 23.0F

batcher *create_batcher(uint32_t capacity) {
    batcher *self = bench_alloc(1, sizeof *self);
    self->recorded = bench_alloc(capacity, sizeof *self->recorded);
    self->ordered = bench_alloc(capacity, sizeof *self->ordered);
    self->keys = bench_alloc(capacity, sizeof *self->keys);
    self->other_keys = bench_alloc(capacity, sizeof *self->other_keys);
    return self;
}

void destroy_batcher(batcher *self) {
    free(self->recorded);
    free(self->ordered);
    free(self->keys);
    free(self->other_keys);
    free(self);
}

static uint32_t sortable_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (-(bits >> 31) | 0x80000000U);
}

/* Culls without a branch: every instance is written, and the count moves on only past those in view. */
static uint32_t record(batcher *self, const scene *world) {
    const float half_width = SCREEN_WIDTH / 2.0F;
    const float half_height = SCREEN_HEIGHT / 2.0F;
    const bool game = world->desc.game;
    const bool sorted = world->desc.sorted;
    const float scale = world->scale;
    const uint32_t now_ms = world->now_ms;
    instance *recorded = self->recorded;
    uint64_t *keys = self->keys;
    uint32_t count = 0;
    for (const entity *each = world->entities, *end = each + world->count; each < end; each++) {
        instance one = {each->x, each->y, each->rotation, scale, scale, {255, 255, 255, 255}, each->image, 0};
        if (game) {
            one.scale_y = each->scale * scale;
            one.scale_x = one.scale_y * (1.0F - 2.0F * (float)each->left);
            one.tint = each->tint;
            one.image =
                (uint32_t)each->clip * CAST_CLIP_FRAMES + (now_ms - each->start_ms) / CAST_HOLD_MS % CAST_CLIP_FRAMES;
        }
        float radius = one.scale_y * BOUNDING_RADIUS;
        recorded[count] = one;
        if (sorted) {
            keys[count] = (uint64_t)sortable_bits(one.y) << 32 | count;
        }
        count += (uint32_t)(fabsf(one.x - half_width) < half_width + radius) &
                 (uint32_t)(fabsf(one.y - half_height) < half_height + radius);
    }
    return count;
}

static size_t digit_of(uint64_t key, int pass) {
    return key >> (32 + RADIX_BITS * pass) & (RADIX_DIGITS - 1);
}

/* Three stable passes over the float's bits, and then a gather. */
static const instance *sort_by_y(batcher *self, uint32_t count) {
    uint64_t *from = self->keys;
    uint64_t *to = self->other_keys;
    memset(self->starts, 0, sizeof self->starts);
    for (uint32_t i = 0; i < count; i++) {
        for (int pass = 0; pass < RADIX_PASSES; pass++) {
            self->starts[pass][digit_of(from[i], pass)]++;
        }
    }
    for (int pass = 0; pass < RADIX_PASSES; pass++) {
        uint32_t *starts = self->starts[pass];
        for (uint32_t digit = 0, sum = 0; digit < RADIX_DIGITS; digit++) {
            uint32_t here = starts[digit];
            starts[digit] = sum;
            sum += here;
        }
        for (uint32_t i = 0; i < count; i++) {
            to[starts[digit_of(from[i], pass)]++] = from[i];
        }
        uint64_t *written = to;
        to = from;
        from = written;
    }
    const instance *recorded = self->recorded;
    instance *ordered = self->ordered;
    for (uint32_t i = 0; i < count; i++) {
        ordered[i] = recorded[(uint32_t)from[i]];
    }
    return ordered;
}

batch batch_scene(batcher *self, const scene *world) {
    uint32_t count = record(self, world);
    return (batch){world->desc.sorted ? sort_by_y(self, count) : self->recorded, count};
}
