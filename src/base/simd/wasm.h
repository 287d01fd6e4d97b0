/* base/simd.h on the web. */
#ifndef TG_BASE_SIMD_WASM_H
#define TG_BASE_SIMD_WASM_H

#include <stdbool.h>
#include <stdint.h>
#include <wasm_simd128.h>

#define TG_SIMD 1
#define TG_SIMD_NAME "WebAssembly SIMD"

typedef v128_t tg_lanes;

typedef struct tg_lane_square {
    tg_lanes of[4];
} tg_lane_square;

static inline tg_lanes tg_lanes_load(const void *from) {
    return wasm_v128_load(from);
}

static inline void tg_lanes_store(void *to, tg_lanes a) {
    wasm_v128_store(to, a);
}

static inline tg_lanes tg_lanes_splat(uint32_t word) {
    return wasm_i32x4_splat((int32_t)word);
}

static inline tg_lanes tg_lanes_and(tg_lanes a, tg_lanes b) {
    return wasm_v128_and(a, b);
}

static inline tg_lanes tg_lanes_or(tg_lanes a, tg_lanes b) {
    return wasm_v128_or(a, b);
}

static inline tg_lanes tg_lanes_xor(tg_lanes a, tg_lanes b) {
    return wasm_v128_xor(a, b);
}

static inline tg_lanes tg_lanes_but(tg_lanes a, tg_lanes b) {
    return wasm_v128_andnot(a, b);
}

static inline tg_lanes tg_lanes_add(tg_lanes a, tg_lanes b) {
    return wasm_i32x4_add(a, b);
}

static inline tg_lanes tg_lanes_subtract(tg_lanes a, tg_lanes b) {
    return wasm_i32x4_sub(a, b);
}

static inline tg_lanes tg_lanes_signs(tg_lanes a) {
    return wasm_i32x4_shr(a, 31);
}

static inline tg_lanes tg_lanes_equal(tg_lanes a, tg_lanes b) {
    return wasm_i32x4_eq(a, b);
}

static inline tg_lanes tg_lanes_lowest(tg_lanes a, tg_lanes b) {
    return wasm_u32x4_min(a, b);
}

static inline tg_lanes tg_lanes_highest(tg_lanes a, tg_lanes b) {
    return wasm_u32x4_max(a, b);
}

static inline tg_lanes tg_lanes_plus(tg_lanes a, tg_lanes b) {
    return wasm_f32x4_add(a, b);
}

static inline tg_lanes tg_lanes_minus(tg_lanes a, tg_lanes b) {
    return wasm_f32x4_sub(a, b);
}

static inline tg_lanes tg_lanes_times(tg_lanes a, tg_lanes b) {
    return wasm_f32x4_mul(a, b);
}

static inline tg_lanes tg_lanes_larger(tg_lanes a, tg_lanes b) {
    return wasm_f32x4_pmax(a, b);
}

static inline tg_lanes tg_lanes_at_most(tg_lanes a, tg_lanes b) {
    return wasm_f32x4_le(a, b);
}

static inline tg_lanes tg_lanes_truncate(tg_lanes a) {
    return wasm_i32x4_trunc_sat_f32x4(a);
}

static inline bool tg_lanes_all_set(tg_lanes a) {
    return wasm_i32x4_all_true(a);
}

static inline tg_lane_square tg_lanes_transposed(tg_lanes a, tg_lanes b, tg_lanes c, tg_lanes d) {
    tg_lanes low[] = {wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), wasm_i32x4_shuffle(c, d, 0, 4, 1, 5)};
    tg_lanes high[] = {wasm_i32x4_shuffle(a, b, 2, 6, 3, 7), wasm_i32x4_shuffle(c, d, 2, 6, 3, 7)};
    return (tg_lane_square){{wasm_i64x2_shuffle(low[0], low[1], 0, 2), wasm_i64x2_shuffle(low[0], low[1], 1, 3),
                             wasm_i64x2_shuffle(high[0], high[1], 0, 2), wasm_i64x2_shuffle(high[0], high[1], 1, 3)}};
}

#endif
