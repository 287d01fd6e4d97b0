/* The same checks of base/simd.h, compiled for each instruction set. */
#ifndef TESTS_SIMD_LANES_H
#define TESTS_SIMD_LANES_H

#include "sprite/kernels.h"
#include "support/support.h"

void check_baseline_lanes(void);
void check_scalar_lanes(void);
void check_avx2_lanes(void);

/* The library's kernels in plain C, as a processor with no vector code has them. */
extern const tg_sprite_kernels scalar_sprite_kernels;

/* Half are the numbers at which things go wrong. */
static inline uint32_t awkward_word(uint64_t *seed) {
    static const uint32_t edges[] = {0,          1,          0x3F800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000,
                                     0x7FFFFFFF, 0x80000000, 0x80000001, 0xBF800000, 0xFF800000, 0xFFFFFFFF};
    return random_next(seed) % 2 ? random_next(seed) : edges[random_next(seed) % COUNT(edges)];
}

#endif
