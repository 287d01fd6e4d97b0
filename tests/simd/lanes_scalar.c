#ifndef THRONG_NO_SIMD
#define THRONG_NO_SIMD
#endif
#include "lane_checks.h"
#include "sprite/kernel_code.h"

const tg_sprite_kernels scalar_sprite_kernels = {cull_columns, cull_records, keep, make_keys};

void check_scalar_lanes(void) {
    check_lanes();
}
