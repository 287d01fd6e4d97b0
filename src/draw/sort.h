/* The exact, stable sort by layer and depth. */
#ifndef TG_DRAW_SORT_H
#define TG_DRAW_SORT_H

#include "base/jobs.h"
#include "base/maths.h"
#include "base/simd.h"

#include <throng/draw.h>

/* `depth` and `layer` are ranks, from the functions below. `tag` is the owner's, and takes no part in the order. */
typedef struct tg_key {
    uint32_t depth;
    uint16_t layer, tag;
} tg_key;

/* A number that orders as the float does, with the two zeros equal. */
static inline uint32_t tg_depth_rank(float depth) {
    uint32_t bits = tg_float_bits(depth);
    uint32_t negative = 0 - (bits >> 31);
    return 0x80000000U + (((bits & 0x7FFFFFFFU) ^ negative) - negative);
}

static inline uint32_t tg_sprite_rank(float depth, float y, bool by_y) {
    return tg_depth_rank(by_y ? depth + y : depth);
}

static inline float tg_rank_depth(uint32_t rank) {
    uint32_t negative = (rank >> 31) - 1;
    uint32_t bits = ((rank ^ negative) - negative) ^ (rank & 0x80000000U);
    float depth;
    memcpy(&depth, &bits, sizeof depth);
    return depth;
}

static inline bool tg_rank_is_finite(uint32_t rank) {
    return rank - 0x00800001U < 0xFEFFFFFFU;
}

static inline uint16_t tg_layer_rank(int16_t layer) {
    return (uint16_t)(layer + 32768);
}

static inline uint64_t tg_key_order(tg_key key) {
    return (uint64_t)key.layer << 32 | key.depth;
}

#if TG_SIMD
static inline tg_lanes tg_lanes_depth_ranks(tg_lanes depths) {
    tg_lanes negative = tg_lanes_signs(depths);
    tg_lanes signed_rank = tg_lanes_subtract(tg_lanes_xor(tg_lanes_magnitude(depths), negative), negative);
    return tg_lanes_add(signed_rank, tg_lanes_splat(0x80000000U));
}

static inline tg_lanes tg_lanes_rank_depths(tg_lanes ranks) {
    tg_lanes top = tg_lanes_splat(0x80000000U);
    tg_lanes negative = tg_lanes_signs(tg_lanes_xor(ranks, top));
    return tg_lanes_xor(tg_lanes_subtract(tg_lanes_xor(ranks, negative), negative), tg_lanes_and(ranks, top));
}
#endif

/* The keys to sort, a column for each rank. */
typedef struct tg_ranks {
    const uint32_t *depths;
    const uint16_t *layers; /* NULL where all are on one */
    uint32_t count;
} tg_ranks;

static inline uint64_t tg_rank_order(tg_ranks keys, size_t index) {
    return (keys.layers ? (uint64_t)keys.layers[index] << 32 : 0) | keys.depths[index];
}

/* The most threads that share a sort. */
enum { TG_MOST_SORT_PIECES = 16 };

/* Scratch memory. Empty when zeroed. */
typedef struct tg_sorter {
    TG_ARRAY(uint64_t) items[2];
    tg_indices counts;
} tg_sorter;

/* Sets *order to the indices of the keys in order, or to NULL where they are in order already. The array lasts until
 * the next sort. False when out of memory. */
bool tg_sort(const throng_allocator *allocator, tg_jobs *jobs, tg_sorter *sorter, tg_ranks keys,
             const uint32_t **order);

void tg_sorter_release(const throng_allocator *allocator, tg_sorter *sorter);

#endif
