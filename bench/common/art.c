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

void paint_tile(uint8_t *pixels, size_t stride, int width, int height, uint32_t look) {
    uint64_t seed = look;
    uint32_t base = bench_random_below(&seed, 1 << 24);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint8_t *pixel = pixels + (size_t)y * stride + (size_t)x * 4;
            pixel[0] = (uint8_t)((int)(base & 255) * 3 / 4 + 64 * x / width);
            pixel[1] = (uint8_t)((int)(base >> 8 & 255) * 3 / 4 + 64 * y / height);
            pixel[2] = (uint8_t)(base >> 16);
            pixel[3] = 255;
        }
    }
}

typedef struct clip_table {
    throng_frame_desc loop_frames[CAST_IMAGES], once_frames[CAST_IMAGES];
    throng_clip_desc clips[2 * CAST_CLIPS];
    char names[2 * CAST_CLIPS][12];
    uint32_t count;
} clip_table;

static void describe_clips(clip_table *table, cast_style style) {
    for (uint32_t i = 0; i < CAST_IMAGES; i++) {
        table->loop_frames[i] = (throng_frame_desc){.hold = CAST_HOLD_MS * THRONG_MILLISECOND, .image = i};
        table->once_frames[i] =
            (throng_frame_desc){.hold = CAST_LINK_MS / CAST_CLIP_FRAMES * THRONG_MILLISECOND, .image = i};
    }
    table->count = style == CAST_CHAINS ? 2 * CAST_CLIPS : CAST_CLIPS;
    for (uint32_t i = 0; i < table->count; i++) {
        size_t first = (size_t)(i % CAST_CLIPS) * CAST_CLIP_FRAMES;
        throng_clip_desc *clip = &table->clips[i];
        snprintf(table->names[i], sizeof table->names[i], "%u", i);
        *clip = (throng_clip_desc){table->names[i], table->loop_frames + first, .frame_count = CAST_CLIP_FRAMES};
        if (i < CAST_CLIPS && (style == CAST_CHAINS || style == CAST_RINGS)) {
            uint32_t next_in_ring = i - i % CAST_RING_CLIPS + (i + 1) % CAST_RING_CLIPS;
            clip->frames = table->once_frames + first;
            clip->mode = THRONG_MODE_ONCE;
            clip->next = table->names[style == CAST_RINGS ? next_in_ring : CAST_CLIPS + (i + 1) % CAST_CLIPS];
        }
    }
}

cast *make_styled_cast(throng_context *context, image_painter *paint, cast_style style) {
    cast *art = bench_alloc(1, sizeof *art);
    size_t stride = (size_t)CAST_ATLAS_SIDE * 4;
    for (uint32_t i = 0; i < CAST_IMAGES; i++) {
        uint8_t *pixels = art->atlas + (size_t)cast_y(i) * stride + (size_t)cast_x(i) * 4;
        paint(pixels, stride, CAST_SIDE, CAST_SIDE, i);
        art->descs[i] =
            (throng_image_desc){.width = CAST_SIDE, .height = CAST_SIDE, .pixels = pixels, .stride = stride};
        if (style == CAST_NINE_SLICES) {
            art->descs[i].borders = (throng_insets){CAST_BORDER, CAST_BORDER, CAST_BORDER, CAST_BORDER};
        }
    }
    clip_table *table = bench_alloc(1, sizeof *table);
    describe_clips(table, style);
    throng_sheet sheet =
        throng_create_sheet(context, &(throng_sheet_desc){"cast", art->descs, CAST_IMAGES, table->clips, table->count});
    for (uint32_t i = 0; i < CAST_IMAGES; i++) {
        art->images[i] = throng_find_image_by_index(context, sheet, i);
    }
    for (uint32_t i = 0; i < CAST_CLIPS; i++) {
        art->clips[i] = throng_find_clip_by_index(context, sheet, i);
    }
    free(table);
    return art;
}

cast *make_cast(throng_context *context) {
    return make_styled_cast(context, paint_blob, CAST_LOOPS);
}
