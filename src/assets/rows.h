/* How images and clips lie in the library table. draw/shaders/sprite.vert.glsl reads the same layouts.
 *
 * An image:
 *     0  the stored pixels' left, top, right and bottom, in world units from the pivot
 *     1  x | y << 16 in its texture; stored width | height << 16, or 0 while absent; page | tiled << 16; density
 *     2  stored x | y << 16; untrimmed width | height << 16; its slot; cells across | down << 16
 *     3… for a nine-slice, each cell edge across and then down: pixel, fixed length before, share of the stretch before
 *
 * A part:
 *     0  a, b, c, d from the image's world units to the frame
 *     1  tx, ty; the image's row; how many parts the frame has
 *     2  multiplied and added colour, as signed 4,096ths
 *
 * A clip:
 *     0  its length, as a tg_period
 *     1  its length there and back
 *     2  its frame count
 *     3… for each frame: when it ends (two words); what it shows; its part count. The parts follow. */
#ifndef TG_ASSETS_ROWS_H
#define TG_ASSETS_ROWS_H

#include "gpu/table.h"

enum { TG_IMAGE_ROWS = 3, TG_PART_ROWS = 3, TG_CLIP_HEADER_ROWS = 3 };

/* A "what" word is one of these over an offset in the library. */
enum {
    TG_WHAT_IMAGE = 0,
    TG_WHAT_PARTS = 1 << 24,
    TG_WHAT_CLIP = 2 << 24,
    TG_WHAT_OFFSET = (1 << 24) - 1,
    TG_WHAT_KIND = 3 << 24
};

static inline uint32_t tg_row_slot(const tg_texel *library, uint32_t image_row) {
    return library[image_row + 2].words[2];
}

static inline uint32_t tg_part_image_row(const tg_texel *library, uint32_t first_part, uint32_t part) {
    return library[first_part + part * TG_PART_ROWS + 1].words[2];
}

static inline uint32_t tg_part_count(const tg_texel *library, uint32_t first_part) {
    return library[first_part + 1].words[3];
}

/* Where an image's tile is. The area has the stored pixels' size, which is 0 while they are absent. */
typedef struct tg_row_home {
    tg_area area;
    uint32_t page;
} tg_row_home;

static inline tg_area tg_area_of_halves(uint32_t corner, uint32_t size) {
    return (tg_area){(int32_t)(corner & UINT16_MAX), (int32_t)(corner >> 16), (int32_t)(size & UINT16_MAX),
                     (int32_t)(size >> 16)};
}

static inline tg_row_home tg_home_in_row(const tg_texel *image) {
    return (tg_row_home){tg_area_of_halves(image[1].words[0], image[1].words[1]), image[1].words[2] & UINT16_MAX};
}

static inline tg_area tg_stored_in_row(const tg_texel *image) {
    return tg_area_of_halves(image[2].words[0], image[1].words[1]);
}

/* Gives a part's transform, and fills in its colours. */
static inline throng_affine tg_part_in_rows(const tg_texel *library, uint32_t first_part, uint32_t part,
                                            float multiply[4], float add[4]) {
    const tg_texel *rows = &library[first_part + part * TG_PART_ROWS];
    for (int i = 0; i < 4; i++) {
        multiply[i] = (float)(int16_t)(rows[2].words[i / 2] >> i % 2 * 16) / 4096;
        add[i] = (float)(int16_t)(rows[2].words[2 + i / 2] >> i % 2 * 16) / 4096;
    }
    const float *m = rows[0].floats;
    return (throng_affine){m[0], m[1], m[2], m[3], rows[1].floats[0], rows[1].floats[1]};
}

/* 0 for an empty frame. */
static inline uint32_t tg_frame_what(const tg_texel *library, uint32_t clip_row, uint32_t frame) {
    return library[clip_row + TG_CLIP_HEADER_ROWS + frame].words[2];
}

#endif
