/* base/simd.h with AVX2. */
#ifndef TG_BASE_SIMD_AVX2_H
#define TG_BASE_SIMD_AVX2_H

#include <immintrin.h>

#define TG_SIMD_NAME "AVX2"
#define TG_LANES 8

typedef __m256i tg_u32xn;
typedef __m256 tg_f32xn;

/* A broadcast from memory is a plain load, and a blend runs on any port, where an insert needs the shuffle unit. */
#define TG_AVX2_SPLAT(word) _mm256_set1_epi32((int)(word))
#define TG_AVX2_PAIR(a, b) _mm256_blend_epi32(TG_AVX2_SPLAT(a), TG_AVX2_SPLAT(b), 0xAA)
#define TG_U32XN_OF(lane) \
    _mm256_blend_epi32(_mm256_blend_epi32(TG_AVX2_PAIR(lane(0), lane(1)), TG_AVX2_PAIR(lane(2), lane(3)), 0xCC), \
                       _mm256_blend_epi32(TG_AVX2_PAIR(lane(4), lane(5)), TG_AVX2_PAIR(lane(6), lane(7)), 0xCC), 0xF0)

TG_SIMD_UNARY(tg_u32xn, tg_u32xn_load, const void *, _mm256_loadu_si256(a))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_splat, uint32_t, _mm256_set1_epi32((int)a))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_and, tg_u32xn, _mm256_and_si256(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_or, tg_u32xn, _mm256_or_si256(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_xor, tg_u32xn, _mm256_xor_si256(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_andnot, tg_u32xn, _mm256_andnot_si256(b, a))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_add, tg_u32xn, _mm256_add_epi32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_sub, tg_u32xn, _mm256_sub_epi32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_equal, tg_u32xn, _mm256_cmpeq_epi32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_min, tg_u32xn, _mm256_min_epu32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_max, tg_u32xn, _mm256_max_epu32(a, b))
TG_SIMD_SHIFT(tg_u32xn_shift_left, _mm256_slli_epi32(a, bits))
TG_SIMD_SHIFT(tg_u32xn_shift_right, _mm256_srli_epi32(a, bits))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_sign_mask, tg_u32xn, _mm256_srai_epi32(a, 31))
TG_SIMD_UNARY(uint32_t, tg_u32xn_sign_bits, tg_u32xn, (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(a)))

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_from_bits, tg_u32xn, _mm256_castsi256_ps(a))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_bits, tg_f32xn, _mm256_castps_si256(a))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_add, tg_f32xn, _mm256_add_ps(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_sub, tg_f32xn, _mm256_sub_ps(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_mul, tg_f32xn, _mm256_mul_ps(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_max, tg_f32xn, _mm256_max_ps(a, b))
TG_SIMD_UNARY(tg_f32xn, tg_f32xn_sqrt, tg_f32xn, _mm256_sqrt_ps(a))
TG_SIMD_BINARY(tg_u32xn, tg_f32xn_greater, tg_f32xn, _mm256_castps_si256(_mm256_cmp_ps(a, b, _CMP_GT_OQ)))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_truncate, tg_f32xn, _mm256_cvttps_epi32(a))

static inline void tg_u32xn_store(void *to, tg_u32xn a) {
    _mm256_storeu_si256(to, a);
}

static inline __m128 tg_avx2_load_two_pairs(const void *low, const void *high) {
    return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64(low)), high);
}

/* The pairs of places 0 and 1 in the low half, and of places 4 and 5 in the high half. */
static inline __m256 tg_avx2_load_pairs(const char *at, size_t stride) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(tg_avx2_load_two_pairs(at, at + stride)),
                                tg_avx2_load_two_pairs(at + 4 * stride, at + 5 * stride), 1);
}

static inline void tg_u32xn_load_pairs(const void *first, size_t stride, tg_u32xn words[2]) {
    __m256 low = tg_avx2_load_pairs(first, stride);
    __m256 high = tg_avx2_load_pairs((const char *)first + 2 * stride, stride);
    words[0] = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)));
    words[1] = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)));
}

static inline tg_u32xn tg_avx2_load_halves(const void *low, const void *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)), _mm_loadu_si128(high), 1);
}

static inline void tg_u32xn_transpose(const void *const at[TG_LANES], tg_u32xn words[4]) {
    const tg_u32xn rows[] = {tg_avx2_load_halves(at[0], at[4]), tg_avx2_load_halves(at[1], at[5]),
                             tg_avx2_load_halves(at[2], at[6]), tg_avx2_load_halves(at[3], at[7])};
    const tg_u32xn low[] = {_mm256_unpacklo_epi32(rows[0], rows[1]), _mm256_unpacklo_epi32(rows[2], rows[3])};
    const tg_u32xn high[] = {_mm256_unpackhi_epi32(rows[0], rows[1]), _mm256_unpackhi_epi32(rows[2], rows[3])};
    words[0] = _mm256_unpacklo_epi64(low[0], low[1]);
    words[1] = _mm256_unpackhi_epi64(low[0], low[1]);
    words[2] = _mm256_unpacklo_epi64(high[0], high[1]);
    words[3] = _mm256_unpackhi_epi64(high[0], high[1]);
}

#endif
