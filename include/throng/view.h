/* Views: where a draw list is drawn, through which camera, and at what time.
 *
 * Screen coordinates are points from the target's top left. A point is `display_scale` pixels. */
#ifndef THRONG_VIEW_H
#define THRONG_VIEW_H

#include "material.h"

/* All zero puts the world's origin at the viewport's top left, a world unit to a point. */
typedef struct throng_camera {
    float x, y;         /* the world point that the camera looks at */
    throng_vec2 origin; /* where that lands, as a fraction of the viewport: {0.5, 0.5} is the centre */
    float zoom;         /* 0 is 1 */
    float rotation;     /* radians; turning the camera clockwise turns the picture the other way */
    bool snap;          /* keep the camera and every sprite's position on whole pixels of the target */
} throng_camera;

/* Places sprites in the host's 3D scene, each standing at its (x, y, z). */
typedef struct throng_scene {
    float view_projection[16]; /* column by column, to clip space; the far plane may be at infinity */
    throng_vec3 right, down;   /* one sprite pixel along each axis, in the world: the camera's, for billboards */
    bool depth_test;           /* hide what is behind the depth buffer, which a target must then have */
    bool reversed_depth;       /* reversed Z: nearer is greater, and the buffer is cleared to 0 */
    bool zero_to_one;          /* the matrix takes z to 0..w, in place of -w..w */

    /* A polygon offset's units and factor, except that more than 0 is always away from the eye. */
    float depth_bias, slope_bias;
} throng_scene;

typedef struct throng_view {
    throng_time now;
    throng_image target;  /* from throng_create_target; null is the framebuffer that is bound at the flush */
    int width, height;    /* of that framebuffer, in pixels; a target knows its own */
    float display_scale;  /* pixels in a point; 0 is 1; a target ignores it */
    throng_rect viewport; /* in points; a size of 0 by 0 is the whole target */
    throng_camera camera;
    const throng_scene *scene; /* used in place of `camera` */
    bool clear;                /* fill the viewport with `clear_color` first, and clear a target's depth */
    throng_color clear_color;
    bool no_culling;          /* for materials that move vertices further than their margin */
    throng_material material; /* if not null, overrides that of every sprite and actor: a normal or shadow pass */
    bool host_stencil;        /* test and write the framebuffer's stencil, by the rules that the host has set in GL */
    bool top_row_first;       /* the GL framebuffer is stored from the top down, as a canvas is in Love2D */

    /* Of the framebuffer's depth buffer, which depth-sorted stages may then clear and use. A target knows its own. */
    int depth_bits;
} throng_view;

/* Sets the viewport and the camera's zoom and snap so that a game of width by height pixels is shown at the largest
 * whole multiple, at least 1, that fits view->width and view->height, centred. `clear` then fills only that viewport:
 * for the bars around it, first flush an empty list whose view has none. */
THRONG_API void throng_fit_pixels(throng_view *view, int width, int height);

/* The world point under a screen point. For a view of a target, set its `width` and `height` too. With a scene, the
 * world is its plane z = 0, and the result is NaN where that is seen edge on, or lies behind the eye. */
THRONG_API throng_vec2 throng_screen_to_world(const throng_view *view, throng_vec2 screen);

/* The reverse of throng_screen_to_world. */
THRONG_API throng_vec2 throng_world_to_screen(const throng_view *view, throng_vec2 world);

typedef struct throng_ray {
    throng_vec3 origin, direction;
} throng_ray;

/* The ray from the near plane through a screen point, with a direction of length 1. For a view of a target, set its
 * `width` and `height` too. Both parts are NaN where the view has no scene, or its matrix no inverse. */
THRONG_API throng_ray throng_screen_to_ray(const throng_view *view, throng_vec2 screen);

#endif
