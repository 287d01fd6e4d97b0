/* Sorts the chunks in view into meshes, impostors, both, and those beyond the cut-off. shaders/fade.glsl then dithers
 * each member by its own distance. */
#include "crowd/impostor/impostor.h"

/* The change to an impostor starts where one of its pixels covers this share of the error allowed. */
#define PIXEL_ERROR 0.8F

/* It ends this many times further away. */
#define CHANGE_END 1.2F

/* The share of the far distance over which a member fades out. */
#define FADE_OUT 0.1F

/* Whether none, some or all of a chunk's members are far enough to be impostors. */
enum { NEAR_ZONE, MIXED_ZONE, FAR_ZONE };

typedef struct w_range {
    float least, most;
} w_range;

static w_range w_of(const float depth[4], const tg_crowd_bounds *bounds, float gap) {
    throng_vec3 normal = tg_vec3(depth);
    throng_vec3 center = tg_volume_center(bounds->box);
    throng_vec3 half = tg_subtract(tg_volume_grown(bounds->box, gap * bounds->scale).max, center);
    float middle = tg_dot(normal, center) + depth[3];
    float reach = fabsf(normal.x) * half.x + fabsf(normal.y) * half.y + fabsf(normal.z) * half.z;
    return (w_range){middle - reach, middle + reach};
}

static void cut_off(tg_far_job *job) {
    const tg_crowd *crowd = job->crowd;
    float limit = job->pass->max_distance * tg_length(tg_vec3(job->detail_w));
    if (!(limit > 0 && limit < INFINITY)) {
        return;
    }
    job->fades[2] = limit * (1 - FADE_OUT);
    job->fades[3] = 1 / (limit * FADE_OUT);
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        uint8_t *level = &crowd->levels.items[i];
        w_range w = w_of(job->detail_w, &crowd->chunks.items[i].bounds, 0);
        *level = w.least >= limit ? TG_CHUNK_CULLED : *level;
        job->first_dithered = w.most > job->fades[2] ? TG_MIN(job->first_dithered, *level) : job->first_dithered;
    }
}

/* The ring from which the chunk's first member is seen. A member that leans another way takes the nearest there is. */
static uint32_t ring_of(const tg_far_job *job, const tg_crowd_chunk *chunk, throng_vec3 model_up) {
    const tg_crowd *crowd = job->crowd;
    tg_matrix turn = tg_turning_matrix(crowd->places.items[crowd->order.items[chunk->members.first]].rotation);
    throng_vec3 to_eye =
        job->eye[3] != 0 ? tg_subtract(tg_vec3(job->eye), tg_volume_center(chunk->bounds.box)) : job->to_camera;
    float rise = tg_dot(tg_transform_vector(&turn, model_up), tg_direction(to_eye, job->to_camera));
    return tg_ring_at(asinf(rise > -1 ? TG_MIN(rise, 1) : -1));
}

/* Returns the rings that are needed, as bits, and sets the one that most members are seen from. */
static uint32_t find_zones(const tg_far_job *job, float start, uint32_t *best) {
    const tg_crowd *crowd = job->crowd;
    tg_impostors *impostors = crowd->impostors;
    throng_vec3 up = tg_upright_axes(&crowd->resolved_model->model).y;
    uint32_t members[TG_RINGS] = {0};
    uint32_t rings = 0;
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        const tg_crowd_chunk *chunk = &crowd->chunks.items[i];
        impostors->zones.items[i] = NEAR_ZONE;
        if (crowd->levels.items[i] == TG_CHUNK_CULLED) {
            continue;
        }
        w_range w = w_of(job->detail_w, &chunk->bounds, impostors->origin_gap);
        if (w.most > start * impostors->least_scale) {
            uint32_t ring = ring_of(job, chunk, up);
            impostors->zones.items[i] = w.least >= start * CHANGE_END * chunk->bounds.scale ? FAR_ZONE : MIXED_ZONE;
            members[ring] += chunk->members.count;
            rings |= 1U << ring;
            *best = members[ring] > members[*best] ? ring : *best;
        }
    }
    return rings;
}

/* Joins the members to the last run where they follow it. */
static bool add_runs(const throng_allocator *allocator, tg_impostors *impostors, tg_span members) {
    tg_span *last = impostors->runs.count ? &impostors->runs.items[impostors->runs.count - 1] : NULL;
    if (last && last->first + last->count == members.first) {
        members = (tg_span){last->first, last->count + members.count};
        impostors->runs.count--;
    }
    for (uint32_t taken = 0; taken < members.count; taken += TG_IMPOSTOR_RUN) {
        tg_span run = {members.first + taken, TG_MIN(members.count - taken, TG_IMPOSTOR_RUN)};
        if (!TG_PUSH(allocator, &impostors->runs, run)) {
            return false;
        }
    }
    return true;
}

/* While some pictures are lacking, each chunk is all meshes or all impostors, and nothing is dithered between them. */
static bool list_runs(tg_far_job *job, bool complete) {
    tg_crowd *crowd = job->crowd;
    tg_impostors *impostors = crowd->impostors;
    impostors->runs.count = 0;
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        const tg_crowd_chunk *chunk = &crowd->chunks.items[i];
        uint8_t zone = impostors->zones.items[i];
        if (zone == NEAR_ZONE || (zone == MIXED_ZONE && !complete)) {
            continue;
        }
        if (!complete && !tg_chunk_has_pictures(crowd, chunk)) {
            crowd->stats.impostors_late += chunk->members.count;
            continue;
        }
        if (!add_runs(&job->context->core.allocator, impostors, chunk->members)) {
            return false;
        }
        crowd->stats.impostors += chunk->members.count;
        crowd->levels.items[i] = zone == FAR_ZONE ? TG_CHUNK_CULLED : crowd->levels.items[i];
        job->first_dithered = TG_MIN(job->first_dithered, crowd->levels.items[i]);
    }
    return true;
}

static bool upload_order(tg_gpu *gpu, const tg_crowd *crowd, tg_error *error) {
    tg_impostors *impostors = crowd->impostors;
    uint32_t rows = crowd->order.count / 4 + 1;
    uint32_t held = tg_table_capacity(gpu, &impostors->order);
    if (rows <= held && impostors->order_version == crowd->order_version && !impostors->outfits_changed) {
        return true;
    }
    impostors->outfits_changed = true;
    if (rows > held && !tg_table_create(gpu, &impostors->order, rows + held / 4, error)) {
        return false;
    }
    uint32_t *words = tg_alloc_zeroed(gpu->allocator, rows, sizeof(tg_texel));
    if (!words) {
        return TG_FAIL_MEMORY(error);
    }
    memcpy(words, crowd->order.items, crowd->order.count * sizeof *words);
    for (uint32_t i = 0; impostors->outfits.count > 1 && i < crowd->order.count; i++) {
        words[i] |= impostors->members.items[words[i]].sequences[0] / impostors->clip_count << TG_HANDLE_INDEX_BITS;
    }
    tg_table_update(gpu, &impostors->order, 0, words, rows);
    tg_free(gpu->allocator, words);
    impostors->order_version = crowd->order_version;
    impostors->outfits_changed = false;
    return true;
}

static bool upload_indices(tg_gpu *gpu, tg_buffer *buffer, tg_error *error) {
    static const uint8_t corners[] = {0, 1, 2, 2, 1, 3};
    uint32_t indices[6 * TG_IMPOSTOR_RUN];
    if (tg_gpu_has(gpu, &buffer->object)) {
        return true;
    }
    for (uint32_t i = 0; i < TG_COUNT(indices); i++) {
        indices[i] = i / 6 * 4 + corners[i % 6];
    }
    buffer->indices = true;
    return tg_gpu_upload_buffer(gpu, buffer, indices, sizeof indices, error);
}

static bool upload_runs(tg_far_job *job, tg_error *error) {
    tg_gpu *gpu = &job->context->gpu;
    tg_impostors *impostors = job->crowd->impostors;
    tg_instance_buffer *cached = &impostors->run_buffers[job->crowd->draws_this_frame % TG_INSTANCE_BUFFERS];
    size_t bytes = impostors->runs.count * sizeof(tg_span);
    uint64_t hash = tg_hash(impostors->runs.items, bytes, 0);
    bool outgrown = tg_gpu_bytes_of(gpu, &cached->buffer.object) < bytes;
    if (outgrown) {
        tg_gpu_destroy_buffer(gpu, &cached->buffer);
        if (!tg_gpu_create_buffer(gpu, &cached->buffer, impostors->runs.capacity * sizeof(tg_span), error)) {
            return false;
        }
    }
    if (outgrown || hash != cached->hash) {
        tg_gpu_write_buffer(gpu, &cached->buffer, impostors->runs.items, bytes);
    }
    cached->hash = hash;
    job->runs = &cached->buffer;
    return upload_indices(gpu, &impostors->indices, error);
}

bool tg_cull_far(tg_far_job *job, const float depth[4], float pixels_per_unit, tg_error *error) {
    tg_crowd *crowd = job->crowd;
    tg_impostors *impostors = crowd->impostors;
    memcpy(job->detail_w, depth, sizeof job->detail_w);
    job->first_dithered = TG_CHUNK_CULLED;
    cut_off(job);
    if (!impostors) {
        return true;
    }
    if (!TG_RESERVE(&job->context->core.allocator, &impostors->zones, crowd->chunks.count)) {
        return TG_FAIL_MEMORY(error);
    }
    float start = impostors->pixel_size / PIXEL_ERROR * pixels_per_unit;
    uint32_t best = 0;
    bool complete = false;
    tg_find_eye(job->scene->view_projection, job->eye);
    uint32_t rings = find_zones(job, start, &best);
    if (rings == 0) {
        return true;
    }
    if (!upload_order(&job->context->gpu, crowd, error) ||
        !tg_require_strips(job->context, crowd, rings, best, &complete, error)) {
        return false;
    }
    if (complete) {
        job->fades[0] = start;
        job->fades[1] = 1 / fmaxf(start * (CHANGE_END - 1), 1e-30F);
        job->least_scale = impostors->least_scale;
    }
    return (list_runs(job, complete) || TG_FAIL_MEMORY(error)) &&
           (impostors->runs.count == 0 || upload_runs(job, error));
}
