/* `throng render` for models: lit, from the front and a little above and aside, framed on the whole clip. */
#include "viewer.h"

#include "common/overwrite.h"
#include "common/png.h"
#include "render/gif.h"

#include <stdlib.h>

enum { SIDE = 512, SAMPLES = 2, DRAWN_SIDE = SIDE * SAMPLES, GIF_RATE = 25, MOST_GIF_FRAMES = 500 };

typedef struct studio {
    viewer *v;
    throng_scene scene;
    throng_light light;
    uint8_t drawn[DRAWN_SIDE * DRAWN_SIDE * 4];
    uint8_t pixels[SIDE * SIDE * 4];
} studio;

static throng_vec3 along(const tg_matrix *axes, float right, float up, float front) {
    return tg_direction(tg_transform_vector(axes, (throng_vec3){right, up, front}), axes->z);
}

/* With no perspective, so that the box is sure to fit. */
static void aim(studio *s, throng_box bounds) {
    throng_vec3 up = tg_direction(s->v->facts->up, (throng_vec3){0, 1, 0});
    throng_vec3 side = fabsf(up.x) < 0.9F ? (throng_vec3){1, 0, 0} : (throng_vec3){0, -1, 0};
    tg_matrix model_axes = {side, up, tg_cross(side, up), {0, 0, 0}};
    throng_vec3 back = along(&model_axes, 0.55F, 0.3F, 1);
    throng_vec3 right = tg_direction(tg_cross(up, back), side);
    throng_vec3 top = tg_cross(back, right);
    tg_matrix to_camera = {{right.x, top.x, back.x}, {right.y, top.y, back.y}, {right.z, top.z, back.z}, {0, 0, 0}};
    throng_box seen = tg_transform_volume(&to_camera, bounds);
    throng_vec3 center = tg_volume_center(seen);
    float across = 2 / fmaxf(seen.max.x - seen.min.x, seen.max.y - seen.min.y);
    float deep = -1 / tg_volume_diagonal(seen);
    s->scene = (throng_scene){.view_projection = {right.x * across, top.x * across, back.x * deep, 0, right.y * across,
                                                  top.y * across, back.y * deep, 0, right.z * across, top.z * across,
                                                  back.z * deep, 0, -center.x * across, -center.y * across,
                                                  -center.z * deep, 1}};
    s->light = throng_daylight();
    s->light.up = up;
    s->light.to_sun = along(&model_axes, 0.1F, 0.8F, 0.7F);
}

/* Draws larger and averages down, for smooth edges. */
static bool shoot(studio *s, throng_time now, tg_error *error) {
    viewer *v = s->v;
    throng_view view = {.now = now, .width = DRAWN_SIDE, .height = DRAWN_SIDE, .scene = &s->scene};
    throng_crowd_pass pass = {.light = &s->light, .detail = 1e-6F};
    headless_clear(v->gl, throng_rgba(0, 0, 0, 0));
    if (!viewer_check(v, throng_set_member(v->context, v->member, &v->individual), error) ||
        !viewer_check(v, throng_draw_crowd(v->context, v->crowd, &view, &pass), error)) {
        return false;
    }
    headless_read(v->gl, s->drawn);
    for (size_t i = 0; i < sizeof s->pixels; i++) {
        size_t first = (i / 4 / SIDE * DRAWN_SIDE + i / 4 % SIDE) * SAMPLES * 4 + i % 4;
        unsigned sum = SAMPLES * SAMPLES / 2;
        for (size_t sample = 0; sample < (size_t)SAMPLES * SAMPLES; sample++) {
            sum += s->drawn[first + (sample / SAMPLES * DRAWN_SIDE + sample % SAMPLES) * 4];
        }
        s->pixels[i] = (uint8_t)(sum / (SAMPLES * SAMPLES));
    }
    png_unpremultiply(s->pixels, (size_t)SIDE * SIDE);
    return true;
}

/* A `length` of 0 gives one frame. */
static bool save_gif(studio *s, const char *path, throng_time start, throng_time length, uint32_t plays,
                     tg_error *error) {
    throng_time frames = TG_CLAMP(length * GIF_RATE / THRONG_SECOND, 1, MOST_GIF_FRAMES);
    gif_writer gif;
    bool saved = gif_begin(&gif, path, SIDE, SIDE, plays, error);
    for (throng_time i = 0; saved && i < frames; i++) {
        saved = shoot(s, start + length * i / frames, error) &&
                gif_add_frame(&gif, s->pixels, TG_OR(length / frames, THRONG_SECOND), error);
    }
    saved = saved && gif_save(&gif, error);
    gif_release(&gif);
    return saved;
}

/* Sets the playback, and gives the time to draw. `*clip` is TG_NONE for the rest pose. */
static bool choose_moment(viewer *v, const render_request *request, uint32_t *clip, throng_time *now, tg_error *error) {
    bool moving = request->has_time || request->has_frame || request->gif;
    *clip = moving && v->facts->clips.count > 0 ? 0 : TG_NONE;
    if (request->clip ? !viewer_choose_named(v, request->clip, clip, error)
                      : *clip == 0 && !viewer_choose(v, 0, error)) {
        return false;
    }
    uint32_t frames = tg_baked_clip_at(v->facts, *clip)->frames.count;
    if (request->has_frame && (uint32_t)request->frame >= frames) {
        return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "%s: there is no frame %d: the clip has %u, counted from 0",
                       v->path, request->frame, frames);
    }
    *now = throng_seconds(request->seconds);
    if (*clip != TG_NONE && (request->has_frame || v->facts->timeline.timings[*clip].mode == THRONG_MODE_MANUAL)) {
        v->individual.motion.playbacks[0].mode = THRONG_MODE_ONCE;
        *now = request->has_frame ? tg_clip_times(v->facts, *clip)[request->frame] : *now;
    }
    return true;
}

static bool render(studio *s, const render_request *request, tg_error *error) {
    viewer *v = s->v;
    uint32_t clip;
    throng_time now;
    if (!choose_moment(v, request, &clip, &now, error) ||
        !headless_bind_framebuffer(v->gl, DRAWN_SIDE, DRAWN_SIDE, error)) {
        return false;
    }
    aim(s, tg_baked_clip_at(v->facts, clip)->bounds);
    if (!request->gif) {
        return shoot(s, now, error) && png_save_signed(request->output, RENDER_SIGNATURE, s->pixels, SIDE, SIDE, error);
    }
    if (clip == TG_NONE || request->has_time || request->has_frame) {
        return save_gif(s, request->output, now, 0, 1, error);
    }
    const tg_timing *timing = &v->facts->timeline.timings[clip];
    uint64_t cycle = timing->mode == THRONG_MODE_PINGPONG ? timing->bounce.flicks : timing->length.flicks;
    return save_gif(s, request->output, 0, (throng_time)cycle, timing->mode == THRONG_MODE_ONCE, error);
}

int render_model(const source *from, const render_request *request) {
    if (request->image || request->sheet || request->contact) {
        return cli_bad_usage(request->line, "%s is a model, so --image, --sheet and --contact do not apply",
                             from->path);
    }
    viewer v = {0};
    tg_error error;
    studio *s = calloc(1, sizeof *s);
    bool rendered = (s || TG_FAIL_MEMORY(&error)) && check_not_model_input(from, request->output, &error) &&
                    viewer_open(&v, from, &error);
    if (rendered) {
        s->v = &v;
        rendered = render(s, request, &error);
    }
    viewer_close(&v);
    free(s);
    return rendered ? CLI_SUCCESS : cli_bad_input(&error);
}
