#include "content/model/model.h"

void tg_model_init(tg_model *model, const throng_allocator *allocator, const throng_limits *limits) {
    *model = (tg_model){0};
    tg_sheet_init(&model->timeline, allocator, limits);
}

void tg_model_release(tg_model *model) {
    const throng_allocator *allocator = model->timeline.allocator;
    for (uint32_t i = 0; i < model->textures.count; i++) {
        tg_free(allocator, model->textures.items[i].pixels);
    }
    TG_RELEASE(allocator, &model->vertices);
    TG_RELEASE(allocator, &model->seam_vertices);
    TG_RELEASE(allocator, &model->second_uvs);
    TG_RELEASE(allocator, &model->indices);
    TG_RELEASE(allocator, &model->influences);
    TG_RELEASE(allocator, &model->bones);
    TG_RELEASE(allocator, &model->surfaces);
    TG_RELEASE(allocator, &model->textures);
    TG_RELEASE(allocator, &model->meshes);
    TG_RELEASE(allocator, &model->skins);
    TG_RELEASE(allocator, &model->looks);
    tg_stacks_release(allocator, &model->stacks);
    TG_RELEASE(allocator, &model->materials);
    TG_RELEASE(allocator, &model->material_surfaces);
    TG_RELEASE(allocator, &model->nodes);
    TG_RELEASE(allocator, &model->node_parents);
    TG_RELEASE(allocator, &model->bone_nodes);
    TG_RELEASE(allocator, &model->marker_nodes);
    TG_RELEASE(allocator, &model->markers);
    TG_RELEASE(allocator, &model->marker_offsets);
    TG_RELEASE(allocator, &model->clips);
    TG_RELEASE(allocator, &model->poses);
    TG_RELEASE(allocator, &model->marker_poses);
    TG_RELEASE(allocator, &model->travel);
    tg_sheet_release(&model->timeline);
}

bool tg_model_add_clip(tg_model *model, const char *name, throng_mode mode, const tg_baked_clip *clip,
                       const throng_time *times, tg_error *error) {
    tg_clip *added = tg_sheet_add_clip(&model->timeline, name, error);
    if (!added) {
        return false;
    }
    added->mode = TG_OR(mode, THRONG_MODE_LOOP);
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        if (i == 0 ? times[i] != 0 : times[i] <= times[i - 1]) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "clip \"%s\": its frames are out of order", added->name);
        }
        if (!tg_sheet_add_frame(&model->timeline, i == 0 ? 0 : times[i] - times[i - 1], error)) {
            return false;
        }
    }
    return tg_sheet_add_frame(&model->timeline, 0, error) &&
           (TG_PUSH(model->timeline.allocator, &model->clips, *clip) || TG_FAIL_MEMORY(error));
}

/* The timeline's frame i + 1 starts at baked frame i. */
bool tg_model_add_event(tg_model *model, uint32_t clip, uint32_t frame, const char *name, tg_error *error) {
    tg_sheet *timeline = &model->timeline;
    if (clip >= model->clips.count || frame > model->clips.items[clip].frames.count) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "event \"%s\" is outside its clip", name);
    }
    tg_frame *starting = &timeline->frames.items[timeline->clips.items[clip].frames.first + frame];
    return tg_sheet_add_event(timeline, &starting->events, name, error);
}

bool tg_model_add_name(tg_model *model, tg_model_names *names, const char *name) {
    const char *copy = tg_sheet_text(&model->timeline, name);
    return copy && TG_PUSH(model->timeline.allocator, names, copy);
}

uint32_t tg_model_find_name(const tg_model_names *names, const char *name) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return i;
        }
    }
    return TG_NONE;
}

static bool add_only_skin(tg_model *model) {
    bool added = tg_model_add_name(model, &model->skins, "default");
    for (uint32_t i = 0; added && i < model->surfaces.count; i++) {
        tg_look look = tg_plain_look();
        look.maps[TG_BASE_COLOR_MAP].texture = model->surfaces.items[i].texture;
        look.cutoff = model->surfaces.items[i].cutoff;
        added = TG_PUSH(model->timeline.allocator, &model->looks, look);
    }
    return added;
}

static bool box_is_valid(throng_box box) {
    return tg_vec3_is_finite(box.min) && tg_vec3_is_finite(box.max) && box.min.x <= box.max.x &&
           box.min.y <= box.max.y && box.min.z <= box.max.z;
}

static bool clip_is_valid(const tg_model *model, const tg_baked_clip *clip) {
    return clip->frames.count > 0 && tg_span_fits(clip->frames, model->travel.count) && box_is_valid(clip->bounds) &&
           box_is_valid(clip->blend_bounds) && isfinite(clip->error);
}

static bool frames_are_valid(const tg_model *model) {
    uint64_t frames = model->travel.count;
    bool valid = model->poses.count == frames * tg_pose_stride(model) &&
                 model->marker_poses.count == frames * tg_marker_stride(model) && clip_is_valid(model, &model->rest);
    for (uint32_t i = 0; valid && i < model->markers.count; i++) {
        valid = i < model->marker_offsets.count && tg_vec3_is_finite(model->marker_offsets.items[i]);
    }
    for (size_t i = 0; valid && i < frames; i++) {
        valid = tg_vec3_is_finite(model->travel.items[i]) &&
                tg_frame_is_valid(&model->poses.items[i * tg_pose_stride(model)]) &&
                tg_frame_is_valid(&model->marker_poses.items[i * tg_marker_stride(model)]);
    }
    for (uint32_t i = 0; valid && i < model->clips.count; i++) {
        valid = clip_is_valid(model, &model->clips.items[i]);
    }
    return valid;
}

static bool skin_is_valid(const tg_model *model) {
    uint32_t bones = model->bones.count;
    bool valid = bones <= TG_MAX_BONES;
    for (uint32_t i = 0; valid && i < bones; i++) {
        valid = tg_vec3_is_finite(model->bones.items[i].pivot) && isfinite(model->bones.items[i].unit);
    }
    for (uint32_t i = 0; valid && i < model->influences.count; i++) {
        valid = model->influences.items[i].bone < bones;
    }
    for (size_t i = 0; valid && i < tg_indexed_vertices(model); i++) {
        const tg_vertex *vertex = tg_vertex_at(model, i);
        valid = tg_span_fits((tg_span){vertex->more, vertex->flags & TG_MAX_INFLUENCES}, model->influences.count);
        for (uint32_t near = 0; near < TG_NEAR_INFLUENCES; near++) {
            valid = valid && (vertex->bones[near / 2] >> (near % 2 * 16) & 0xFFFF) < bones;
        }
    }
    return valid;
}

static bool surfaces_are_valid(const tg_model *model) {
    bool valid = model->surfaces.count > 0 && model->level_count > 0 && model->level_count <= THRONG_MAX_DETAIL_LEVELS;
    for (uint32_t i = 0; valid && i < model->indices.count; i++) {
        valid = model->indices.items[i] < tg_indexed_vertices(model);
    }
    for (uint32_t i = 0; valid && model->encoding == THRONG_ENCODING_VERTEX && i < model->seam_vertices.count; i++) {
        valid = model->seam_vertices.items[i].more < model->vertices.count;
    }
    for (uint32_t i = 0; valid && i < model->surfaces.count; i++) {
        const tg_surface *surface = &model->surfaces.items[i];
        valid = surface->texture == TG_NONE || surface->texture < model->textures.count;
        for (uint32_t level = 0; level < model->level_count; level++) {
            valid = valid && tg_span_fits(surface->levels[level], model->indices.count) &&
                    surface->levels[level].count % 3 == 0 && isfinite(model->level_errors[level]);
        }
        for (uint32_t corner = 0; valid && corner < surface->levels[0].count; corner++) {
            valid = model->indices.items[surface->levels[0].first + corner] < model->vertices.count;
        }
    }
    return valid;
}

static bool looks_are_valid(const tg_model *model) {
    bool valid = model->skins.count <= TG_MAX_SKINS && model->material_surfaces.count == model->materials.count &&
                 model->looks.count == (uint64_t)model->surfaces.count * model->skins.count &&
                 (model->second_uvs.count == 0 || model->second_uvs.count == tg_indexed_vertices(model));
    for (size_t i = 0; valid && i < (size_t)model->looks.count * TG_MAP_KINDS; i++) {
        const tg_surface_map *map = &model->looks.items[i / TG_MAP_KINDS].maps[i % TG_MAP_KINDS];
        valid = (map->texture == TG_NONE || map->texture < model->textures.count) &&
                map->second_uv <= (model->second_uvs.count > 0);
    }
    for (uint32_t i = 0; valid && i < model->materials.count; i++) {
        valid = model->material_surfaces.items[i] < model->surfaces.count;
    }
    for (size_t i = 0; valid && i < tg_indexed_vertices(model); i++) {
        valid = tg_vertex_mesh(tg_vertex_at(model, i)) < TG_OR(model->meshes.count, 1);
    }
    return valid;
}

static bool lead_to_nodes(const tg_model *model, const tg_indices *indices, uint32_t count) {
    bool valid = indices->count == (model->nodes.count ? count : 0);
    for (uint32_t i = 0; valid && i < indices->count; i++) {
        valid = indices->items[i] < model->nodes.count;
    }
    return valid;
}

static bool nodes_are_valid(const tg_model *model) {
    bool valid = model->node_parents.count == model->nodes.count;
    for (uint32_t i = 0; valid && i < model->nodes.count; i++) {
        valid = model->node_parents.items[i] == TG_NONE || model->node_parents.items[i] < i;
    }
    return valid && lead_to_nodes(model, &model->bone_nodes, model->bones.count) &&
           lead_to_nodes(model, &model->marker_nodes, model->markers.count);
}

bool tg_model_finish(tg_model *model, tg_error *error) {
    if (model->skins.count == 0 && !add_only_skin(model)) {
        return TG_FAIL_MEMORY(error);
    }
    bool bones = model->encoding == THRONG_ENCODING_BONE;
    if (!bones && model->encoding != THRONG_ENCODING_VERTEX) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "encoding %u is unknown", (unsigned)model->encoding);
    }
    if (!(model->diagonal > 0) || !isfinite(model->diagonal + model->max_error) || !tg_vec3_is_finite(model->up)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its size is not a finite number");
    }
    const char *broken = !surfaces_are_valid(model)       ? "triangles"
                         : !looks_are_valid(model)        ? "surfaces"
                         : !nodes_are_valid(model)        ? "nodes"
                         : bones && !skin_is_valid(model) ? "bones"
                         : !frames_are_valid(model)       ? "frames"
                                                          : NULL;
    if (broken) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its %s hold a number that is out of range", broken);
    }
    for (uint32_t i = 0; !bones && i < model->vertices.count; i++) {
        model->vertices.items[i].more = i;
    }
    if (!tg_stack_looks(model->timeline.allocator, model->looks.items, model->surfaces.count, model->skins.count,
                        &model->stacks)) {
        return TG_FAIL_MEMORY(error);
    }
    return tg_sheet_finish(&model->timeline, error);
}

tg_between tg_model_frames_at(const tg_model *model, uint32_t clip, throng_time time) {
    tg_span frames = tg_baked_clip_at(model, clip)->frames;
    tg_between at = clip == TG_NONE ? (tg_between){0} : tg_find_time(tg_clip_times(model, clip), frames.count, time);
    return (tg_between){frames.first + at.first, frames.first + at.second, at.fraction};
}

throng_vec3 tg_model_travel(const tg_model *model, tg_between frames) {
    return tg_lerp(model->travel.items[frames.first], model->travel.items[frames.second], frames.fraction);
}

tg_joint tg_model_marker(const tg_model *model, tg_between frames, uint32_t marker) {
    size_t stride = tg_marker_stride(model);
    tg_joint first = tg_decode_joint(&model->marker_poses.items[frames.first * stride], marker, false);
    tg_joint second = tg_decode_joint(&model->marker_poses.items[frames.second * stride], marker, false);
    return tg_joint_lerp(&first, &second, frames.fraction);
}

tg_matrix tg_marker_matrix(const tg_joint *joint, throng_vec3 offset) {
    tg_matrix matrix = tg_matrix_of_joint(joint);
    matrix.origin = tg_transform_point(&matrix, offset);
    return matrix;
}

tg_matrix tg_bone_matrix(const tg_bone *bone, const tg_joint *joint) {
    tg_matrix moved = tg_matrix_of_joint(joint);
    float unit = bone->unit;
    tg_matrix centred = {{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}, tg_times(bone->pivot, -unit)};
    return tg_matrix_multiply(&moved, &centred);
}

size_t tg_model_animation_bytes(const tg_model *model) {
    size_t texels =
        (size_t)model->poses.count + model->travel.count + model->bones.count + 3 * ((size_t)model->clips.count + 1);
    return texels * sizeof(tg_pose_texel);
}

const char *tg_model_advice(const tg_model *model) {
    return model->encoding == THRONG_ENCODING_VERTEX
               ? "bake it with --mode bone, a larger --max-error, fewer clips (--clip) or fewer meshes (--leave-out)"
               : "bake it with a larger --max-error, fewer clips (--clip) or fewer meshes (--leave-out)";
}

uint32_t tg_model_triangles(const tg_model *model, uint32_t level) {
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < model->surfaces.count; i++) {
        triangles += model->surfaces.items[i].levels[level].count / 3;
    }
    return triangles;
}
