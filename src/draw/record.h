/* What the GPU is told of one sprite: a record of two texels, and for the few that need more, some texels on the side.
 * shaders/sprite.vert.glsl reads the same layouts. Actors are sent as whole records. A list's sprites are sent as spots
 * and dresses, so that neighbours can share a dress: see draw/kept.h.
 *
 * The side has those of these pieces that the record's flags name, in this order:
 *     placed   pivot offset x, y; z; custom bits
 *     custom   the four custom floats
 *     matrix   a, b, c, d  /  tx, ty
 *     shape    size x, y; scroll x, y  /  the region  /  fill; whether the pivot is a preset; its place in the box */
#ifndef TG_DRAW_RECORD_H
#define TG_DRAW_RECORD_H

#include "assets/rows.h"
#include "content/sheet.h"

#include <throng/draw.h>

/* `what` is a handle while recording, and after culling a "what" word of assets/rows.h. `extra` is these flags, over
 * where its side starts. */
typedef struct tg_record {
    float x, y, scale_x, scale_y;
    float rotation;
    throng_color tint;
    uint32_t what, extra;
} tg_record;

typedef throng_private_spot tg_spot;
typedef throng_private_dress tg_dress;

enum {
    TG_RECORD_LINEAR = 1 << 24,
    TG_RECORD_SOFT = 1 << 25,
    TG_RECORD_ADDITIVE = 1 << 26,
    TG_RECORD_PLACED = 1 << 27,
    TG_RECORD_CUSTOM = 1 << 28,
    TG_RECORD_MATRIX = 1 << 29,
    TG_RECORD_SHAPE = 1 << 30,
    TG_RECORD_SIDE = TG_RECORD_PLACED | TG_RECORD_CUSTOM | TG_RECORD_MATRIX | TG_RECORD_SHAPE,
    TG_RECORD_OFFSET = (1 << 24) - 1
};

/* For the CPU alone: the side moves the pivot, or has a z. */
#define TG_RECORD_MOVED 0x80000000U

enum { TG_RECORD_TEXELS = 2, TG_LONGEST_SIDE = 7 };

_Static_assert(THRONG_LINEAR << 20 == TG_RECORD_LINEAR && THRONG_SOFT_EDGES << 20 == TG_RECORD_SOFT,
               "throng/inline.h sets these flags too, and copies two of them by a shift");

static inline tg_record tg_join(tg_spot spot, tg_dress dress) {
    return (tg_record){spot.x, spot.y, dress.scale_x, dress.scale_y, spot.rotation, dress.tint, spot.what, dress.extra};
}

/* With no side. */
static inline tg_record tg_record_of(const throng_sprite *sprite) {
    tg_spot spot;
    tg_dress dress;
    throng_private_set_spot(&spot, sprite);
    throng_private_set_dress(&dress, sprite, 0);
    return tg_join(spot, dress);
}

static inline bool tg_has_side(const throng_sprite *sprite) {
    return throng_private_has_geometry(sprite) || sprite->custom;
}

static inline uint32_t tg_side_length(uint32_t extra) {
    return (extra >> 27 & 1) + (extra >> 28 & 1) + (extra >> 29 & 1) * 2 + (extra >> 30 & 1) * 3;
}

/* Whether its enums are in range and the numbers of its side finite. */
bool tg_side_is_valid(const throng_sprite *sprite);

/* Returns the flags of the pieces that it wrote. */
uint32_t tg_write_side(const throng_sprite *sprite, tg_texel side[TG_LONGEST_SIDE]);

/* Adds a preset pivot to the side's offset. `box` is the art's, untrimmed. */
void tg_apply_preset(tg_texel *side, uint8_t pivot, tg_box box);

/* The untrimmed image around its pivot. */
tg_box tg_image_box(const tg_image *image);

static inline const tg_texel *tg_side_shape(uint32_t extra, const tg_texel *side) {
    return side + tg_side_length(extra & ~(uint32_t)TG_RECORD_SHAPE);
}

static inline bool tg_shape_has_region(const tg_texel *shape) {
    return shape[1].floats[2] != 0 || shape[1].floats[3] != 0;
}

/* The pixels that a shape shows of an image, and the box around the pivot that it fills with them. */
tg_box tg_shape_source(const tg_texel *shape, const tg_image *image);
tg_box tg_shape_box(const tg_texel *shape, const tg_image *image);

/* Whether the shape is drawn in a nine-slice's cells. */
static inline bool tg_shape_has_cells(const tg_texel *shape, const tg_image *image) {
    return image->nine_slice && !tg_shape_has_region(shape);
}

/* How many quads an image is drawn with. */
uint32_t tg_image_quads(uint32_t extra, const tg_texel *side, const tg_image *image);

/* The side's pivot offset and matrix, from the art to what the record then scales, turns and moves. */
throng_affine tg_side_matrix(uint32_t extra, const tg_texel *side);

/* The most that a transform lengthens anything, or a little more. */
float tg_affine_stretch(throng_affine m);

/* From the art to the world. */
throng_affine tg_record_matrix(const tg_record *record, const tg_texel *side);

#endif
