/* Making vertices on the CPU. tessellate.c goes through the sprites and emits those that are one quad, meshes.c
 * emits meshes, and cells.c the rest. */
#ifndef TG_FRAME_HOST_TESSELLATOR_H
#define TG_FRAME_HOST_TESSELLATOR_H

#include "frame/host/calls.h"
#include "frame/host/strips.h"
#include "resident/host/copies.h"
#include "visible/shape.h"

/* Memory that is kept from flush to flush. */
typedef struct tg_tess_scratch {
    tg_calls calls;
    tg_strips strips[2];
} tg_tess_scratch;

typedef struct tg_tessellator {
    tg_flush *flush;
    const tg_camera *camera;
    const tg_streamed_items *items;
    tg_tess_scratch *scratch;
    tg_upload_rules rules;
    bool checks_residency; /* some image may not be on a page */
    bool over_budget, failed;
    throng_affine cameras[2]; /* to the target's pixels, for the nearest filter and the linear */
    float texel;              /* of a page, in its texture's coordinates */

    /* Of the current sprite. */
    uint32_t state;
    uint64_t state_key;
    throng_draw_call call;
    bool opaque;
    uint32_t added; /* as tg_extra_added gives it */

    /* Of the last quad. */
    uint64_t key;
    uint16_t kind;
    uint32_t room; /* how many quads fit both the arrays and 16-bit indices */
} tg_tessellator;

/* One image of a sprite. */
typedef struct tg_quad_source {
    const tg_record *record;
    const tg_texel *extras;          /* read only where the record has TG_RECORD_SHAPE */
    uint32_t row;                    /* the image's offset in the art table */
    throng_affine to_world;          /* less the camera's origin */
    throng_color color;              /* for its vertices */
    const tg_recoloring *recoloring; /* NULL where that colour is enough */
} tg_quad_source;

/* Where an image's pixels are read from. */
typedef struct tg_texel_source {
    const tg_texture *texture;
    uint32_t slot;    /* 0 on a page */
    double origin[2]; /* of the stored pixels, in the texture */
} tg_texel_source;

/* From 0 to 255, without the call that lroundf costs. */
static inline uint8_t tg_nearest_byte(float value) {
    float raised = value + 0.5F;
    return (uint8_t)raised;
}

/* ---- tessellator.c ---- */

/* Puts a piece of an image, or a copy, on the GPU. Draws what has gathered if that is the only way to make room. */
bool tg_tess_make_resident(tg_tessellator *tess, uint32_t slot, uint32_t piece, const tg_copy_request *copy,
                           uint32_t *tile);

/* Whether an image has anything to draw, or to copy. Call it before looking at the image's outline. */
bool tg_tess_can_draw(tg_tessellator *tess, uint32_t slot, bool recolored);

/* These make a copy, or an image's piece with this area, resident. The source lasts until the next such call. */
bool tg_tess_find_copy(tg_tessellator *tess, const tg_copy_request *copy, tg_texel_source *from);
bool tg_tess_find_image(tg_tessellator *tess, uint32_t row, uint32_t piece, tg_area area, tg_texel_source *from);

/* Sets `key` and `kind`, and sees that there is room for a quad. `slot` is 0 for a page. */
bool tg_tess_prepare(tg_tessellator *tess, const tg_texture *texture, uint32_t slot, uint64_t key);

/* The next quad, for the caller to fill; NULL after a failure. */
static inline throng_vertex *tg_tess_next_quad(tg_tessellator *tess, const tg_texture *texture, uint32_t slot) {
    tg_calls *calls = &tess->scratch->calls;
    uint64_t key = tess->state_key + 2 * (uint64_t)texture->object.name + tess->call.linear;
    if ((key != tess->key || calls->quads.count >= tess->room) && !tg_tess_prepare(tess, texture, slot, key)) {
        return NULL;
    }
    calls->labels.items[calls->quads.count] = tess->kind;
    return calls->quads.items[calls->quads.count++].corners;
}

/* Places the corners in two steps, as the shader does: the first is exact for tiles, so they meet at any zoom. A quad
 * that overflows is left with no area. */
static inline void tg_write_quad(throng_vertex corners[4], const throng_affine *camera, throng_affine to_world,
                                 tg_box to, tg_box from, throng_color color) {
    const float across[4] = {to.left, to.right, to.right, to.left};
    const float down[4] = {to.top, to.top, to.bottom, to.bottom};
    const float u[4] = {from.left, from.right, from.right, from.left};
    const float v[4] = {from.top, from.top, from.bottom, from.bottom};
    float x[4];
    float y[4];
    for (int i = 0; i < 4; i++) {
        throng_vec2 at = tg_affine_apply(*camera, tg_affine_apply(to_world, (throng_vec2){across[i], down[i]}));
        x[i] = at.x;
        y[i] = at.y;
    }
    for (int i = 0; i < 4; i++) {
        corners[i].x = x[i];
        corners[i].y = y[i];
        corners[i].u = u[i];
        corners[i].v = v[i];
        corners[i].color = color;
    }
    if (!isfinite((x[0] + y[0]) + (x[1] + y[1]) + ((x[2] + y[2]) + (x[3] + y[3])))) {
        for (int i = 0; i < 4; i++) {
            corners[i].x = corners[i].y = 0;
        }
    }
}

/* ---- subpixels.c ---- */

/* Moves an upright quad's corners to the grid of sixteenths of a pixel, and its texture coordinates with them, as
 * tg_align_to_subpixels does in the shader. Leaves any other quad alone. */
void tg_align_to_subpixels(throng_vertex corners[4], const tg_texture *texture);

/* ---- cells.c ---- */

/* How far a snapped box must grow to span whole pixels: positive past its far edges, and negative past its near. */
throng_vec2 tg_snapping_spill(const tg_camera *camera, throng_affine to_world, tg_box box);

void tg_tessellate_cells(tg_tessellator *tess, const tg_quad_source *source);

/* ---- meshes.c ---- */

/* `mesh` is the words of the record's TG_RECORD_MESH. */
void tg_tessellate_mesh(tg_tessellator *tess, const tg_quad_source *source, const uint32_t *mesh);

#endif
