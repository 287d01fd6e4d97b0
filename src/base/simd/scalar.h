/* base/simd.h in plain C. */
#ifndef TG_BASE_SIMD_SCALAR_H
#define TG_BASE_SIMD_SCALAR_H

#define TG_SIMD_NAME "plain C"
#define TG_LANES 1

typedef uint32_t tg_u32xn;
typedef float tg_f32xn;

#define TG_U32XN_OF(lane) lane(0)

TG_SIMD_UNARY(tg_u32xn, tg_u32xn_load, const void *, tg_load_u32(a))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_splat, uint32_t, a)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_and, tg_u32xn, (a & b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_or, tg_u32xn, a | b)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_xor, tg_u32xn, a ^ b)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_andnot, tg_u32xn, a & ~b)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_add, tg_u32xn, a + b)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_sub, tg_u32xn, a - b)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_equal, tg_u32xn, a == b ? UINT32_MAX : 0)
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_min, tg_u32xn, TG_MIN(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_max, tg_u32xn, TG_MAX(a, b))
TG_SIMD_SHIFT(tg_u32xn_shift_left, a << bits)
TG_SIMD_SHIFT(tg_u32xn_shift_right, a >> bits)
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_sign_mask, tg_u32xn, 0 - (a >> 31))
TG_SIMD_UNARY(uint32_t, tg_u32xn_sign_bits, tg_u32xn, a >> 31)

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_from_bits, tg_u32xn, tg_float_from_bits(a))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_bits, tg_f32xn, tg_float_bits(a))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_add, tg_f32xn, a + b)
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_sub, tg_f32xn, a - b)
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_mul, tg_f32xn, (a * b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_max, tg_f32xn, TG_MAX(a, b))
TG_SIMD_UNARY(tg_f32xn, tg_f32xn_sqrt, tg_f32xn, sqrtf(a))
TG_SIMD_BINARY(tg_u32xn, tg_f32xn_greater, tg_f32xn, a > b ? UINT32_MAX : 0)
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_truncate, tg_f32xn, a >= 0 && a < 0x1p31F ? (uint32_t)a : 0)

static inline void tg_u32xn_store(void *to, tg_u32xn a) {
    memcpy(to, &a, sizeof a);
}

static inline void tg_u32xn_load_pairs(const void *first, size_t stride, tg_u32xn words[2]) {
    (void)stride;
    memcpy(words, first, 2 * sizeof *words);
}

static inline void tg_u32xn_transpose(const void *const at[TG_LANES], tg_u32xn words[4]) {
    memcpy(words, at[0], 4 * sizeof *words);
}

#endif
