#include "common/art.h"

#include "base/maths.h"
#include "common/bench.h"

#include <stdlib.h>

void paint_blob(uint8_t *pixels, size_t stride, int width, int height, uint32_t look) {
    uint64_t seed = look;
    float base[3];
    for (int channel = 0; channel < 3; channel++) {
        base[channel] = bench_random_float(&seed, 60, 195);
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float across = (float)(2 * x + 1) / (float)width - 1;
            float down = (float)(2 * y + 1) / (float)height - 1;
            float cover = (1.2F - across * across - down * down) * 2;
            uint8_t *pixel = pixels + (size_t)y * stride + (size_t)x * 4;
            pixel[0] = (uint8_t)(base[0] + 60 * across);
            pixel[1] = (uint8_t)(base[1] + 60 * down);
            pixel[2] = (uint8_t)base[2];
            pixel[3] = (uint8_t)(255 * TG_CLAMP(cover, 0, 1));
        }
    }
}

cast *make_cast(throng_context *context) {
    cast *art = bench_alloc(1, sizeof *art);
    throng_image_desc *images = art->descs;
    throng_frame_desc *frames = bench_alloc(CAST_IMAGES, sizeof *frames);
    throng_clip_desc clips[CAST_CLIPS];
    size_t stride = (size_t)CAST_ATLAS_SIDE * 4;
    for (uint32_t i = 0; i < CAST_IMAGES; i++) {
        uint8_t *pixels = art->atlas + (size_t)cast_y(i) * stride + (size_t)cast_x(i) * 4;
        paint_blob(pixels, stride, CAST_SIDE, CAST_SIDE, i);
        images[i] = (throng_image_desc){.width = CAST_SIDE, .height = CAST_SIDE, .pixels = pixels, .stride = stride};
        frames[i] = (throng_frame_desc){.hold = CAST_HOLD_MS * THRONG_MILLISECOND, .image = i};
    }
    for (size_t i = 0; i < CAST_CLIPS; i++) {
        clips[i] = (throng_clip_desc){.frames = &frames[i * CAST_CLIP_FRAMES], .frame_count = CAST_CLIP_FRAMES};
    }
    throng_sheet sheet =
        throng_create_sheet(context, &(throng_sheet_desc){"cast", images, CAST_IMAGES, clips, CAST_CLIPS});
    for (uint32_t i = 0; i < CAST_IMAGES; i++) {
        art->images[i] = throng_find_image_by_index(context, sheet, i);
    }
    for (uint32_t i = 0; i < CAST_CLIPS; i++) {
        art->clips[i] = throng_find_clip_by_index(context, sheet, i);
    }
    free(frames);
    return art;
}
