/* Colouring an image with what a plain renderer has: a vertex's colour, which multiplies, and copies of the image.
 *
 * An added colour is drawn in several passes. The first is the image's silhouette in that colour, and the image is then
 * added to it. Where the result is opaque, the target clamps the sum. Elsewhere the image must be clamped to a ceiling
 * first, which is done by mixing two copies with fixed ceilings. So no copy depends on the colour. */
#ifndef TG_FRAME_HOST_COLOR_PASSES_H
#define TG_FRAME_HOST_COLOR_PASSES_H

#include "frame/host/tessellator.h"

/* Pass n between these is the image clamped to n eighths. */
enum { TG_SILHOUETTE_PASS = 0, TG_IMAGE_PASS = 8 };

typedef struct tg_color_passes {
    float tint[4];  /* premultiplied, with all of a part's colours that a vertex can do */
    float added[3]; /* 0 where a copy has it already */
    tg_recoloring colors;
    bool needs_copy, is_additive, is_opaque;
    bool is_white;     /* the image is plain white, so a vertex's colour can include the added one */
    bool is_multipass; /* otherwise TG_IMAGE_PASS is the only one */
    bool may_clamp, must_clamp;
} tg_color_passes;

/* For one image of the current sprite, with a part's own colours. */
tg_color_passes tg_plan_color_passes(tg_tessellator *tess, const tg_quad_source *source, tg_recoloring colors);

/* A bit for each pass that a corner needs. `color` is the plan's tint, times any colour of the corner's own. */
uint32_t tg_color_passes_needed(const tg_color_passes *plan, const float color[4]);

/* What a pass is drawn from: `colors`, which it fills in, or NULL for the image itself. */
const tg_recoloring *tg_color_pass_copy(const tg_color_passes *plan, uint32_t pass, tg_recoloring *colors);

throng_color tg_color_pass_tint(const tg_color_passes *plan, uint32_t pass, const float color[4]);

#endif
