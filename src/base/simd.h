/* Typed vectors of TG_LANES 32-bit lanes, so that a loop over every sprite is written once: 8 lanes with AVX2, 4 with
 * SSE2, NEON or WebAssembly, and 1 in plain C. A comparison gives a mask, which has all the bits of a lane set or none.
 * Loads and stores need no alignment.
 *
 *     tg_u32xn_   load, store, splat, and, or, xor, andnot (a & ~b), add, sub, equal, min, max, shift_left, shift_right
 *                 sign_mask     the lanes whose top bit is set
 *                 sign_bits     those top bits, as a number
 *                 load_pairs    two words from each of TG_LANES places, as a vector for each word
 *                 transpose     the same for four words, from any places
 *     tg_f32xn_   from_bits, bits, add, sub, mul, sqrt, greater
 *                 max           undefined where either is NaN
 *                 truncate      for 0 up to 2^31
 *
 * A file gets AVX2 by including base/simd/target_avx2.h first. Call its functions only where tg_cpu_has_avx2. */
#ifndef TG_BASE_SIMD_H
#define TG_BASE_SIMD_H

#include "base/maths.h"

#define TG_SIMD_UNARY(result, name, operand, expression) \
    static inline result name(operand a) { \
        return expression; \
    }

#define TG_SIMD_BINARY(result, name, operand, expression) \
    static inline result name(operand a, operand b) { \
        return expression; \
    }

#define TG_SIMD_SHIFT(name, expression) \
    static inline tg_u32xn name(tg_u32xn a, int bits) { \
        return expression; \
    }

static inline uint32_t tg_load_u32(const void *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

static inline uint64_t tg_load_u64(const void *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

#if defined(THRONG_NO_SIMD)
#include "base/simd/scalar.h"
#elif defined(TG_TARGET_AVX2)
#include "base/simd/avx2.h"
#elif defined(__wasm_simd128__)
#include "base/simd/wasm.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "base/simd/sse2.h"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "base/simd/neon.h"
#else
#include "base/simd/scalar.h"
#endif

/* The most lanes of any instruction set. Arrays that vector loops read are padded by this many items. */
enum { TG_MAX_LANES = 8 };

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_splat, float, tg_f32xn_from_bits(tg_u32xn_splat(tg_float_bits(a))))

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_load, const float *, tg_f32xn_from_bits(tg_u32xn_load(a)))

static inline tg_f32xn tg_f32xn_and(tg_f32xn a, tg_u32xn mask) {
    return tg_f32xn_from_bits(tg_u32xn_and(tg_f32xn_bits(a), mask));
}

TG_SIMD_UNARY(tg_f32xn, tg_f32xn_abs, tg_f32xn, tg_f32xn_and(a, tg_u32xn_splat(INT32_MAX)))

/* The lanes in which `a` has none of `bits`. */
static inline tg_u32xn tg_u32xn_lacks(tg_u32xn a, uint32_t bits) {
    return tg_u32xn_equal(tg_u32xn_and(a, tg_u32xn_splat(bits)), tg_u32xn_splat(0));
}

/* The lanes in which `a` has all of `bits`. */
static inline tg_u32xn tg_u32xn_has(tg_u32xn a, uint32_t bits) {
    return tg_u32xn_equal(tg_u32xn_and(a, tg_u32xn_splat(bits)), tg_u32xn_splat(bits));
}

TG_SIMD_UNARY(tg_u32xn, tg_f32xn_not_finite, tg_f32xn, tg_u32xn_has(tg_f32xn_bits(a), 0x7F800000))

static inline tg_u32xn tg_u32xn_select(tg_u32xn mask, tg_u32xn where_set, tg_u32xn where_clear) {
    return tg_u32xn_or(tg_u32xn_and(where_set, mask), tg_u32xn_andnot(where_clear, mask));
}

static inline tg_u32xn tg_u32xn_load_strided(const void *first, size_t stride) {
#define TG_LANE(lane) tg_load_u32((const char *)first + (lane)*stride)
    return TG_U32XN_OF(TG_LANE);
#undef TG_LANE
}

#if TG_LANES == 8
#define TG_FOR_LANES(lane) lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)
#elif TG_LANES == 4
#define TG_FOR_LANES(lane) lane(0), lane(1), lane(2), lane(3)
#else
#define TG_FOR_LANES(lane) lane(0)
#endif

/* Four words from each of TG_LANES evenly spaced places, as a vector for each word. */
static inline void tg_u32xn_load_quads(const void *first, size_t stride, tg_u32xn words[4]) {
#define TG_LANE(lane) ((const char *)first + (lane)*stride)
    tg_u32xn_transpose((const void *const[]){TG_FOR_LANES(TG_LANE)}, words);
#undef TG_LANE
}

/* The same from so many bytes into a table. AVX2's own gather is no faster on AMD, and microcode slows it on Intel. */
static inline void tg_u32xn_gather_quads(const void *table, const uint32_t offsets[TG_LANES], tg_u32xn words[4]) {
#define TG_LANE(lane) ((const char *)table + offsets[lane])
    tg_u32xn_transpose((const void *const[]){TG_FOR_LANES(TG_LANE)}, words);
#undef TG_LANE
}

/* The OR of all lanes. */
static inline uint32_t tg_u32xn_reduce_or(tg_u32xn a) {
    uint32_t lanes[TG_LANES];
    uint32_t all = 0;
    tg_u32xn_store(lanes, a);
    for (int lane = 0; lane < TG_LANES; lane++) {
        all |= lanes[lane];
    }
    return all;
}

#endif
