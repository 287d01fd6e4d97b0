/* Four 32-bit lanes, as SSE2, NEON and WebAssembly all have them, so that a loop over every sprite is written once.
 * Each such loop has a scalar twin, which finishes what is left over, and does all of it where TG_SIMD is 0.
 *
 * A tg_lanes is bits: the function's name says whether it takes them as words or as floats. A comparison sets all the
 * bits of a lane or none. Loads and stores need no alignment.
 *
 *     load, store, splat                  and, or, xor, but (a and not b)
 *     add, subtract, signs                signs sets the lanes whose top bit is set
 *     equal, lowest, highest              unsigned
 *     plus, minus, times, larger          floats; larger is for numbers, not NaN
 *     at_most, truncate                   floats; truncate is for 0 up to 2^31
 *     all_set                             of a comparison
 *     transposed                          four runs of four words, as a vector for each place in the runs */
#ifndef TG_BASE_SIMD_H
#define TG_BASE_SIMD_H

#include "base/maths.h"

#if defined(THRONG_NO_SIMD)
#define TG_SIMD 0
#elif defined(__wasm_simd128__)
#include "base/simd/wasm.h"
#elif defined(__SSE2__) || defined(_M_X64)
#include "base/simd/sse2.h"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "base/simd/neon.h"
#else
#define TG_SIMD 0
#endif

#if TG_SIMD
static inline tg_lanes tg_lanes_splat_float(float value) {
    return tg_lanes_splat(tg_float_bits(value));
}

static inline tg_lanes tg_lanes_magnitude(tg_lanes floats) {
    return tg_lanes_and(floats, tg_lanes_splat(INT32_MAX));
}

/* The lanes whose bits under `mask` are `wanted`. */
static inline tg_lanes tg_lanes_match(tg_lanes words, uint32_t mask, uint32_t wanted) {
    return tg_lanes_equal(tg_lanes_and(words, tg_lanes_splat(mask)), tg_lanes_splat(wanted));
}

static inline tg_lanes tg_lanes_not_finite(tg_lanes floats) {
    return tg_lanes_match(floats, 0x7F800000, 0x7F800000);
}
#endif

#endif
