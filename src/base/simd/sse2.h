/* base/simd.h on x86. */
#ifndef TG_BASE_SIMD_SSE2_H
#define TG_BASE_SIMD_SSE2_H

#include <emmintrin.h>

#define TG_SIMD_NAME "SSE2"
#define TG_LANES 4

typedef __m128i tg_u32xn;
typedef __m128 tg_f32xn;

#define TG_U32XN_OF(lane) _mm_setr_epi32((int)lane(0), (int)lane(1), (int)lane(2), (int)lane(3))

/* a ^ b in the lanes where `a` is the greater. SSE2 compares only signed numbers. */
static inline tg_u32xn tg_sse2_swap_if_greater(tg_u32xn a, tg_u32xn b) {
    tg_u32xn top = _mm_set1_epi32(INT32_MIN);
    return _mm_and_si128(_mm_cmpgt_epi32(_mm_xor_si128(a, top), _mm_xor_si128(b, top)), _mm_xor_si128(a, b));
}

TG_SIMD_UNARY(tg_u32xn, tg_u32xn_load, const void *, _mm_loadu_si128(a))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_splat, uint32_t, _mm_set1_epi32((int)a))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_and, tg_u32xn, _mm_and_si128(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_or, tg_u32xn, _mm_or_si128(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_xor, tg_u32xn, _mm_xor_si128(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_andnot, tg_u32xn, _mm_andnot_si128(b, a))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_add, tg_u32xn, _mm_add_epi32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_sub, tg_u32xn, _mm_sub_epi32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_equal, tg_u32xn, _mm_cmpeq_epi32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_min, tg_u32xn, _mm_xor_si128(a, tg_sse2_swap_if_greater(a, b)))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_max, tg_u32xn, _mm_xor_si128(b, tg_sse2_swap_if_greater(a, b)))
TG_SIMD_SHIFT(tg_u32xn_shift_left, _mm_slli_epi32(a, bits))
TG_SIMD_SHIFT(tg_u32xn_shift_right, _mm_srli_epi32(a, bits))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_sign_mask, tg_u32xn, _mm_srai_epi32(a, 31))
TG_SIMD_UNARY(uint32_t, tg_u32xn_sign_bits, tg_u32xn, (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(a)))

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_from_bits, tg_u32xn, _mm_castsi128_ps(a))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_bits, tg_f32xn, _mm_castps_si128(a))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_add, tg_f32xn, _mm_add_ps(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_sub, tg_f32xn, _mm_sub_ps(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_mul, tg_f32xn, _mm_mul_ps(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_max, tg_f32xn, _mm_max_ps(a, b))
TG_SIMD_UNARY(tg_f32xn, tg_f32xn_sqrt, tg_f32xn, _mm_sqrt_ps(a))
TG_SIMD_BINARY(tg_u32xn, tg_f32xn_greater, tg_f32xn, _mm_castps_si128(_mm_cmpgt_ps(a, b)))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_truncate, tg_f32xn, _mm_cvttps_epi32(a))

static inline void tg_u32xn_store(void *to, tg_u32xn a) {
    _mm_storeu_si128(to, a);
}

/* Two words from each of two places. */
static inline __m128 tg_sse2_load_pairs(const void *low, const void *high) {
    return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64(low)), high);
}

static inline void tg_u32xn_load_pairs(const void *first, size_t stride, tg_u32xn words[2]) {
    const char *at = first;
    __m128 low = tg_sse2_load_pairs(at, at + stride);
    __m128 high = tg_sse2_load_pairs(at + 2 * stride, at + 3 * stride);
    words[0] = _mm_castps_si128(_mm_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)));
    words[1] = _mm_castps_si128(_mm_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)));
}

static inline void tg_u32xn_transpose(const void *const at[TG_LANES], tg_u32xn words[4]) {
    const tg_u32xn rows[] = {tg_u32xn_load(at[0]), tg_u32xn_load(at[1]), tg_u32xn_load(at[2]), tg_u32xn_load(at[3])};
    const tg_u32xn low[] = {_mm_unpacklo_epi32(rows[0], rows[1]), _mm_unpacklo_epi32(rows[2], rows[3])};
    const tg_u32xn high[] = {_mm_unpackhi_epi32(rows[0], rows[1]), _mm_unpackhi_epi32(rows[2], rows[3])};
    words[0] = _mm_unpacklo_epi64(low[0], low[1]);
    words[1] = _mm_unpackhi_epi64(low[0], low[1]);
    words[2] = _mm_unpacklo_epi64(high[0], high[1]);
    words[3] = _mm_unpackhi_epi64(high[0], high[1]);
}

#endif
