/* base/simd.h on ARM64. */
#ifndef TG_BASE_SIMD_NEON_H
#define TG_BASE_SIMD_NEON_H

#include <arm_neon.h>

#define TG_SIMD_NAME "NEON"
#define TG_LANES 4

typedef uint32x4_t tg_u32xn;
typedef float32x4_t tg_f32xn;

#define TG_U32XN_OF(lane) \
    vsetq_lane_u32(lane(3), vsetq_lane_u32(lane(2), vsetq_lane_u32(lane(1), vdupq_n_u32(lane(0)), 1), 2), 3)

TG_SIMD_UNARY(tg_u32xn, tg_u32xn_load, const void *, vreinterpretq_u32_u8(vld1q_u8(a)))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_splat, uint32_t, vdupq_n_u32(a))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_and, tg_u32xn, vandq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_or, tg_u32xn, vorrq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_xor, tg_u32xn, veorq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_andnot, tg_u32xn, vbicq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_add, tg_u32xn, vaddq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_sub, tg_u32xn, vsubq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_equal, tg_u32xn, vceqq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_min, tg_u32xn, vminq_u32(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_max, tg_u32xn, vmaxq_u32(a, b))
TG_SIMD_SHIFT(tg_u32xn_shift_left, vshlq_u32(a, vdupq_n_s32(bits)))
TG_SIMD_SHIFT(tg_u32xn_shift_right, vshlq_u32(a, vdupq_n_s32(-bits)))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_sign_mask, tg_u32xn, vreinterpretq_u32_s32(vshrq_n_s32(vreinterpretq_s32_u32(a), 31)))

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_from_bits, tg_u32xn, vreinterpretq_f32_u32(a))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_bits, tg_f32xn, vreinterpretq_u32_f32(a))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_add, tg_f32xn, vaddq_f32(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_sub, tg_f32xn, vsubq_f32(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_mul, tg_f32xn, vmulq_f32(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_max, tg_f32xn, vmaxq_f32(a, b))
TG_SIMD_UNARY(tg_f32xn, tg_f32xn_sqrt, tg_f32xn, vsqrtq_f32(a))
TG_SIMD_BINARY(tg_u32xn, tg_f32xn_greater, tg_f32xn, vcgtq_f32(a, b))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_truncate, tg_f32xn, vcvtq_u32_f32(a))

static inline uint32_t tg_u32xn_sign_bits(tg_u32xn a) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(tg_u32xn_sign_mask(a), vld1q_u32(weights)));
}

static inline void tg_u32xn_store(void *to, tg_u32xn a) {
    vst1q_u8(to, vreinterpretq_u8_u32(a));
}

static inline void tg_u32xn_load_pairs(const void *first, size_t stride, tg_u32xn words[2]) {
    const uint8_t *at = first;
    tg_u32xn low = vreinterpretq_u32_u8(vcombine_u8(vld1_u8(at), vld1_u8(at + stride)));
    tg_u32xn high = vreinterpretq_u32_u8(vcombine_u8(vld1_u8(at + 2 * stride), vld1_u8(at + 3 * stride)));
    words[0] = vuzp1q_u32(low, high);
    words[1] = vuzp2q_u32(low, high);
}

static inline void tg_u32xn_transpose(const void *const at[TG_LANES], tg_u32xn words[4]) {
    const tg_u32xn rows[] = {tg_u32xn_load(at[0]), tg_u32xn_load(at[1]), tg_u32xn_load(at[2]), tg_u32xn_load(at[3])};
    const tg_u32xn low[] = {vzip1q_u32(rows[0], rows[2]), vzip1q_u32(rows[1], rows[3])};
    const tg_u32xn high[] = {vzip2q_u32(rows[0], rows[2]), vzip2q_u32(rows[1], rows[3])};
    words[0] = vzip1q_u32(low[0], low[1]);
    words[1] = vzip2q_u32(low[0], low[1]);
    words[2] = vzip1q_u32(high[0], high[1]);
    words[3] = vzip2q_u32(high[0], high[1]);
}

#endif
