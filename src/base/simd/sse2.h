/* base/simd.h on x86. */
#ifndef TG_BASE_SIMD_SSE2_H
#define TG_BASE_SIMD_SSE2_H

#include <emmintrin.h>
#include <stdbool.h>
#include <stdint.h>

#define TG_SIMD 1
#define TG_SIMD_NAME "SSE2"

typedef __m128i tg_lanes;

typedef struct tg_lane_square {
    tg_lanes of[4];
} tg_lane_square;

/* The bits that turn either into the other, where `a` is the higher. SSE2 compares only signed numbers. */
static inline tg_lanes tg_sse2_swap_if_above(tg_lanes a, tg_lanes b) {
    tg_lanes top = _mm_set1_epi32(INT32_MIN);
    return _mm_and_si128(_mm_cmpgt_epi32(_mm_xor_si128(a, top), _mm_xor_si128(b, top)), _mm_xor_si128(a, b));
}

static inline tg_lanes tg_lanes_load(const void *from) {
    return _mm_loadu_si128(from);
}

static inline void tg_lanes_store(void *to, tg_lanes a) {
    _mm_storeu_si128(to, a);
}

static inline tg_lanes tg_lanes_splat(uint32_t word) {
    return _mm_set1_epi32((int)word);
}

static inline tg_lanes tg_lanes_and(tg_lanes a, tg_lanes b) {
    return _mm_and_si128(a, b);
}

static inline tg_lanes tg_lanes_or(tg_lanes a, tg_lanes b) {
    return _mm_or_si128(a, b);
}

static inline tg_lanes tg_lanes_xor(tg_lanes a, tg_lanes b) {
    return _mm_xor_si128(a, b);
}

static inline tg_lanes tg_lanes_but(tg_lanes a, tg_lanes b) {
    return _mm_andnot_si128(b, a);
}

static inline tg_lanes tg_lanes_add(tg_lanes a, tg_lanes b) {
    return _mm_add_epi32(a, b);
}

static inline tg_lanes tg_lanes_subtract(tg_lanes a, tg_lanes b) {
    return _mm_sub_epi32(a, b);
}

static inline tg_lanes tg_lanes_signs(tg_lanes a) {
    return _mm_srai_epi32(a, 31);
}

static inline tg_lanes tg_lanes_equal(tg_lanes a, tg_lanes b) {
    return _mm_cmpeq_epi32(a, b);
}

static inline tg_lanes tg_lanes_lowest(tg_lanes a, tg_lanes b) {
    return _mm_xor_si128(a, tg_sse2_swap_if_above(a, b));
}

static inline tg_lanes tg_lanes_highest(tg_lanes a, tg_lanes b) {
    return _mm_xor_si128(b, tg_sse2_swap_if_above(a, b));
}

static inline tg_lanes tg_lanes_plus(tg_lanes a, tg_lanes b) {
    return _mm_castps_si128(_mm_add_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

static inline tg_lanes tg_lanes_minus(tg_lanes a, tg_lanes b) {
    return _mm_castps_si128(_mm_sub_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

static inline tg_lanes tg_lanes_times(tg_lanes a, tg_lanes b) {
    return _mm_castps_si128(_mm_mul_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

static inline tg_lanes tg_lanes_larger(tg_lanes a, tg_lanes b) {
    return _mm_castps_si128(_mm_max_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

static inline tg_lanes tg_lanes_at_most(tg_lanes a, tg_lanes b) {
    return _mm_castps_si128(_mm_cmple_ps(_mm_castsi128_ps(a), _mm_castsi128_ps(b)));
}

static inline tg_lanes tg_lanes_truncate(tg_lanes a) {
    return _mm_cvttps_epi32(_mm_castsi128_ps(a));
}

static inline bool tg_lanes_all_set(tg_lanes a) {
    return _mm_movemask_epi8(a) == 0xFFFF;
}

static inline tg_lane_square tg_lanes_transposed(tg_lanes a, tg_lanes b, tg_lanes c, tg_lanes d) {
    tg_lanes low[] = {_mm_unpacklo_epi32(a, b), _mm_unpacklo_epi32(c, d)};
    tg_lanes high[] = {_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d)};
    return (tg_lane_square){{_mm_unpacklo_epi64(low[0], low[1]), _mm_unpackhi_epi64(low[0], low[1]),
                             _mm_unpacklo_epi64(high[0], high[1]), _mm_unpackhi_epi64(high[0], high[1])}};
}

#endif
