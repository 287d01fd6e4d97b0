/* Doing with geometry what sprite.frag.glsl does pixel by pixel. One axis of a cell is cut into strips, in each of
 * which the pixel read and the coverage change evenly, and each strip across then makes a quad with each strip down. */
#ifndef TG_FRAME_HOST_STRIPS_H
#define TG_FRAME_HOST_STRIPS_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct tg_range {
    double low, high;
} tg_range;

typedef struct tg_host_strip {
    float place[2], pixel[2], coverage[2]; /* at each end */
} tg_host_strip;

typedef TG_ARRAY(tg_host_strip) tg_strips;

/* Places are in the sprite's own units, and pixels are those of the stored image. */
typedef struct tg_band {
    tg_range places, pixels; /* neither is empty */
    tg_range in_view;        /* of the places; repeats beyond it are left out */
    tg_range repeated;       /* the pixels wrap round in this, unless it is empty */
    tg_range window;         /* pixels beyond this are not drawn */
    tg_range readable;       /* and those beyond this are clamped to it */
    tg_range outline;        /* of the places, which fades */
    double softness;         /* over this length, unless it is 0 */
} tg_band;

/* The number of repeats that are in view. */
double tg_band_repeats(const tg_band *band);

/* Replaces the strips. False when out of memory. */
bool tg_cut_band(const throng_allocator *allocator, const tg_band *band, tg_strips *strips);

#endif
