/* Draws the pictures of a strip, a frame on each thread. impostor.h has the layout. */
#include "crowd/impostor/impostor.h"

enum { MOST_PIECES = 16 };

/* A pixel is covered by quarters, which makes the outline twice as fine as the colours. */
enum { SAMPLES = 2, QUARTERS = 15 << 16 };

/* A frame shares the pictures before it until its vertices have moved this many pixels, as a root mean square. */
#define LEAST_MOVE 0.6F

/* The most that a quad's depth rises for each pixel. */
#define STEEPEST 2.0

/* One frame: a row for each direction's picture, and then their pixels. */
typedef struct piece {
    tg_picture_baker baker;
    TG_ARRAY(tg_texel) rows;
    uint32_t frame;
    bool whole;
} piece;

typedef struct bake_job {
    const tg_impostors *impostors;
    tg_matrix axes;
    uint32_t clip, steps, directions;
    throng_time length;
    float pitch;
    throng_vec3 *key; /* the vertices of the last frame that has pictures of its own */
    piece pieces[MOST_PIECES];
} bake_job;

static throng_time length_of(const tg_crowd *crowd, uint32_t sequence) {
    uint32_t clip = sequence % crowd->impostors->clip_count;
    return clip ? (throng_time)crowd->resolved_model->model.timeline.timings[clip - 1].length.flicks : 0;
}

/* The clip's end has a frame too. */
uint32_t tg_strip_frames(const tg_crowd *crowd, uint32_t sequence) {
    return 1 +
           (uint32_t)((length_of(crowd, sequence) * crowd->impostors->desc.fps + THRONG_SECOND - 1) / THRONG_SECOND);
}

static size_t pixel_bytes_of(const tg_impostors *impostors) {
    return impostors->mapped ? sizeof(tg_texel) : sizeof(tg_texel) / 2;
}

/* From the rest pose's box, whose mean width from all round is its perimeter over pi. A figure in motion takes less,
 * and many of its frames are shared, so this is a quarter of that. */
double tg_frame_bytes(const tg_crowd *crowd) {
    const tg_impostors *impostors = crowd->impostors;
    const tg_model *model = &crowd->resolved_model->model;
    throng_vec3 sides =
        tg_times(tg_subtract(model->rest.bounds.max, model->rest.bounds.min), 1 / impostors->pixel_size);
    float height = fabsf(tg_dot(sides, tg_upright_axes(model).y));
    float width = (sides.x + sides.y + sides.z - height) * 0.64F;
    return (double)((width + 1) * (height + 1)) * impostors->desc.directions * (double)pixel_bytes_of(impostors) / 4;
}

static uint32_t byte_of(float fraction) {
    return (uint32_t)((fraction > 0 ? TG_MIN(fraction, 1) : 0) * 255 + 0.5F);
}

static uint32_t srgb_of(throng_vec3 color) {
    return tg_srgb_byte(color.x) | (uint32_t)tg_srgb_byte(color.y) << 8 | (uint32_t)tg_srgb_byte(color.z) << 16;
}

/* `depth` is in 255ths. */
static tg_texel encode(const tg_model *model, const tg_picture_camera *camera, const tg_picture_sample *sample,
                       float depth, uint32_t quarters) {
    uint32_t normal =
        tg_pack_direction((throng_vec3){tg_dot(sample->normal, camera->right), tg_dot(sample->normal, camera->up),
                                        tg_dot(sample->normal, camera->back)});
    uint32_t surface = TG_MIN(sample->surface, TG_PIXEL_UNLIT - 1) |
                       (model->surfaces.items[sample->surface].flags & TG_SURFACE_UNLIT ? TG_PIXEL_UNLIT : 0U);
    uint32_t tint = (byte_of(sample->tint) + 8) / 17;
    return (tg_texel){{srgb_of(sample->color) | byte_of(depth / 255) << 24,
                       (normal >> 8 & 255) | (normal >> 24) << 8 | quarters << 16 | tint << 20 | surface << 24,
                       srgb_of(sample->emissive),
                       byte_of(sample->occlusion) | byte_of(sample->metallic) << 8 | byte_of(sample->roughness) << 16}};
}

/* `x` and `y` are in samples. TG_NONE where there is none. */
static uint32_t triangle_at(const tg_picture_baker *baker, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < baker->area.width * SAMPLES && y < baker->area.height * SAMPLES
               ? tg_visibility_at(baker, x, y)->triangle
               : TG_NONE;
}

static bool is_on_outline(const tg_picture_baker *baker, int32_t x, int32_t y) {
    return tg_visibility_at(baker, x, y)->triangle != TG_NONE &&
           (triangle_at(baker, x - 1, y) == TG_NONE || triangle_at(baker, x + 1, y) == TG_NONE ||
            triangle_at(baker, x, y - 1) == TG_NONE || triangle_at(baker, x, y + 1) == TG_NONE);
}

/* Where a picture's quad lies. */
typedef struct quad {
    tg_area area;   /* its corner in samples, and its size in pixels */
    uint32_t plane; /* as stored */
} quad;

static uint32_t slope_byte(double slope) {
    return (uint32_t)lround(fmin(fmax(slope, -STEEPEST), STEEPEST) * TG_SLOPE_STEPS) & 255;
}

/* In pixels, at an offset from the quad's centre. */
static float depth_in_plane(uint32_t plane, float x, float y) {
    const tg_texel center = {{plane & 0xFFFF0000U}};
    return center.floats[0] +
           (x * (float)(int8_t)(plane & 255) + y * (float)(int8_t)(plane >> 8 & 255)) / TG_SLOPE_STEPS;
}

/* Covers the picture, in the plane that fits the depths of its outline by least squares. That keeps the silhouette in
 * place when it is seen from a little aside. */
static quad fit_quad(const tg_picture_baker *baker, float pixel_size) {
    struct {
        double n, x, y, z, xx, xy, yy, xz, yz;
    } sum = {0};
    tg_box box = tg_empty_box();
    for (int32_t row = 0; row < baker->area.height * SAMPLES; row++) {
        for (int32_t column = 0; column < baker->area.width * SAMPLES; column++) {
            if (is_on_outline(baker, column, row)) {
                double x = (column + 0.5) / SAMPLES;
                double y = (row + 0.5) / SAMPLES;
                double z = (double)(tg_visibility_at(baker, column, row)->nearness / pixel_size);
                box = tg_box_union(box, tg_box_of_area((tg_area){column, row, 1, 1}));
                sum.n++;
                sum.x += x;
                sum.y += y;
                sum.z += z;
                sum.xx += x * x;
                sum.xy += x * y;
                sum.yy += y * y;
                sum.xz += x * z;
                sum.yz += y * z;
            }
        }
    }
    if (sum.n == 0) {
        return (quad){0};
    }
    throng_rect rect = tg_rect_of_box(box);
    tg_area area = {(int32_t)rect.x, (int32_t)rect.y, ((int32_t)rect.width + 1) / SAMPLES,
                    ((int32_t)rect.height + 1) / SAMPLES};
    /* Each variance has a square pixel added, so that a thin outline gives no steep slope. */
    double xx = sum.xx - sum.x * sum.x / sum.n + sum.n;
    double yy = sum.yy - sum.y * sum.y / sum.n + sum.n;
    double xy = sum.xy - sum.x * sum.y / sum.n;
    double xz = sum.xz - sum.x * sum.z / sum.n;
    double yz = sum.yz - sum.y * sum.z / sum.n;
    double determinant = xx * yy - xy * xy;
    uint32_t slopes = slope_byte((xz * yy - yz * xy) / determinant) | slope_byte((yz * xx - xz * xy) / determinant)
                                                                          << 8;
    float depth = (float)(sum.z / sum.n) +
                  depth_in_plane(slopes, rect.x / SAMPLES + (float)area.width / 2 - (float)(sum.x / sum.n),
                                 rect.y / SAMPLES + (float)area.height / 2 - (float)(sum.y / sum.n));
    return (quad){area, (tg_float_bits(depth) & 0xFFFF0000U) | slopes};
}

/* It shows the triangle of its first covered quarter, and is all zero where it has none. */
static tg_texel resolve_pixel(const tg_impostors *impostors, const tg_picture_baker *baker,
                              const tg_picture_camera *camera, const quad *where, int32_t column, int32_t row) {
    const int32_t x = where->area.x + column * SAMPLES;
    const int32_t y = where->area.y + row * SAMPLES;
    uint32_t quarters = 0;
    uint32_t shown = TG_NONE;
    for (int32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        uint32_t triangle = triangle_at(baker, x + i % SAMPLES, y + i / SAMPLES);
        shown = quarters ? shown : triangle;
        quarters |= triangle == TG_NONE ? 0 : 1U << i;
    }
    if (!quarters) {
        return (tg_texel){0};
    }
    tg_picture_sample sample;
    tg_sample_patch(baker, shown, (throng_vec2){(float)x + 1, (float)y + 1}, SAMPLES, &sample);
    float depth = tg_dot(sample.position, camera->back) / impostors->pixel_size -
                  depth_in_plane(where->plane, (float)column + 0.5F - (float)where->area.width / 2,
                                 (float)row + 0.5F - (float)where->area.height / 2);
    return encode(baker->model, camera, &sample, depth / tg_impostor_depth_step(impostors) + TG_MIDDLE_DEPTH, quarters);
}

/* Gives each clear pixel beside others a depth, so that parallax can move the outline outwards. It takes the one that
 * is furthest from the plane. `stride` is in words. */
static void spread_depth(uint32_t *words, tg_area area, size_t stride) {
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            uint32_t *pixel = words + (size_t)(y * area.width + x) * stride;
            if (pixel[1] & QUARTERS) {
                continue;
            }
            int32_t furthest = 0;
            for (int32_t row = TG_MAX(y - 1, 0); row <= y + 1 && row < area.height; row++) {
                for (int32_t column = TG_MAX(x - 1, 0); column <= x + 1 && column < area.width; column++) {
                    const uint32_t *other = words + (size_t)(row * area.width + column) * stride;
                    int32_t steps = other[1] & QUARTERS ? (int32_t)(other[0] >> 24) - TG_MIDDLE_DEPTH : 0;
                    furthest = steps * steps > furthest * furthest ? steps : furthest;
                }
            }
            pixel[0] = (uint32_t)(furthest + TG_MIDDLE_DEPTH) << 24;
        }
    }
}

static bool add_picture(const bake_job *job, piece *frame, uint32_t direction) {
    const tg_impostors *impostors = job->impostors;
    tg_picture_baker *baker = &frame->baker;
    tg_picture_camera camera = tg_orbit_camera(&job->axes, 6.2831853F * (float)direction / (float)job->directions,
                                               job->pitch, 1 / impostors->pixel_size);
    if (!tg_draw_picture(baker, &camera, NULL, SAMPLES)) {
        return false;
    }
    const quad where = fit_quad(baker, impostors->pixel_size);
    const tg_area area = where.area;
    size_t pixel_bytes = pixel_bytes_of(impostors);
    size_t rows = ((size_t)area.width * (size_t)area.height * pixel_bytes + sizeof(tg_texel) - 1) / sizeof(tg_texel);
    if (!TG_RESERVE(baker->allocator, &frame->rows, frame->rows.count + rows)) {
        return false;
    }
    frame->rows.items[direction] = (tg_texel){
        {frame->rows.count - job->directions,
         ((uint32_t)(baker->area.x * SAMPLES + area.x) & 0xFFFF) | (uint32_t)(baker->area.y * SAMPLES + area.y) << 16,
         (uint32_t)area.width | (uint32_t)area.height << 16, where.plane}};
    void *pixels = memset(frame->rows.items + frame->rows.count, 0, rows * sizeof(tg_texel));
    uint8_t *pixel = pixels;
    frame->rows.count += (uint32_t)rows;
    for (int32_t row = 0; row < area.height; row++) {
        for (int32_t column = 0; column < area.width; column++, pixel += pixel_bytes) {
            tg_texel texel = resolve_pixel(impostors, baker, &camera, &where, column, row);
            memcpy(pixel, &texel, pixel_bytes);
        }
    }
    spread_depth(pixels, area, pixel_bytes / sizeof(uint32_t));
    return true;
}

static void bake_frame(void *argument, uint32_t index) {
    bake_job *job = argument;
    piece *frame = &job->pieces[index];
    frame->whole = TG_RESERVE(frame->baker.allocator, &frame->rows, job->directions);
    frame->rows.count = frame->whole ? job->directions : 0;
    for (uint32_t direction = 0; frame->whole && direction < job->directions; direction++) {
        frame->whole = add_picture(job, frame, direction);
    }
}

static void pose_frame(const bake_job *job, tg_picture_baker *baker, uint32_t frame) {
    double through = job->steps ? (double)frame / job->steps : 0;
    tg_pose_picture(baker, job->clip, (throng_time)llround((double)job->length * through));
}

static void keep_as_key(bake_job *job, const tg_picture_baker *baker) {
    for (uint32_t i = 0; i < baker->vertices.count; i++) {
        job->key[i] = baker->posed[i].position;
    }
}

/* Poses a piece at the first frame from `next` on that needs pictures of its own, and notes the centre of each frame
 * that it tries. False where there is none. */
static bool find_key(bake_job *job, piece *found, tg_strip *strip, uint32_t *next) {
    tg_picture_baker *baker = &found->baker;
    float share = 1 / (float)TG_OR(baker->vertices.count, 1);
    while (*next <= job->steps) {
        throng_vec3 center = {0};
        float squares = 0;
        found->frame = (*next)++;
        pose_frame(job, baker, found->frame);
        for (uint32_t i = 0; i < baker->vertices.count; i++) {
            center = tg_add_times(center, baker->posed[i].position, share);
            squares += tg_distance_squared(baker->posed[i].position, job->key[i]) * share;
        }
        strip->rows.items[1 + found->frame] = (tg_texel){.floats = {center.x, center.y, center.z}};
        if (found->frame == 0 || sqrtf(squares) > LEAST_MOVE * job->impostors->pixel_size) {
            keep_as_key(job, baker);
            return true;
        }
    }
    return false;
}

static tg_texel *pictures_of(const bake_job *job, const tg_strip *strip, uint32_t frame) {
    return &strip->rows.items[2 + job->steps + (size_t)frame * job->directions];
}

/* The frames before `end` show the last one's pictures. */
static void repeat_until(const bake_job *job, tg_strip *strip, uint32_t end) {
    for (; strip->frames_baked < end; strip->frames_baked++) {
        memcpy(pictures_of(job, strip, strip->frames_baked), pictures_of(job, strip, strip->frames_baked - 1),
               job->directions * sizeof(tg_texel));
    }
}

static bool append_frame(const throng_allocator *allocator, const bake_job *job, const piece *frame, tg_strip *strip) {
    uint32_t pixel_rows = frame->rows.count - job->directions;
    if (!frame->whole || !TG_RESERVE(allocator, &strip->rows, (size_t)strip->rows.count + pixel_rows)) {
        return false;
    }
    repeat_until(job, strip, frame->frame);
    tg_texel *pictures = pictures_of(job, strip, strip->frames_baked++);
    for (uint32_t i = 0; i < job->directions; i++) {
        pictures[i] = frame->rows.items[i];
        pictures[i].words[0] += strip->rows.count;
    }
    memcpy(strip->rows.items + strip->rows.count, frame->rows.items + job->directions, pixel_rows * sizeof(tg_texel));
    strip->rows.count += pixel_rows;
    return true;
}

/* Bakes a frame on each thread. Until the strip is finished, its last frame so far has pictures of its own. */
static bool bake_batch(tg_core *core, bake_job *job, uint32_t pieces, tg_strip *strip) {
    uint32_t next = strip->frames_baked;
    uint32_t count = 0;
    if (next > 0) {
        pose_frame(job, &job->pieces[0].baker, next - 1);
        keep_as_key(job, &job->pieces[0].baker);
    }
    while (count < pieces && find_key(job, &job->pieces[count], strip, &next)) {
        count++;
    }
    if (count > 0) {
        tg_jobs_share(core->jobs, count, bake_frame, job);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!append_frame(&core->allocator, job, &job->pieces[i], strip)) {
            return false;
        }
    }
    repeat_until(job, strip, next);
    return true;
}

/* Turns each frame's centre into its motion, by which the shader slides the picture between frames. It takes the
 * shorter of the steps before and after, so that a sudden jump stays one. */
static void find_motion(tg_texel *rows, uint32_t frames) {
    throng_vec3 before = {0};
    for (uint32_t i = 0; i < frames; i++) {
        throng_vec3 after = i + 1 < frames ? tg_subtract(tg_vec3(rows[i + 1].floats), tg_vec3(rows[i].floats)) : before;
        throng_vec3 step = i == 0 || tg_length(after) < tg_length(before) ? after : before;
        step = i == 0 || tg_dot(before, after) > 0 ? step : (throng_vec3){0};
        rows[i] = (tg_texel){.floats = {step.x, step.y, step.z}};
        before = after;
    }
}

static bool start_strip(const throng_allocator *allocator, const bake_job *job, tg_strip *strip) {
    size_t rows = 1 + ((size_t)job->steps + 1) * (1 + job->directions);
    if (!TG_RESERVE(allocator, &strip->rows, rows)) {
        return false;
    }
    float rate = job->length ? (float)job->steps / (float)job->length : 0;
    strip->rows.items[0] =
        (tg_texel){{job->steps + 1, job->directions, tg_float_bits(job->pitch), tg_float_bits(rate)}};
    strip->rows.count = (uint32_t)rows;
    return true;
}

bool tg_bake_strip(tg_core *core, const tg_crowd *crowd, uint32_t sequence, uint32_t ring) {
    const throng_allocator *allocator = &core->allocator;
    const tg_impostors *impostors = crowd->impostors;
    const tg_model *model = &crowd->resolved_model->model;
    const throng_outfit outfit = impostors->outfits.items[sequence / impostors->clip_count].outfit;
    tg_strip *strip = &impostors->sequences.items[sequence].strips[ring];
    uint32_t frames = strip->frames;
    bake_job *job = tg_alloc_zeroed(allocator, 1, sizeof *job);
    if (!job) {
        return false;
    }
    job->impostors = impostors;
    job->axes = tg_upright_axes(model);
    job->clip = sequence % impostors->clip_count - 1;
    job->steps = frames - 1;
    job->length = length_of(crowd, sequence);
    job->pitch = ((float)ring - (TG_RINGS - 1) / 2.0F) * TG_RING_ANGLE;
    job->directions = (uint32_t)TG_MAX(lroundf((float)strip->directions * cosf(job->pitch)), 1);
    uint32_t pieces = TG_MIN(tg_jobs_workers(core->jobs) + 1, TG_MIN(frames - strip->frames_baked, MOST_PIECES));
    bool baked = strip->frames_baked > 0 || start_strip(allocator, job, strip);
    for (uint32_t i = 0; baked && i < pieces; i++) {
        baked = tg_start_picture_baker(&job->pieces[i].baker, allocator, model,
                                       (tg_picture_content){impostors->level, outfit.skin, outfit.hidden_meshes});
    }
    job->key = tg_alloc_zeroed(allocator, job->pieces[0].baker.vertices.count, sizeof *job->key);
    baked = baked && job->key && bake_batch(core, job, pieces, strip);
    if (strip->frames_baked == frames) {
        find_motion(strip->rows.items + 1, frames);
    }
    strip->least_bytes = TG_MAX(strip->least_bytes, strip->rows.count * sizeof(tg_texel));
    for (uint32_t i = 0; i < pieces; i++) {
        tg_release_picture_baker(&job->pieces[i].baker);
        TG_RELEASE(allocator, &job->pieces[i].rows);
    }
    TG_FREE_ALL(allocator, job->key, job);
    return baked;
}
