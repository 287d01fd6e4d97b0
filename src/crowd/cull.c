/* Frustum culling and level of detail (LOD) for chunks, and the instance buffer that results. */
#include "crowd/impostor/impostor.h"
#include "crowd/movers.h"

enum { PLANES = 6 };

typedef struct plane {
    throng_vec3 normal, abs_normal;
    float offset;
} plane;

/* A multiple of w plus a multiple of one of x, y and z, in clip space. */
static plane clip_plane(const float *m, float w, int row, float sign) {
    throng_vec3 normal = {w * m[3] + sign * m[row], w * m[7] + sign * m[4 + row], w * m[11] + sign * m[8 + row]};
    return (plane){normal, {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)}, w * m[15] + sign * m[12 + row]};
}

typedef struct frustum {
    plane sides[PLANES];
    int side_count;
    plane depth;
    float margin;
    float pixels_per_unit;                     /* where w is 1 */
    float distances[THRONG_MAX_DETAIL_LEVELS]; /* the least clip w at which a member of scale 1 may use each level */
    uint32_t level_count;
} frustum;

static frustum make_frustum(const tg_model *model, const tg_crowd_cull_params *params) {
    frustum made = {.depth = clip_plane(params->detail_projection, 1, 0, 0),
                    .margin = params->margin,
                    .level_count = model->level_count};
    for (; params->view_projection && made.side_count < PLANES; made.side_count++) {
        const float w = made.side_count == 4 && params->zero_to_one ? 0 : 1;
        made.sides[made.side_count] =
            clip_plane(params->view_projection, w, made.side_count / 2, made.side_count % 2 ? -1 : 1);
    }
    const float *m = params->detail_projection;
    made.pixels_per_unit = tg_length((throng_vec3){m[1], m[5], m[9]}) * params->detail_height / 2;
    for (uint32_t level = 0; level < model->level_count; level++) {
        made.distances[level] = model->level_errors[level] * made.pixels_per_unit;
    }
    return made;
}

static uint8_t level_of(const frustum *view, const tg_crowd_bounds *bounds) {
    throng_vec3 center = tg_volume_center(bounds->box);
    throng_vec3 half = tg_subtract(tg_volume_grown(bounds->box, view->margin).max, center);
    for (int i = 0; i < view->side_count; i++) {
        const plane *side = &view->sides[i];
        if (tg_dot(side->normal, center) + tg_dot(side->abs_normal, half) + side->offset < 0) {
            return TG_CHUNK_CULLED;
        }
    }
    float nearest = tg_dot(view->depth.normal, center) - tg_dot(view->depth.abs_normal, half) + view->depth.offset;
    uint8_t level = 0;
    while (level + 1U < view->level_count && nearest >= view->distances[level + 1] * bounds->scale) {
        level++;
    }
    return level;
}

static bool is_in_view(const void *view, const tg_crowd_bounds *bounds) {
    return level_of(view, bounds) != TG_CHUNK_CULLED;
}

static bool upload_instances(tg_gpu *gpu, tg_crowd *crowd, tg_buffer *buffer, tg_error *error) {
    uint32_t next[THRONG_MAX_DETAIL_LEVELS];
    uint32_t total = 0;
    for (uint32_t level = 0; level < THRONG_MAX_DETAIL_LEVELS; level++) {
        next[level] = total;
        total += crowd->stats.drawn[level];
    }
    if (total == 0) {
        return true;
    }
    if (!TG_RESERVE(gpu->allocator, &crowd->instances, crowd->chunked_count)) {
        return TG_FAIL_MEMORY(error);
    }
    if (tg_gpu_bytes_of(gpu, &buffer->object) < total * sizeof(uint32_t)) {
        tg_gpu_destroy_buffer(gpu, buffer);
        if (!tg_gpu_create_buffer(gpu, buffer, crowd->instances.capacity * sizeof(uint32_t), error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        uint8_t level = crowd->levels.items[i];
        tg_span members = crowd->chunks.items[i].members;
        if (level != TG_CHUNK_CULLED) {
            memcpy(crowd->instances.items + next[level], crowd->order.items + members.first,
                   members.count * sizeof(uint32_t));
            next[level] += members.count;
        }
    }
    tg_gpu_write_buffer(gpu, buffer, crowd->instances.items, total * sizeof(uint32_t));
    return true;
}

const tg_buffer *tg_cull_crowd(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, const tg_crowd_cull_params *params,
                               uint32_t *draw_flags, tg_error *error) {
    if (!TG_RESERVE(gpu->allocator, &crowd->levels, crowd->chunks.count + 1)) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    frustum view = make_frustum(model, params);
    if (THRONG_WITH_MOVEMENT) {
        tg_follow_movers(crowd, is_in_view, &view);
    }
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        const tg_crowd_chunk *chunk = &crowd->chunks.items[i];
        crowd->levels.items[i] = chunk->members.count ? level_of(&view, &chunk->bounds) : TG_CHUNK_CULLED;
    }
    const float *m = params->detail_projection;
    if (!tg_cull_far(params->distant, (float[]){m[3], m[7], m[11], m[15]}, view.pixels_per_unit, error)) {
        return NULL;
    }
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        const tg_crowd_chunk *chunk = &crowd->chunks.items[i];
        uint8_t level = crowd->levels.items[i];
        if (level != TG_CHUNK_CULLED) {
            crowd->stats.drawn[level] += chunk->members.count;
            *draw_flags |= chunk->bounds.draw_flags;
        }
    }
    /* A game draws its views in the same order each frame, so the nth draw reuses the nth buffer. */
    tg_instance_buffer *cached = &crowd->instance_buffers[crowd->draws_this_frame++ % TG_INSTANCE_BUFFERS];
    uint64_t hash = tg_hash(crowd->levels.items, crowd->chunks.count, crowd->order_version);
    if ((hash != cached->hash || !tg_gpu_has(gpu, &cached->buffer.object)) &&
        !upload_instances(gpu, crowd, &cached->buffer, error)) {
        return NULL;
    }
    cached->hash = hash;
    return &cached->buffer;
}

uint32_t tg_crowd_instances(const tg_crowd *crowd) {
    uint32_t count = 0;
    for (uint32_t level = 0; level < THRONG_MAX_DETAIL_LEVELS; level++) {
        count += crowd->stats.drawn[level];
    }
    return count;
}

tg_span tg_level_in_batch(const tg_crowd *crowd, uint32_t level, tg_span batch) {
    uint32_t start = 0;
    for (uint32_t finer = 0; finer < level; finer++) {
        start += crowd->stats.drawn[finer];
    }
    uint32_t end = TG_MIN(start + crowd->stats.drawn[level], batch.first + batch.count);
    start = TG_MAX(start, batch.first);
    return (tg_span){start - batch.first, end > start ? end - start : 0};
}
