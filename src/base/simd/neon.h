/* base/simd.h on ARM64. */
#ifndef TG_BASE_SIMD_NEON_H
#define TG_BASE_SIMD_NEON_H

#include <arm_neon.h>
#include <stdbool.h>
#include <stdint.h>

#define TG_SIMD 1
#define TG_SIMD_NAME "NEON"

typedef uint32x4_t tg_lanes;

typedef struct tg_lane_square {
    tg_lanes of[4];
} tg_lane_square;

static inline tg_lanes tg_lanes_load(const void *from) {
    return vreinterpretq_u32_u8(vld1q_u8(from));
}

static inline void tg_lanes_store(void *to, tg_lanes a) {
    vst1q_u8(to, vreinterpretq_u8_u32(a));
}

static inline tg_lanes tg_lanes_splat(uint32_t word) {
    return vdupq_n_u32(word);
}

static inline tg_lanes tg_lanes_and(tg_lanes a, tg_lanes b) {
    return vandq_u32(a, b);
}

static inline tg_lanes tg_lanes_or(tg_lanes a, tg_lanes b) {
    return vorrq_u32(a, b);
}

static inline tg_lanes tg_lanes_xor(tg_lanes a, tg_lanes b) {
    return veorq_u32(a, b);
}

static inline tg_lanes tg_lanes_but(tg_lanes a, tg_lanes b) {
    return vbicq_u32(a, b);
}

static inline tg_lanes tg_lanes_add(tg_lanes a, tg_lanes b) {
    return vaddq_u32(a, b);
}

static inline tg_lanes tg_lanes_subtract(tg_lanes a, tg_lanes b) {
    return vsubq_u32(a, b);
}

static inline tg_lanes tg_lanes_signs(tg_lanes a) {
    return vreinterpretq_u32_s32(vshrq_n_s32(vreinterpretq_s32_u32(a), 31));
}

static inline tg_lanes tg_lanes_equal(tg_lanes a, tg_lanes b) {
    return vceqq_u32(a, b);
}

static inline tg_lanes tg_lanes_lowest(tg_lanes a, tg_lanes b) {
    return vminq_u32(a, b);
}

static inline tg_lanes tg_lanes_highest(tg_lanes a, tg_lanes b) {
    return vmaxq_u32(a, b);
}

static inline tg_lanes tg_lanes_plus(tg_lanes a, tg_lanes b) {
    return vreinterpretq_u32_f32(vaddq_f32(vreinterpretq_f32_u32(a), vreinterpretq_f32_u32(b)));
}

static inline tg_lanes tg_lanes_minus(tg_lanes a, tg_lanes b) {
    return vreinterpretq_u32_f32(vsubq_f32(vreinterpretq_f32_u32(a), vreinterpretq_f32_u32(b)));
}

static inline tg_lanes tg_lanes_times(tg_lanes a, tg_lanes b) {
    return vreinterpretq_u32_f32(vmulq_f32(vreinterpretq_f32_u32(a), vreinterpretq_f32_u32(b)));
}

static inline tg_lanes tg_lanes_larger(tg_lanes a, tg_lanes b) {
    return vreinterpretq_u32_f32(vmaxq_f32(vreinterpretq_f32_u32(a), vreinterpretq_f32_u32(b)));
}

static inline tg_lanes tg_lanes_at_most(tg_lanes a, tg_lanes b) {
    return vcleq_f32(vreinterpretq_f32_u32(a), vreinterpretq_f32_u32(b));
}

static inline tg_lanes tg_lanes_truncate(tg_lanes a) {
    return vcvtq_u32_f32(vreinterpretq_f32_u32(a));
}

static inline bool tg_lanes_all_set(tg_lanes a) {
    return vminvq_u32(a) != 0;
}

static inline tg_lane_square tg_lanes_transposed(tg_lanes a, tg_lanes b, tg_lanes c, tg_lanes d) {
    tg_lanes low[] = {vzip1q_u32(a, c), vzip1q_u32(b, d)};
    tg_lanes high[] = {vzip2q_u32(a, c), vzip2q_u32(b, d)};
    return (tg_lane_square){{vzip1q_u32(low[0], low[1]), vzip2q_u32(low[0], low[1]), vzip1q_u32(high[0], high[1]),
                             vzip2q_u32(high[0], high[1])}};
}

#endif
