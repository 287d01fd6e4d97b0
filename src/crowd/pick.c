/* Picking by a ray: through the chunks' boxes and the members', then nearest first through posed triangles. */
#include "crowd/movers.h"

#include <stdlib.h>

typedef struct near_member {
    float entry; /* where the ray enters its box */
    uint32_t slot;
} near_member;

typedef struct pick_job {
    throng_context *context;
    tg_crowd *crowd;
    const tg_model *model;
    throng_ray ray; /* with a direction of length 1 */
    throng_time now;
    TG_ARRAY(near_member) candidates;
    tg_matrix *bones;
    throng_vec3 *positions;

    throng_member_hit hit;
    uint32_t vertex; /* the nearest to it */
} pick_job;

/* Narrows the span of a ray to where it is between two planes. */
static void clip_to_slab(float origin, float direction, float low, float high, float *enter, float *leave) {
    if (direction != 0) {
        float a = (low - origin) / direction;
        float b = (high - origin) / direction;
        *enter = TG_MAX(*enter, TG_MIN(a, b));
        *leave = TG_MIN(*leave, TG_MAX(a, b));
    } else if (origin < low || origin > high) {
        *leave = -1;
    }
}

/* Negative for a miss. */
static float entry_into(const throng_ray *ray, throng_box box) {
    float enter = 0;
    float leave = INFINITY;
    clip_to_slab(ray->origin.x, ray->direction.x, box.min.x, box.max.x, &enter, &leave);
    clip_to_slab(ray->origin.y, ray->direction.y, box.min.y, box.max.y, &enter, &leave);
    clip_to_slab(ray->origin.z, ray->direction.z, box.min.z, box.max.z, &enter, &leave);
    return enter <= leave ? enter : -1;
}

static bool is_on_ray(const void *ray, const tg_crowd_bounds *bounds) {
    return entry_into(ray, bounds->box) >= 0;
}

static bool find_candidates(pick_job *job) {
    tg_crowd *crowd = job->crowd;
    if (THRONG_WITH_MOVEMENT) {
        tg_follow_movers(crowd, is_on_ray, &job->ray);
    }
    tg_crowd *carriers = tg_crowd_at(job->context, crowd->carriers);
    for (uint32_t i = 0; i < crowd->chunks.count; i++) {
        tg_span members = crowd->chunks.items[i].members;
        if (!members.count || !is_on_ray(&job->ray, &crowd->chunks.items[i].bounds)) {
            continue;
        }
        for (uint32_t at = members.first; at < members.first + members.count; at++) {
            uint32_t slot = crowd->order.items[at];
            throng_box box = carriers ? tg_prop_box(crowd, carriers, slot) : crowd->bounds.items[slot].box;
            near_member found = {entry_into(&job->ray, box), slot};
            if (found.entry >= 0 && !TG_PUSH(&job->context->core.allocator, &job->candidates, found)) {
                return false;
            }
        }
    }
    return true;
}

static int nearest_first(const void *left, const void *right) {
    const near_member *a = left;
    const near_member *b = right;
    return TG_OR(TG_COMPARE(a->entry, b->entry), TG_COMPARE(a->slot, b->slot));
}

static uint32_t wrapped_texel(float coordinate, uint32_t size, uint32_t wrap) {
    float within = wrap == TG_MODEL_REPEAT   ? coordinate - floorf(coordinate)
                   : wrap == TG_MODEL_MIRROR ? 1 - fabsf(1 - (coordinate - 2 * floorf(coordinate / 2)))
                                             : coordinate;
    return within > 0 ? (uint32_t)TG_MIN(within * (float)size, (float)(size - 1)) : 0;
}

/* `shares` are the barycentric coordinates of a point of the triangle. */
static bool is_hole(const tg_model *model, const tg_look *look, const uint32_t *corners, const float *shares) {
    const tg_surface_map *map = &look->maps[TG_BASE_COLOR_MAP];
    throng_vec2 uv = {0};
    float alpha = 0;
    for (int i = 0; i < 3; i++) {
        const tg_vertex *vertex = &model->vertices.items[corners[i]];
        throng_vec2 corner = map->second_uv ? model->second_uvs.items[corners[i]] : vertex->uv;
        uv = (throng_vec2){uv.x + corner.x * shares[i], uv.y + corner.y * shares[i]};
        alpha += (float)(vertex->color >> 24) / 255 * shares[i];
    }
    if (map->texture != TG_NONE) {
        const tg_model_texture *texture = &model->textures.items[map->texture];
        uv = tg_affine_apply(map->transform, uv);
        size_t x = wrapped_texel(uv.x, texture->width, texture->wrap_u);
        size_t y = wrapped_texel(uv.y, texture->height, texture->wrap_v);
        alpha *= (float)texture->pixels[(y * texture->width + x) * 4 + 3] / 255;
    }
    return alpha * look->color[3] < look->cutoff;
}

static bool is_hidden(const tg_vertex *vertex, uint64_t hidden_meshes) {
    return tg_vertex_mesh(vertex) < THRONG_OUTFIT_MESHES && hidden_meshes >> tg_vertex_mesh(vertex) & 1;
}

/* The positions are relative to the ray's origin. Each edge's share is worked out alike for the two triangles that have
 * it, so no ray slips between them. `facing` is -1 for a mirror image. */
static void test_surface(pick_job *job, uint32_t slot, uint32_t index, float facing) {
    const tg_model *model = job->model;
    const tg_surface *surface = &model->surfaces.items[index];
    throng_outfit outfit = job->crowd->members.items[slot].outfit;
    const tg_look *look = tg_look_of(model, index, outfit.skin < model->skins.count ? outfit.skin : 0);
    for (uint32_t at = 0; at < surface->levels[0].count; at += 3) {
        const uint32_t *corners = &model->indices.items[surface->levels[0].first + at];
        throng_vec3 a = job->positions[corners[0]];
        throng_vec3 b = job->positions[corners[1]];
        throng_vec3 c = job->positions[corners[2]];
        float shares[3] = {b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
        float area = shares[0] + shares[1] + shares[2];
        if (area == 0 || (area * facing > 0 && !(surface->flags & TG_SURFACE_TWO_SIDED))) {
            continue;
        }
        for (int i = 0; i < 3; i++) {
            shares[i] /= area;
        }
        float distance = a.z * shares[0] + b.z * shares[1] + c.z * shares[2];
        if (shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0 && distance >= 0 && distance < job->hit.distance &&
            !is_hidden(&model->vertices.items[corners[0]], outfit.hidden_meshes) &&
            !(look->cutoff > 0 && is_hole(model, look, corners, shares))) {
            job->hit =
                (throng_member_hit){.member = tg_member_handle(job->crowd, slot),
                                    .distance = distance,
                                    .normal = tg_times(tg_cross(tg_subtract(b, a), tg_subtract(c, a)), -1 / area)};
            job->vertex = corners[shares[0] >= TG_MAX(shares[1], shares[2]) ? 0 : shares[1] >= shares[2] ? 1 : 2];
        }
    }
}

static void test_member(pick_job *job, uint32_t slot, const tg_matrix *to_ray) {
    if (tg_member_appearance_at(job->crowd, slot, job->model->up, job->now).tint.a == 0 ||
        tg_member_has_expired(job->crowd, slot, job->now)) {
        return;
    }
    tg_matrix matrix = tg_member_matrix(job->context, job->crowd, slot, job->now);
    tg_crowd_pose pose = tg_member_pose(job->crowd, slot, job->now);
    matrix.origin = tg_subtract(matrix.origin, job->ray.origin);
    matrix = tg_matrix_multiply(to_ray, &matrix);
    tg_pose_positions(&pose, job->bones, job->positions);
    for (uint32_t i = 0; i < job->model->vertices.count; i++) {
        job->positions[i] = tg_transform_point(&matrix, job->positions[i]);
    }
    for (uint32_t i = 0; i < job->model->surfaces.count; i++) {
        test_surface(job, slot, i, tg_determinant(&matrix) < 0 ? -1.0F : 1.0F);
    }
}

static throng_name bone_of(const pick_job *job) {
    const tg_model *model = job->model;
    uint32_t node = model->encoding == THRONG_ENCODING_BONE
                        ? tg_node_of(&model->bone_nodes, model->vertices.items[job->vertex].bones[0] & 0xFFFF)
                        : TG_NONE;
    return node == TG_NONE ? (throng_name){0} : tg_intern(&job->context->registry, model->nodes.items[node]);
}

/* Triangles are tested in the ray's own space, where it runs along z from the origin. */
static void test_candidates(pick_job *job) {
    throng_vec3 z = job->ray.direction;
    throng_vec3 x = tg_perpendicular(z);
    throng_vec3 y = tg_cross(z, x);
    tg_matrix to_ray = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    qsort(job->candidates.items, job->candidates.count, sizeof(near_member), nearest_first);
    job->hit.distance = INFINITY;
    for (uint32_t i = 0; i < job->candidates.count && job->candidates.items[i].entry <= job->hit.distance; i++) {
        test_member(job, job->candidates.items[i].slot, &to_ray);
    }
    if (job->hit.member.id) {
        throng_vec3 normal = tg_transform_vector(&(tg_matrix){x, y, z, {0, 0, 0}}, job->hit.normal);
        job->hit.normal = tg_direction(normal, tg_times(z, -1));
        job->hit.position = tg_add_times(job->ray.origin, z, job->hit.distance);
        job->hit.bone = bone_of(job);
    }
}

throng_result throng_pick_member(throng_context *context, throng_crowd crowd, throng_ray ray, throng_time now,
                                 throng_member_hit *hit) {
    const throng_allocator *allocator = &context->core.allocator;
    pick_job job = {.context = context,
                    .crowd = tg_crowd_for(context, crowd, __func__),
                    .ray = {ray.origin, tg_direction(ray.direction, (throng_vec3){0})},
                    .now = now};
    *hit = (throng_member_hit){0};
    if (!job.crowd) {
        return THRONG_ERROR_HANDLE;
    }
    if (!tg_vec3_is_finite(ray.origin) || tg_largest(job.ray.direction) == 0) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: the ray is not finite, or has no direction",
                               __func__);
    }
    throng_result result = THRONG_OK;
    const tg_loaded_model *loaded = tg_update_crowd(context, job.crowd, now, __func__, &result);
    if (!loaded) {
        return result;
    }
    job.model = &loaded->model;
    bool enough = find_candidates(&job);
    if (enough && job.candidates.count > 0) {
        job.bones = tg_alloc(allocator, job.model->bones.count, sizeof *job.bones);
        job.positions = tg_alloc(allocator, job.model->vertices.count, sizeof *job.positions);
        enough = job.bones && job.positions;
        if (enough) {
            test_candidates(&job);
        }
    }
    *hit = job.hit.member.id ? job.hit : *hit;
    TG_FREE_ALL(allocator, job.candidates.items, job.bones, job.positions);
    return enough ? result : tg_report_memory(&context->core, __func__);
}
