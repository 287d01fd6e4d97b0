/* What a camera can see, for culling. */
#ifndef TG_VISIBLE_FRUSTUM_H
#define TG_VISIBLE_FRUSTUM_H

#include "assets/cull_radii.h"
#include "visible/record.h"

/* Compared as bytes, so it has no padding. */
typedef struct tg_frustum {
    uint32_t has_planes;      /* otherwise it is the box below */
    throng_vec2 centre, half; /* of the upright box around a 2D view; infinite where nothing is culled */
    float planes[6][4];       /* of a 3D view, facing in, of unit length */
    float unit;               /* the longest that a sprite's pixel can be in a 3D view */
    float distance[4];        /* the plane from which THRONG_SORT_BY_DISTANCE measures; zero in a 2D view */
} tg_frustum;

/* Whether anything within `radius` sprite pixels of a box, or of a point, might be in view. */
bool tg_frustum_sees_box(const tg_frustum *frustum, tg_box box, float low_z, float high_z, float radius);

static inline bool tg_frustum_sees_point(const tg_frustum *frustum, float x, float y, float z, float radius) {
    return tg_frustum_sees_box(frustum, (tg_box){x, y, x, y}, z, z, radius);
}

/* How far art is taken to reach from its pivot until its file has been read, where the game has made no promise. */
#define TG_GUESSED_RADIUS 256.0F

/* The radius of a sprite's art that applies, given the flags of its record. */
static inline float tg_art_radius(const tg_radii *radii, uint32_t flags) {
    return radii->of[flags & (TG_RECORD_PIVOT | TG_RECORD_SHAPE) ? TG_RADIUS_WHOLE : TG_RADIUS_STORED];
}

/* The bounding radius of a sprite. `radius` is its art's, with any margin, and `fill` its art's TG_RADIUS_FILL. */
static inline float tg_extent_radius(tg_sprite_extent extent, float radius, float fill) {
    return extent.scale * radius + extent.fill * fill + extent.offset;
}

#endif
