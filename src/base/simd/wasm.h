/* base/simd.h on the web. */
#ifndef TG_BASE_SIMD_WASM_H
#define TG_BASE_SIMD_WASM_H

#include <wasm_simd128.h>

#define TG_SIMD_NAME "WebAssembly SIMD"
#define TG_LANES 4

typedef v128_t tg_u32xn;
typedef v128_t tg_f32xn;

#define TG_U32XN_OF(lane) wasm_i32x4_make((int32_t)lane(0), (int32_t)lane(1), (int32_t)lane(2), (int32_t)lane(3))

TG_SIMD_UNARY(tg_u32xn, tg_u32xn_load, const void *, wasm_v128_load(a))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_splat, uint32_t, wasm_i32x4_splat((int32_t)a))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_and, tg_u32xn, wasm_v128_and(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_or, tg_u32xn, wasm_v128_or(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_xor, tg_u32xn, wasm_v128_xor(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_andnot, tg_u32xn, wasm_v128_andnot(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_add, tg_u32xn, wasm_i32x4_add(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_sub, tg_u32xn, wasm_i32x4_sub(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_equal, tg_u32xn, wasm_i32x4_eq(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_min, tg_u32xn, wasm_u32x4_min(a, b))
TG_SIMD_BINARY(tg_u32xn, tg_u32xn_max, tg_u32xn, wasm_u32x4_max(a, b))
TG_SIMD_SHIFT(tg_u32xn_shift_left, wasm_i32x4_shl(a, (uint32_t)bits))
TG_SIMD_SHIFT(tg_u32xn_shift_right, wasm_u32x4_shr(a, (uint32_t)bits))
TG_SIMD_UNARY(tg_u32xn, tg_u32xn_sign_mask, tg_u32xn, wasm_i32x4_shr(a, 31))
TG_SIMD_UNARY(uint32_t, tg_u32xn_sign_bits, tg_u32xn, (uint32_t)wasm_i32x4_bitmask(a))

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_from_bits, tg_u32xn, a)
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_bits, tg_f32xn, a)
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_add, tg_f32xn, wasm_f32x4_add(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_sub, tg_f32xn, wasm_f32x4_sub(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_mul, tg_f32xn, wasm_f32x4_mul(a, b))
TG_SIMD_BINARY(tg_f32xn, tg_f32xn_max, tg_f32xn, wasm_f32x4_pmax(a, b))
TG_SIMD_UNARY(tg_f32xn, tg_f32xn_sqrt, tg_f32xn, wasm_f32x4_sqrt(a))
TG_SIMD_BINARY(tg_u32xn, tg_f32xn_greater, tg_f32xn, wasm_f32x4_gt(a, b))
TG_SIMD_UNARY(tg_u32xn, tg_f32xn_truncate, tg_f32xn, wasm_i32x4_trunc_sat_f32x4(a))

static inline void tg_u32xn_store(void *to, tg_u32xn a) {
    wasm_v128_store(to, a);
}

static inline void tg_u32xn_load_pairs(const void *first, size_t stride, tg_u32xn words[2]) {
    const char *at = first;
    v128_t low = wasm_i64x2_make((int64_t)tg_load_u64(at), (int64_t)tg_load_u64(at + stride));
    v128_t high = wasm_i64x2_make((int64_t)tg_load_u64(at + 2 * stride), (int64_t)tg_load_u64(at + 3 * stride));
    words[0] = wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
    words[1] = wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
}

static inline void tg_u32xn_transpose(const void *const at[TG_LANES], tg_u32xn words[4]) {
    const tg_u32xn rows[] = {tg_u32xn_load(at[0]), tg_u32xn_load(at[1]), tg_u32xn_load(at[2]), tg_u32xn_load(at[3])};
    const tg_u32xn low[] = {wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5),
                            wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5)};
    const tg_u32xn high[] = {wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7),
                             wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7)};
    words[0] = wasm_i32x4_shuffle(low[0], low[1], 0, 1, 4, 5);
    words[1] = wasm_i32x4_shuffle(low[0], low[1], 2, 3, 6, 7);
    words[2] = wasm_i32x4_shuffle(high[0], high[1], 0, 1, 4, 5);
    words[3] = wasm_i32x4_shuffle(high[0], high[1], 2, 3, 6, 7);
}

#endif
