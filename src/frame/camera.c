#include "frame/camera.h"

#include "base/color.h"
#include "content/areas.h"
#include "content/model/space.h"
#include "resident/targets.h"

/* A 2D view in doubles: pixel = rotation * zoom * (world - eye) + at. */
typedef struct flat_view {
    double scale, zoom; /* pixels in a point, and in a world unit */
    double cosine, sine;
    double eye_x, eye_y, at_x, at_y;
    double left, top, width, height; /* the viewport in pixels, unrounded */
} flat_view;

static flat_view flatten(const throng_view *view, int32_t width, int32_t height) {
    const throng_camera *camera = &view->camera;
    float scale = view->target.id || view->display_scale == 0 ? 1 : view->display_scale;
    float zoom = (camera->zoom == 0 ? 1 : camera->zoom) * scale;
    /* A zoom that was divided by the display scale should come out whole again. */
    zoom = camera->snap && fabsf(zoom - roundf(zoom)) < zoom * 1e-6F ? roundf(zoom) : zoom;
    flat_view flat = {(double)scale,
                      (double)zoom,
                      cos((double)camera->rotation),
                      sin((double)camera->rotation),
                      (double)camera->x,
                      (double)camera->y,
                      .width = width,
                      .height = height};
    if (!tg_means_whole(view->viewport)) {
        flat.left = (double)view->viewport.x * flat.scale;
        flat.top = (double)view->viewport.y * flat.scale;
        flat.width = (double)view->viewport.width * flat.scale;
        flat.height = (double)view->viewport.height * flat.scale;
    }
    flat.at_x = flat.left + (double)camera->origin.x * flat.width;
    flat.at_y = flat.top + (double)camera->origin.y * flat.height;
    if (camera->snap) {
        flat.eye_x = (double)tg_whole_pixels(camera->x, zoom) / flat.zoom;
        flat.eye_y = (double)tg_whole_pixels(camera->y, zoom) / flat.zoom;
        flat.at_x = ceil(flat.at_x - 0.501);
        flat.at_y = ceil(flat.at_y - 0.501);
    }
    return flat;
}

static void world_to_pixel(const flat_view *flat, double x, double y, double pixel[2]) {
    x = (x - flat->eye_x) * flat->zoom;
    y = (y - flat->eye_y) * flat->zoom;
    pixel[0] = flat->cosine * x + flat->sine * y + flat->at_x;
    pixel[1] = flat->cosine * y - flat->sine * x + flat->at_y;
}

static throng_vec2 pixel_to_world(const flat_view *flat, double x, double y) {
    x = (x - flat->at_x) / flat->zoom;
    y = (y - flat->at_y) / flat->zoom;
    return (throng_vec2){(float)(flat->cosine * x - flat->sine * y + flat->eye_x),
                         (float)(flat->sine * x + flat->cosine * y + flat->eye_y)};
}

/* The clip-space w of a point on the plane z = 0. It is positive in front of the eye. */
static float clip_w(const float *matrix, throng_vec2 world) {
    return matrix[3] * world.x + matrix[7] * world.y + matrix[15];
}

throng_vec2 throng_world_to_screen(const throng_view *view, throng_vec2 world) {
    flat_view flat = flatten(view, view->width, view->height);
    double pixel[2];
    world_to_pixel(&flat, (double)world.x, (double)world.y, pixel);
    if (view->scene) {
        const float *m = view->scene->view_projection;
        float w = clip_w(m, world);
        if (!(w > 0)) {
            return (throng_vec2){NAN, NAN};
        }
        pixel[0] = flat.left + flat.width * (double)(0.5F + (m[0] * world.x + m[4] * world.y + m[12]) / w / 2);
        pixel[1] = flat.top + flat.height * (double)(0.5F - (m[1] * world.x + m[5] * world.y + m[13]) / w / 2);
    }
    return (throng_vec2){(float)(pixel[0] / flat.scale), (float)(pixel[1] / flat.scale)};
}

throng_vec2 throng_screen_to_world(const throng_view *view, throng_vec2 screen) {
    flat_view flat = flatten(view, view->width, view->height);
    double x = (double)screen.x * flat.scale;
    double y = (double)screen.y * flat.scale;
    if (!view->scene) {
        return pixel_to_world(&flat, x, y);
    }
    /* On the plane, clip.x = u * clip.w and clip.y = v * clip.w are two linear equations. */
    const float *m = view->scene->view_projection;
    float u = (float)((x - flat.left) / flat.width * 2 - 1);
    float v = (float)(1 - (y - flat.top) / flat.height * 2);
    throng_affine equations = {m[0] - u * m[3], m[1] - v * m[3],   m[4] - u * m[7],
                               m[5] - v * m[7], m[12] - u * m[15], m[13] - v * m[15]};
    throng_affine solved;
    bool is_seen = tg_affine_invert(equations, &solved) && clip_w(m, (throng_vec2){solved.tx, solved.ty}) > 0;
    return is_seen ? (throng_vec2){solved.tx, solved.ty} : (throng_vec2){NAN, NAN};
}

static void cross(const double *a, const double *b, double out[3]) {
    for (int i = 0; i < 3; i++) {
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

/* The ray is where the planes x = u w and y = v w meet, so the far plane, which may be at infinity, has no part. */
throng_ray throng_screen_to_ray(const throng_view *view, throng_vec2 screen) {
    const throng_scene *scene = view->scene;
    if (!scene) {
        return (throng_ray){{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    }
    const flat_view flat = flatten(view, view->width, view->height);
    const double at[3] = {((double)screen.x * flat.scale - flat.left) / flat.width * 2 - 1,
                          1 - ((double)screen.y * flat.scale - flat.top) / flat.height * 2,
                          scene->reversed_depth ? 1 : scene->zero_to_one - 1};
    double planes[3][4];
    for (int i = 0; i < 12; i++) {
        planes[i % 3][i / 3] = (double)scene->view_projection[i / 3 * 4 + i % 3] -
                               at[i % 3] * (double)scene->view_projection[i / 3 * 4 + 3];
    }
    /* Cramer's rule. The last edge runs along the ray. */
    double edge[3];
    double origin[3] = {0};
    for (int i = 0; i < 9; i++) {
        cross(planes[(i / 3 + 1) % 3], planes[(i / 3 + 2) % 3], edge);
        origin[i % 3] -= edge[i % 3] * planes[i / 3][3];
    }
    const double volume = edge[0] * planes[2][0] + edge[1] * planes[2][1] + edge[2] * planes[2][2];
    const double inverse = volume != 0 ? 1 / volume : (double)NAN;
    const double unit = (scene->reversed_depth ? -inverse : inverse) * fabs(volume) /
                        sqrt(edge[0] * edge[0] + edge[1] * edge[1] + edge[2] * edge[2]);
    return (throng_ray){{(float)(origin[0] * inverse), (float)(origin[1] * inverse), (float)(origin[2] * inverse)},
                        {(float)(edge[0] * unit), (float)(edge[1] * unit), (float)(edge[2] * unit)}};
}

void throng_fit_pixels(throng_view *view, int width, int height) {
    if (width <= 0 || height <= 0) {
        return;
    }
    float scale = (float)flatten(view, 0, 0).scale;
    int multiple = TG_MAX(TG_MIN(view->width / width, view->height / height), 1);
    int left = (view->width - width * multiple) / 2;
    int top = (view->height - height * multiple) / 2;
    view->viewport = (throng_rect){(float)left / scale, (float)top / scale, (float)(width * multiple) / scale,
                                   (float)(height * multiple) / scale};
    view->camera.zoom = (float)multiple / scale;
    view->camera.snap = true;
}

tg_area tg_camera_rows(const tg_camera *camera, tg_area area) {
    area.y = camera->bottom_up ? camera->height - area.y - area.height : area.y;
    return area;
}

tg_area tg_camera_clip(const tg_camera *camera, const tg_draw_state *state) {
    const tg_area rows = tg_camera_rows(camera, camera->viewport);
    const tg_area clip = tg_area_within(rows, 0, 0, camera->width, camera->height);
    if (!state || !state->has_scissor) {
        return clip;
    }
    const tg_area scissor = tg_camera_scissor(camera, state->scissor);
    return tg_area_within(clip, scissor.x, scissor.y, scissor.width, scissor.height);
}

throng_affine tg_camera_to_pixels(const tg_camera *camera) {
    const float *m = camera->matrix;
    tg_area viewport = camera->viewport;
    float across = (float)viewport.width / 2;
    float down = (float)viewport.height / 2;
    throng_affine from_clip = {
        across, 0, 0, camera->bottom_up ? -down : down, (float)viewport.x + across, (float)viewport.y + down};
    return tg_affine_multiply(from_clip, (throng_affine){m[0], m[1], m[4], m[5], m[12], m[13]});
}

static void aim_flat(tg_camera *camera, const throng_view *view, const flat_view *flat) {
    tg_area viewport = camera->viewport;
    double across = 2.0 / viewport.width;
    double down = (camera->bottom_up ? -2.0 : 2.0) / viewport.height;
    double origin[2] = {floor(flat->eye_x), floor(flat->eye_y)};
    camera->origin = (throng_vec2){(float)origin[0], (float)origin[1]};
    camera->pixels_per_unit = (float)flat->zoom;
    camera->snap = view->camera.snap;
    if (camera->snap) {
        origin[0] = flat->eye_x;
        origin[1] = flat->eye_y;
        camera->origin = (throng_vec2){tg_whole_pixels(view->camera.x, camera->pixels_per_unit),
                                       tg_whole_pixels(view->camera.y, camera->pixels_per_unit)};
    }
    double at[2];
    world_to_pixel(flat, origin[0], origin[1], at);
    float *m = camera->matrix;
    m[0] = (float)(flat->cosine * flat->zoom * across);
    m[1] = (float)(-flat->sine * flat->zoom * down);
    m[4] = (float)(flat->sine * flat->zoom * across);
    m[5] = (float)(flat->cosine * flat->zoom * down);
    m[12] = (float)((at[0] - viewport.x) * across - 1);
    m[13] = (float)((at[1] - viewport.y) * down + (camera->bottom_up ? 1 : -1));
    m[15] = 1;
    camera->right.x = camera->down.y = 1;

    /* Snapping and soft edges reach a few pixels further, and far from the origin floats are coarse. */
    camera->frustum.centre =
        pixel_to_world(flat, viewport.x + viewport.width / 2.0, viewport.y + viewport.height / 2.0);
    double half_x = (fabs(flat->cosine) * viewport.width + fabs(flat->sine) * viewport.height + 8) / 2 / flat->zoom;
    double half_y = (fabs(flat->sine) * viewport.width + fabs(flat->cosine) * viewport.height + 8) / 2 / flat->zoom;
    camera->frustum.half = (throng_vec2){(float)half_x + fabsf(camera->frustum.centre.x) * 1e-6F,
                                         (float)half_y + fabsf(camera->frustum.centre.y) * 1e-6F};
}

/* A row of a column-major matrix, plus `w` times its last, as a plane whose normal has this length. */
static void plane_of(const float *m, size_t row, float sign, float w, float length, float *plane, size_t stride) {
    float sums[4];
    for (size_t column = 0; column < 4; column++) {
        sums[column] = m[column * 4 + 3] * w + sign * m[column * 4 + row];
    }
    const float found = sqrtf(sums[0] * sums[0] + sums[1] * sums[1] + sums[2] * sums[2]);
    for (size_t column = 0; column < 4; column++) {
        plane[column * stride] = found > 0 ? sums[column] / found * length : 0;
    }
}

static void aim_scene(tg_camera *camera, const throng_scene *scene) {
    const float *m = scene->view_projection;
    for (size_t i = 0; i < 16; i++) {
        camera->matrix[i] = !camera->bottom_up && i % 4 == 1 ? -m[i] : m[i];
    }
    camera->frustum.has_planes = true;
    /* Under perspective, clip w is the distance into the screen. */
    const bool perspective = m[3] != 0 || m[7] != 0 || m[11] != 0;
    plane_of(m, perspective ? 3 : 2, !perspective && scene->reversed_depth ? -1.0F : 1.0F, 0, 1,
             camera->frustum.distance, 1);
    camera->depth_test = scene->depth_test;
    camera->right = scene->right;
    camera->down = scene->down;
    const float longest_pixel = sqrtf(TG_MAX(tg_dot(scene->right, scene->right), tg_dot(scene->down, scene->down)) +
                                      fabsf(tg_dot(scene->right, scene->down)));
    /* The side planes are widened by a few pixels, for soft edges. */
    const float across = 1 + 8 / (float)camera->viewport.width;
    const float down = 1 + 8 / (float)camera->viewport.height;
    const float w[6] = {across, across, down, down, scene->zero_to_one ? 0.0F : 1.0F, 1};
    for (size_t i = 0; i < TG_PLANE_LANES; i++) {
        plane_of(m, i / 2 % 3, i % 2 ? -1.0F : 1.0F, w[i % 6], 1 / longest_pixel, &camera->frustum.planes[0][i],
                 TG_PLANE_LANES);
    }
}

static bool is_valid(const throng_view *view) {
    const throng_camera *camera = &view->camera;
    const throng_rect *viewport = &view->viewport;
    float sum = view->display_scale + viewport->x + viewport->y + viewport->width + viewport->height;
    if (!view->scene) {
        sum += camera->x + camera->y + camera->origin.x + camera->origin.y + camera->zoom + camera->rotation;
    } else {
        const throng_scene *scene = view->scene;
        sum += scene->depth_bias + scene->slope_bias + tg_dot(scene->right, scene->down);
    }
    for (size_t i = 0; view->scene && i < 16; i++) {
        sum += view->scene->view_projection[i];
    }
    return isfinite(sum) && view->display_scale >= 0 && camera->zoom >= 0;
}

bool tg_camera_aim(tg_camera *camera, const throng_view *view, int32_t width, int32_t height, bool bottom_up) {
    *camera = (tg_camera){.bottom_up = bottom_up, .width = width, .height = height, .rules = tg_view_rules(view)};
    if (!is_valid(view) || width <= 0 || height <= 0) {
        return false;
    }
    flat_view flat = flatten(view, width, height);
    camera->display_scale = (float)flat.scale;
    camera->viewport = tg_viewport_pixels(view->viewport, camera->display_scale, width, height);
    if (camera->viewport.width == 0 || camera->viewport.height == 0) {
        return false;
    }
    if (view->scene) {
        aim_scene(camera, view->scene);
    } else {
        aim_flat(camera, view, &flat);
    }
    if (view->no_culling) {
        camera->frustum.has_planes = false;
        camera->frustum.half = (throng_vec2){INFINITY, INFINITY};
    }
    return true;
}

throng_result tg_camera_prepare(throng_context *context, const throng_view *view, const char *function,
                                tg_camera *camera) {
    if (!is_valid(view)) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT,
                               "%s: the view has a negative zoom or scale, or a number that is not finite", function);
    }
    tg_error error;
    if (view->scene && !tg_gpu_runs_shaders(&context->gpu, "a view's scene", &error)) {
        return tg_report_in(&context->core, function, &error);
    }
    const bool needs_depth = view->scene && view->scene->depth_test;
    tg_target *target = view->target.id ? tg_view_target(&context->resident, view, needs_depth, function) : NULL;
    if (view->target.id && !target) {
        return context->core.error.code;
    }
    int32_t width = target ? (int32_t)target->texture.width : view->width;
    int32_t height = target ? (int32_t)target->texture.height : view->height;
    if (width <= 0 || height <= 0) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT,
                               "%s: the view has no target, and a size of %d x %d", function, view->width,
                               view->height);
    }
    tg_camera_aim(camera, view, width, height, !target && !view->top_row_first && context->gpu.caps.bottom_up);
    camera->target = target;
    return THRONG_OK;
}

tg_pass tg_camera_pass(const tg_camera *camera) {
    tg_pass pass = tg_target_pass(camera->target);
    pass.width = camera->width;
    pass.height = camera->height;
    return pass;
}

void tg_camera_begin_pass(tg_gpu *gpu, const tg_camera *camera, const throng_color *clear) {
    float color[4];
    if (clear) {
        tg_blend_color(*clear, gpu->linear_blending, color);
    }
    tg_pass pass = tg_camera_pass(camera);
    pass.viewport = clear ? tg_camera_clip(camera, NULL) : tg_camera_rows(camera, camera->viewport);
    pass.clear = clear ? color : NULL;
    pass.clear_depth = clear && pass.depth;
    pass.rules = camera->rules;
    tg_gpu_begin_pass(gpu, &pass);
}
