/* A rasteriser may round corners to a sixteenth of a pixel, which would undo the nudge that settles pixel art at
 * half-pixel positions. Corners that are on that grid already give the same picture with any sub-pixel precision. */
#include "frame/host/tessellator.h"

enum { SUBPIXELS = 16 };

/* Further from the target's corner than this, a float is too coarse to align, and no pixel is near. */
#define MAX_ALIGNED_PIXELS 262144.0F

/* In texels. It keeps a much reduced image's coordinates inside its gutter, and rounding to the same whole texels. */
#define MAX_TEXTURE_SHIFT 0.25F

/* The nearest sixteenth that is on the same side of the pixel centres. */
static inline float aligned(float pixels) {
    if (!(fabsf(pixels) < MAX_ALIGNED_PIXELS)) {
        return pixels;
    }
    const float exact = pixels * SUBPIXELS;
    int32_t nearest = (int32_t)(exact + copysignf(0.5F, exact));
    if ((uint32_t)nearest % SUBPIXELS == SUBPIXELS / 2) {
        nearest += exact > (float)nearest ? 1 : -1;
    }
    return (float)nearest / SUBPIXELS;
}

/* Takes two opposite edges: where they are on the target, and their coordinates in a texture `size` texels long. */
static inline void align_edges(float places[2], float coordinates[2], uint32_t size) {
    const float slope = (coordinates[1] - coordinates[0]) / (places[1] - places[0]);
    const float limit = MAX_TEXTURE_SHIFT / (float)size;
    for (int i = 0; i < 2; i++) {
        const float place = aligned(places[i]);
        const float shift = (place - places[i]) * slope;
        const float shifted = coordinates[i] + TG_CLAMP(shift, -limit, limit);
        /* A coordinate cannot follow its edge out of the texture, so that edge moves only to keep off a pixel centre.
         */
        if ((shifted >= 0 && shifted <= 1) || fabsf(place - places[i]) > 0.5F / SUBPIXELS) {
            coordinates[i] = TG_CLAMP(shifted, 0, 1);
            places[i] = place;
        }
    }
    coordinates[0] = TG_MIN(coordinates[0], coordinates[1]);
}

void tg_align_to_subpixels(throng_vertex corners[4], const tg_texture *texture) {
    /* Narrower than this, a quad has no slope to speak of. */
    const float min_size = 1e-6F;
    const float straight = fabsf(corners[1].x - corners[0].x) + fabsf(corners[3].y - corners[0].y);
    const float sideways = fabsf(corners[1].y - corners[0].y) + fabsf(corners[3].x - corners[0].x);
    float x[2] = {corners[0].x, corners[2].x};
    float y[2] = {corners[0].y, corners[2].y};
    if (TG_MIN(straight, sideways) > 1e-6F * TG_MAX(straight, sideways) || fabsf(x[1] - x[0]) < min_size ||
        fabsf(y[1] - y[0]) < min_size) {
        return;
    }
    const bool turned = sideways > straight;
    float u[2] = {corners[0].u, corners[2].u};
    float v[2] = {corners[0].v, corners[2].v};
    align_edges(turned ? y : x, u, texture->width);
    align_edges(turned ? x : y, v, texture->height);
    for (int i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2;
        const bool bottom = i >= 2;
        corners[i] = (throng_vertex){x[turned ? bottom : right], y[turned ? right : bottom], u[right], v[bottom],
                                     corners[i].color};
    }
}
