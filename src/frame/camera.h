/* A view worked out for drawing: its rectangles in pixels, its matrix, and what it can see. */
#ifndef TG_FRAME_CAMERA_H
#define TG_FRAME_CAMERA_H

#include "context/context.h"
#include "resident/resident.h"
#include "visible/draw_state.h"
#include "visible/frustum.h"

#include <throng/view.h>

typedef struct tg_camera {
    tg_target *target; /* NULL for the host's framebuffer */
    bool bottom_up;    /* its first row is the bottom one, as in GL's framebuffer */
    int32_t width, height;
    float display_scale;
    tg_area viewport; /* from the top left */

    /* Takes a point to clip space once `origin` is taken from it, which keeps far worlds exact. With `snap`, origin is
     * the camera in whole pixels. */
    float matrix[16];
    throng_vec2 origin;
    float pixels_per_unit;
    throng_vec3 right, down;
    bool snap, depth_test;
    tg_depth_stencil rules;
    tg_frustum frustum;
} tg_camera;

/* As the shader does it, so that a followed sprite rounds as its camera does. */
static inline float tg_whole_pixels(float position, float zoom) {
    float scaled = position * zoom;
    return floorf(scaled + 0.5F);
}

/* Needs no context, and leaves `target` NULL. False where the view is not valid, or shows nothing. */
bool tg_camera_aim(tg_camera *camera, const throng_view *view, int32_t width, int32_t height, bool bottom_up);

/* Reports a view that is not valid, naming the public function. May evict any image. */
throng_result tg_camera_prepare(throng_context *context, const throng_view *view, const char *function,
                                tg_camera *camera);

/* Converts an area measured from the top left to the target's row order, which may be bottom-up. */
tg_area tg_camera_rows(const tg_camera *camera, tg_area area);

/* The pixels of a scissor in points, in the target's rows. */
static inline tg_area tg_camera_scissor(const tg_camera *camera, throng_rect scissor) {
    return tg_camera_rows(camera, tg_pixels_within(scissor, camera->display_scale));
}

/* The intersection of the viewport, the target and any scissor of `state`, which may be NULL. In the target's rows. */
tg_area tg_camera_clip(const tg_camera *camera, const tg_draw_state *state);

/* A 2D sprite's position, snapped and less the origin. tg_camera_to_pixels takes that to pixels from the top left. */
static inline throng_vec2 tg_camera_relative(const tg_camera *camera, float x, float y) {
    float zoom = camera->pixels_per_unit;
    return camera->snap ? (throng_vec2){(tg_whole_pixels(x, zoom) - camera->origin.x) / zoom,
                                        (tg_whole_pixels(y, zoom) - camera->origin.y) / zoom}
                        : (throng_vec2){x - camera->origin.x, y - camera->origin.y};
}

throng_affine tg_camera_to_pixels(const tg_camera *camera);

/* A pass on the camera's target or framebuffer, with no viewport yet. */
tg_pass tg_camera_pass(const tg_camera *camera);

/* Begins a pass for drawing through the camera. With `clear`, the pass only clears the colour and a target's depth. */
void tg_camera_begin_pass(tg_gpu *gpu, const tg_camera *camera, const throng_color *clear);

#endif
