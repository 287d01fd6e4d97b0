/* The kernels for the instruction set that the build assumes. */
#include "sprite/kernel_code.h"

const tg_sprite_kernels tg_baseline_sprite_kernels = {cull_columns, cull_records, keep, make_keys};
