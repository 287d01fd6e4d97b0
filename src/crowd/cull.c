/* Which chunks a view sees, and at what level of detail. */
#include "crowd/crowd.h"

enum { CULLED = THRONG_MAX_DETAIL_LEVELS, PLANES = 6 };

typedef struct plane {
    throng_vec3 normal, reach; /* the second is the first without its signs */
    float offset;
} plane;

/* w plus a multiple of one of x, y and z, in clip space. */
static plane clip_plane(const float *m, int row, float sign) {
    throng_vec3 normal = {m[3] + sign * m[row], m[7] + sign * m[4 + row], m[11] + sign * m[8 + row]};
    return (plane){normal, {fabsf(normal.x), fabsf(normal.y), fabsf(normal.z)}, m[15] + sign * m[12 + row]};
}

typedef struct judge {
    plane sides[PLANES];
    int side_count;
    plane depth;
    float margin;
    float distances[THRONG_MAX_DETAIL_LEVELS]; /* the w from which each level serves a member of scale 1 */
    uint32_t level_count;
} judge;

static judge make_judge(const tg_model *model, const tg_sight *sight) {
    judge made = {.depth = clip_plane(sight->detail_projection, 0, 0),
                  .margin = sight->margin,
                  .level_count = model->level_count};
    for (; sight->view_projection && made.side_count < PLANES; made.side_count++) {
        made.sides[made.side_count] =
            clip_plane(sight->view_projection, made.side_count / 2, made.side_count % 2 ? -1 : 1);
    }
    const float *m = sight->detail_projection;
    float pixels_per_unit = tg_length((throng_vec3){m[1], m[5], m[9]}) * sight->detail_height / 2;
    for (uint32_t level = 0; level < model->level_count; level++) {
        made.distances[level] = model->level_errors[level] * pixels_per_unit;
    }
    return made;
}

static uint8_t level_of(const judge *by, const tg_extent *extent) {
    throng_vec3 center = tg_volume_center(extent->box);
    throng_vec3 half = tg_subtract(tg_volume_grown(extent->box, by->margin).max, center);
    for (int i = 0; i < by->side_count; i++) {
        const plane *side = &by->sides[i];
        if (tg_dot(side->normal, center) + tg_dot(side->reach, half) + side->offset < 0) {
            return CULLED;
        }
    }
    float nearest = tg_dot(by->depth.normal, center) - tg_dot(by->depth.reach, half) + by->depth.offset;
    uint8_t level = 0;
    while (level + 1U < by->level_count && nearest >= by->distances[level + 1] * extent->scale) {
        level++;
    }
    return level;
}

static bool send_roster(tg_gpu *gpu, tg_crowd *crowd, tg_buffer *buffer, tg_error *error) {
    uint32_t next[THRONG_MAX_DETAIL_LEVELS];
    uint32_t total = 0;
    for (uint32_t level = 0; level < THRONG_MAX_DETAIL_LEVELS; level++) {
        next[level] = total;
        total += crowd->stats.drawn[level];
    }
    if (total == 0) {
        return true;
    }
    if (!TG_RESERVE(gpu->allocator, &crowd->roster, crowd->shown)) {
        return TG_FAIL_MEMORY(error);
    }
    if (tg_gpu_bytes_of(gpu, &buffer->object) < total * sizeof(uint32_t)) {
        tg_gpu_destroy_buffer(gpu, buffer);
        if (!tg_gpu_create_buffer(gpu, buffer, crowd->roster.capacity * sizeof(uint32_t), error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        uint8_t level = crowd->levels.items[i];
        tg_span members = crowd->chunks.items[i].members;
        if (level != CULLED) {
            memcpy(crowd->roster.items + next[level], crowd->order.items + members.first,
                   members.count * sizeof(uint32_t));
            next[level] += members.count;
        }
    }
    tg_gpu_write_buffer(gpu, buffer, crowd->roster.items, total * sizeof(uint32_t));
    return true;
}

const tg_buffer *tg_call_roster(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, const tg_sight *sight,
                                uint32_t *looks, tg_error *error) {
    if (!TG_RESERVE(gpu->allocator, &crowd->levels, crowd->chunks.count + 1)) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    judge by = make_judge(model, sight);
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        const tg_chunk *chunk = &crowd->chunks.items[i];
        uint8_t level = chunk->members.count ? level_of(&by, &chunk->extent) : CULLED;
        crowd->levels.items[i] = level;
        if (level != CULLED) {
            crowd->stats.drawn[level] += chunk->members.count;
            *looks |= chunk->extent.looks;
        }
    }
    /* A game draws its views in the same order each frame, so the nth draw finds the roster that it left. */
    tg_roster *roster = &crowd->rosters[crowd->draws_this_frame++ % TG_ROSTERS];
    uint64_t hash = tg_hash(crowd->levels.items, crowd->chunks.count, crowd->membership);
    if ((hash != roster->hash || !tg_gpu_has(gpu, &roster->buffer.object)) &&
        !send_roster(gpu, crowd, &roster->buffer, error)) {
        return NULL;
    }
    roster->hash = hash;
    return &roster->buffer;
}
