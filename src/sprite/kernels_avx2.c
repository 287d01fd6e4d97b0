/* The kernels for AVX2. A build without it has an empty table, which is never chosen. */
#include "base/simd/target_avx2.h"

#if TG_WITH_AVX2
#include "sprite/kernel_code.h"

const tg_sprite_kernels tg_avx2_sprite_kernels = {cull_columns, cull_records, keep, make_keys};
#else
#include "sprite/kernels.h"

const tg_sprite_kernels tg_avx2_sprite_kernels = {0};
#endif

TG_END_TARGET_AVX2
