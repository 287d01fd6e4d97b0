/* Generated art for the benchmarks. */
#ifndef BENCH_ART_H
#define BENCH_ART_H

#include <throng/throng.h>

typedef void image_painter(uint8_t *pixels, size_t stride, int width, int height, uint32_t look);

/* A soft-edged blob whose colours depend on `look`. It touches all four sides, so that trimming saves nothing, and has
 * no symmetry, so that a wrong turn or flip shows. */
image_painter paint_blob;

/* An opaque square, with a gentle gradient along each axis for the same reason. */
image_painter paint_tile;

enum {
    CAST_IMAGES = 1000,
    CAST_SIDE = 32,
    CAST_ATLAS_SIDE = 1024,
    CAST_CLIP_FRAMES = 8,
    CAST_CLIPS = CAST_IMAGES / CAST_CLIP_FRAMES,
    CAST_HOLD_MS = 100,
    CAST_BORDER = 8,
    CAST_LINK_MS = 3200,
    CAST_RING_CLIPS = 5
};

typedef enum cast_style {
    CAST_LOOPS,
    CAST_NINE_SLICES, /* loops of images with borders of CAST_BORDER pixels */
    CAST_CHAINS,      /* each clip plays once, for CAST_LINK_MS, and leads to a loop */
    CAST_RINGS        /* each clip plays once, for CAST_LINK_MS, and leads to the next in a ring of CAST_RING_CLIPS */
} cast_style;

/* A thousand different images, both as a sheet and as a ready-packed atlas. Clip n shows the images from 8n on. */
typedef struct cast {
    throng_image images[CAST_IMAGES];
    throng_clip clips[CAST_CLIPS];
    throng_image_desc descs[CAST_IMAGES];
    uint8_t atlas[CAST_ATLAS_SIDE * CAST_ATLAS_SIDE * 4];
} cast;

/* Give it to free. */
cast *make_styled_cast(throng_context *context, image_painter *paint, cast_style style);

/* Blobs, in loops. */
cast *make_cast(throng_context *context);

/* Where an image lies in the atlas. */
static inline int cast_x(uint32_t image) {
    return (int)(image % (CAST_ATLAS_SIDE / CAST_SIDE)) * CAST_SIDE;
}

static inline int cast_y(uint32_t image) {
    return (int)(image / (CAST_ATLAS_SIDE / CAST_SIDE)) * CAST_SIDE;
}

#endif
