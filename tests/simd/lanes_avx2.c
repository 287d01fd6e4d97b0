#include "base/simd/target_avx2.h"

#include "lane_checks.h"

void check_avx2_lanes(void) {
    check_lanes();
}

TG_END_TARGET_AVX2
