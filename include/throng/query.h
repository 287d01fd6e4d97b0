/* Where a sprite is, in world space, after its flip, scale and rotation. These agree with what drawing the same
 * sprite at the same time would show in a view with no scene, and need no GPU. Each gives false or nothing for
 * missing art or an invalid sprite. Tint and material play no part, so an invisible sprite can still be hit. */
#ifndef THRONG_QUERY_H
#define THRONG_QUERY_H

#include "sprite.h"

typedef struct throng_marker {
    throng_vec2 position;   /* a point, or the corner of a box that is its top left in the art */
    throng_vec2 corners[4]; /* a box, from that corner on, clockwise in the art; for a point, all the same */
    throng_rect bounds;     /* the axis-aligned box around the corners */
    float rotation;         /* the direction of the art's x axis, for turning what is attached */
    bool mirrored;          /* the art is shown as its mirror image; flip what is attached in y */
} throng_marker;

/* Finds the markers of one name on the current frame. Fills up to `capacity`, and returns how many there are, which may
 * be more. A frame with none is no failure. */
THRONG_API uint32_t throng_get_markers(throng_context *context, const throng_sprite *sprite, throng_time now,
                                       throng_name name, throng_marker *markers, uint32_t capacity);

/* Gives the axis-aligned box around the visible pixels of the current frame, or around its shape or mesh. Returns
 * false where nothing is visible. */
THRONG_API bool throng_get_bounds(throng_context *context, const throng_sprite *sprite, throng_time now,
                                  throng_rect *bounds);

typedef enum throng_hit_test {
    THRONG_HIT_BOUNDS, /* inside a part's box, which turns with the sprite, or a mesh's triangle */
    THRONG_HIT_PIXELS  /* on a pixel that is not wholly transparent; render targets use their bounds */
} throng_hit_test;

/* Whether a point in the world is on the sprite. THRONG_HIT_PIXELS waits for pixels that are not in RAM, even when
 * streaming. */
THRONG_API bool throng_hit(throng_context *context, const throng_sprite *sprite, throng_time now, throng_vec2 point,
                           throng_hit_test test);

#endif
