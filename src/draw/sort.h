/* The exact, stable sort by layer and depth. */
#ifndef TG_DRAW_SORT_H
#define TG_DRAW_SORT_H

#include "base/jobs.h"
#include "base/maths.h"
#include "base/simd.h"

#include <throng/draw.h>

/* `depth` and `layer` are ranks, from the functions below. `tag` is the owner's, and takes no part in the order. */
typedef throng_private_key tg_key;

static inline uint32_t tg_depth_rank(float depth) {
    return throng_private_rank(depth);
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

#if TG_SSE2
/* Of four keys: their depths, and their layers under their tags. */
static inline void tg_load_keys(const tg_key *keys, __m128i *depths, __m128i *layers) {
    __m128 first = _mm_loadu_ps((const void *)keys);
    __m128 second = _mm_loadu_ps((const void *)(keys + 2));
    *depths = _mm_castps_si128(_mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
    *layers = _mm_castps_si128(_mm_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1)));
}
#endif

/* Scratch memory. Empty when zeroed. */
typedef struct tg_sorter {
    TG_ARRAY(uint64_t) items[2];
    tg_indices counts;
} tg_sorter;

/* Sets *order to the indices of the keys in order, or to NULL where they are in order already. The array lasts until
 * the next sort. False when out of memory. */
bool tg_sort(const throng_allocator *allocator, tg_jobs *jobs, tg_sorter *sorter, const tg_key *keys, uint32_t count,
             const uint32_t **order);

void tg_sorter_release(const throng_allocator *allocator, tg_sorter *sorter);

#endif
