#include "base/limits.h"

#include "base/maths.h"
#include "base/memory.h"

/* Table rows on the GPU hold a side in 16 bits. */
enum { LARGEST_SIDE = 32768 };

throng_limits tg_resolve_limits(const throng_limits *limits) {
    throng_limits given = limits ? *limits : (throng_limits){0};
    return (throng_limits){
        .file_bytes = TG_OR(given.file_bytes, 512 * TG_MIB),
        .decoded_bytes = TG_OR(given.decoded_bytes, 1024 * TG_MIB),
        .image_side = given.image_side && given.image_side < LARGEST_SIDE ? given.image_side : LARGEST_SIDE,
        .images = TG_OR(given.images, 1U << 18),
        .frames = TG_OR(given.frames, 1U << 20),
        .parts = TG_OR(given.parts, 1U << 22),
        .parts_per_frame = TG_OR(given.parts_per_frame, 2048U),
        .nesting = TG_OR(given.nesting, 64U),
    };
}
