/* Each function of base/simd.h against plain C, for whichever instruction set the including file has. */
#ifndef TESTS_SIMD_LANE_CHECKS_H
#define TESTS_SIMD_LANE_CHECKS_H

#include "lanes.h"
#include "visible/sort.h"

static uint32_t mask_of(bool set) {
    return set ? UINT32_MAX : 0;
}

/* `wanted` is worked out for each lane from its words `a` and `b`, or the same as floats, `x` and `y`. */
#define CHECK_LANES(lanes, applies, wanted) \
    do { \
        uint32_t found[TG_LANES]; \
        tg_u32xn_store(found, lanes); \
        require_that(!(applies) || found[lane] == (wanted), "%s of %08x and %08x is %08x", #lanes, (unsigned)a, \
                     (unsigned)b, (unsigned)found[lane]); \
    } while (0)

#define CHECK_FLOATS(lanes, wanted) CHECK_LANES(tg_f32xn_bits(lanes), !isnan(wanted), tg_float_bits(wanted))

static void check_words(const uint32_t *words, int lane) {
    const tg_u32xn left = tg_u32xn_load(words);
    const tg_u32xn right = tg_u32xn_load(words + TG_LANES);
    const uint32_t a = words[lane];
    const uint32_t b = words[TG_LANES + lane];
    CHECK_LANES(tg_u32xn_splat(b), true, b);
    CHECK_LANES(tg_u32xn_and(left, right), true, a & b);
    CHECK_LANES(tg_u32xn_or(left, right), true, a | b);
    CHECK_LANES(tg_u32xn_xor(left, right), true, a ^ b);
    CHECK_LANES(tg_u32xn_andnot(left, right), true, a & ~b);
    CHECK_LANES(tg_u32xn_add(left, right), true, a + b);
    CHECK_LANES(tg_u32xn_sub(left, right), true, a - b);
    CHECK_LANES(tg_u32xn_shift_left(left, 5), true, a << 5);
    CHECK_LANES(tg_u32xn_shift_right(left, 22), true, a >> 22);
    CHECK_LANES(tg_u32xn_sign_mask(left), true, mask_of(a >> 31));
    CHECK_LANES(tg_u32xn_equal(left, right), true, mask_of(a == b));
    CHECK_LANES(tg_u32xn_min(left, right), true, TG_MIN(a, b));
    CHECK_LANES(tg_u32xn_max(left, right), true, TG_MAX(a, b));
    uint32_t offsets[TG_LANES];
    tg_u32xn gathered[4];
    tg_u32xn_store(offsets, tg_u32xn_and(left, tg_u32xn_splat(4)));
    tg_u32xn_gather_quads(words, offsets, gathered);
    for (uint32_t word = 0; word < 4; word++) {
        CHECK_LANES(gathered[word], true, words[(a & 4) / 4 + word]);
    }
    assert_int_equal(tg_u32xn_sign_bits(left) >> lane & 1, a >> 31);
}

static void check_floats(const uint32_t *words, int lane) {
    const tg_f32xn left = tg_f32xn_from_bits(tg_u32xn_load(words));
    const tg_f32xn right = tg_f32xn_from_bits(tg_u32xn_load(words + TG_LANES));
    const uint32_t a = words[lane];
    const uint32_t b = words[TG_LANES + lane];
    const float x = tg_float_from_bits(a);
    const float y = tg_float_from_bits(b);
    CHECK_FLOATS(tg_f32xn_add(left, right), x + y);
    CHECK_FLOATS(tg_f32xn_sub(left, right), x - y);
    CHECK_FLOATS(tg_f32xn_mul(left, right), x * y);
    CHECK_FLOATS(tg_f32xn_sqrt(tg_f32xn_abs(left)), sqrtf(fabsf(x)));
    CHECK_LANES(tg_f32xn_bits(tg_f32xn_max(left, right)), x < y || x > y, x > y ? a : b);
    CHECK_LANES(tg_f32xn_greater(left, right), true, mask_of(x > y));
    CHECK_LANES(tg_f32xn_truncate(left), x >= 0 && x < 2147483648.0F, (uint32_t)x);
    CHECK_LANES(tg_f32xn_not_finite(left), true, mask_of(!isfinite(x)));
    CHECK_LANES(tg_depth_ranks(left), true, tg_depth_rank(x));
    CHECK_LANES(tg_f32xn_bits(tg_rank_depths(tg_depth_ranks(left))), isfinite(x) && x != 0, a);
}

/* From places five words apart. */
static void check_strided_loads(const uint32_t *words, int lane) {
    const uint32_t *own = words + (ptrdiff_t)lane * 5;
    const uint32_t a = own[0];
    const uint32_t b = own[1];
    tg_u32xn pairs[2];
    tg_u32xn quads[4];
    tg_u32xn_load_pairs(words, 5 * sizeof *words, pairs);
    tg_u32xn_load_quads(words, 5 * sizeof *words, quads);
    CHECK_LANES(tg_u32xn_load_strided(words, 5 * sizeof *words), true, a);
    for (int word = 0; word < 4; word++) {
        CHECK_LANES(pairs[word % 2], true, own[word % 2]);
        CHECK_LANES(quads[word], true, own[word]);
    }
}

static void check_lanes(void) {
    print_message("with %s\n", TG_SIMD_NAME);
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        uint32_t storage[6 * TG_MAX_LANES];
        for (size_t i = 0; i < COUNT(storage); i++) {
            storage[i] = awkward_word(&seed);
        }
        for (int lane = 0; lane < TG_LANES; lane++) {
            check_words(storage + round % 4, lane);
            check_floats(storage + round % 4, lane);
            check_strided_loads(storage + round % 4, lane);
        }
    }
}

#endif
