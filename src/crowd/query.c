/* An individual's bounds, markers and root motion, computed on the CPU to match the shader. */
#include "content/model/motion.h"
#include "crowd/movers.h"

enum { LAYERS = THRONG_MOTION_LAYERS };

throng_quat throng_turn(throng_vec3 axis, float radians) {
    throng_vec3 part = tg_times(tg_direction(axis, (throng_vec3){0}), sinf(radians / 2));
    return tg_quat_normalize((throng_quat){part.x, part.y, part.z, cosf(radians / 2)});
}

void tg_find_clips(throng_context *context, const tg_model_slot *slot, const throng_motion *motion,
                   uint32_t clips[LAYERS], throng_result *problem) {
    uint32_t used = tg_layers_in_use(motion);
    for (uint32_t i = 0; i < LAYERS; i++) {
        clips[i] =
            used >> i & 1 ? tg_model_clip(&context->resident, slot, motion->playbacks[i].clip, problem) : TG_NONE;
    }
}

uint32_t tg_find_marker(throng_context *context, const tg_model_slot *slot, throng_name name, throng_result *problem) {
    uint32_t marker = slot->loaded ? tg_map_get(&slot->loaded->markers, name.id) : TG_NONE;
    if (marker != TG_NONE || !slot->loaded) {
        return marker;
    }
    const tg_model *model = &slot->loaded->model;
    tg_suggestion suggestion = {.wanted = TG_OR(throng_name_text(context, name), "")};
    for (uint32_t i = 0; i < model->markers.count; i++) {
        tg_suggest(&suggestion, model->markers.items[i]);
    }
    *problem = tg_report_error(&context->core, THRONG_ERROR_NOT_FOUND,
                               "%s: it has no bone '%s' among its markers" TG_SUGGESTION_FORMAT, slot->asset.path,
                               suggestion.wanted, TG_SUGGESTION_ARGUMENTS(suggestion));
    return TG_NONE;
}

/* Adds a marker's node to the mask, with the marker of its parent. */
static throng_result add_to_mask(throng_context *context, const tg_model_slot *slot, uint32_t marker,
                                 tg_overlay *overlay) {
    const tg_model *model = &slot->loaded->model;
    if (model->encoding != THRONG_ENCODING_BONE || model->nodes.count == 0) {
        return tg_report_error(&context->core, THRONG_ERROR_UNSUPPORTED, "%s: %s", slot->asset.path,
                               model->encoding != THRONG_ENCODING_BONE
                                   ? "an overlay needs the bone encoding"
                                   : "it was baked without its skeleton, which an overlay needs; bake it again");
    }
    uint32_t node = model->marker_nodes.items[marker];
    uint32_t parent = model->node_parents.items[node];
    uint32_t anchor = TG_NONE;
    for (uint32_t i = 0; parent != TG_NONE && anchor == TG_NONE && i < model->markers.count; i++) {
        anchor = model->marker_nodes.items[i] == parent ? i : TG_NONE;
    }
    if (parent != TG_NONE && anchor == TG_NONE) {
        return tg_report_error(&context->core, THRONG_ERROR_NOT_FOUND,
                               "%s: an overlay on '%s' rides on '%s', which is not among its markers", slot->asset.path,
                               model->markers.items[marker], model->nodes.items[parent]);
    }
    overlay->nodes[overlay->count] = node;
    overlay->anchors[overlay->count++] = anchor;
    return THRONG_OK;
}

void tg_resolve_overlay(throng_context *context, const tg_model_slot *slot, tg_overlay *overlay,
                        throng_result *problem) {
    tg_find_clips(context, slot, &overlay->given.motion, overlay->clips, problem);
    bool plays = (overlay->clips[0] & overlay->clips[1] & overlay->clips[2]) != TG_NONE;
    bool named = false;
    overlay->count = 0;
    memset(overlay->nodes, 0xFF, sizeof overlay->nodes);
    memset(overlay->anchors, 0xFF, sizeof overlay->anchors);
    for (uint32_t i = 0; plays && i < THRONG_OVERLAY_BONES; i++) {
        throng_name name = overlay->given.bones[i];
        uint32_t marker = name.id ? tg_find_marker(context, slot, name, problem) : TG_NONE;
        throng_result added = marker == TG_NONE ? THRONG_OK : add_to_mask(context, slot, marker, overlay);
        *problem = TG_OR(*problem, added);
        named |= name.id != 0;
    }
    if (plays && !named) {
        *problem = tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: an overlay has a clip but no bones",
                                   slot->asset.path);
    }
}

tg_member_shape tg_shape_of_box(throng_box box, throng_vec3 scale) {
    tg_matrix scaling = {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}, {0, 0, 0}};
    bool mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    return (tg_member_shape){tg_transform_vector(&scaling, tg_volume_center(box)),
                             tg_transform_extent(&scaling, tg_times(tg_subtract(box.max, box.min), 0.5F)),
                             tg_largest(scale), mirrored ? TG_CROWD_MIRRORED : 0U};
}

static tg_matrix matrix_of(const throng_transform *transform) {
    return tg_matrix_of(transform->position, tg_quat_normalize(transform->rotation), transform->scale);
}

static throng_transform transform_of(const tg_matrix *matrix) {
    tg_joint joint = tg_joint_of_matrix(matrix);
    return (throng_transform){joint.position, joint.rotation, joint.scale};
}

tg_crowd_pose tg_member_pose(const tg_crowd *crowd, uint32_t slot, throng_time now) {
    const tg_member *member = &crowd->members.items[slot];
    return tg_pose_at(&crowd->resolved_model->model, &member->motion, crowd->states.items[slot].clips, member->overlay,
                      now);
}

static tg_matrix own_matrix(const tg_crowd *crowd, uint32_t slot, throng_time now) {
    tg_member_appearance appearance = tg_member_appearance_at(crowd, slot, crowd->resolved_model->model.up, now);
    return matrix_of(&appearance.transform);
}

tg_matrix tg_member_matrix(const throng_context *context, const tg_crowd *crowd, uint32_t slot, throng_time now) {
    tg_matrix matrix = own_matrix(crowd, slot, now);
    if (!crowd->carriers) {
        return matrix;
    }
    const tg_crowd *carriers = tg_crowd_at(context, crowd->carriers);
    const tg_attachment *attachment = &crowd->attachments.items[slot];
    if (attachment->marker != TG_NONE) {
        tg_crowd_pose pose = tg_member_pose(carriers, attachment->carrier, now);
        tg_matrix marker = tg_pose_marker(&pose, attachment->marker);
        matrix = tg_matrix_multiply(&marker, &matrix);
    }
    tg_matrix carrier = own_matrix(carriers, attachment->carrier, now);
    return tg_matrix_multiply(&carrier, &matrix);
}

/* Loads the model, and finds the motion's clips in it. */
static throng_result look_up(throng_context *context, throng_model model, const throng_motion *motion,
                             const char *function, const tg_model_slot **slot, uint32_t clips[LAYERS]) {
    throng_result result = tg_require_model(&context->resident, model, function, slot);
    if (result == THRONG_OK) {
        tg_find_clips(context, *slot, motion, clips, &result);
    }
    return result;
}

typedef struct resolved {
    const tg_model_slot *slot;
    uint32_t clips[LAYERS];
    tg_overlay overlay;
} resolved;

static throng_result resolve(throng_context *context, throng_model model, const throng_individual *individual,
                             const char *function, resolved *found) {
    throng_result result = look_up(context, model, &individual->motion, function, &found->slot, found->clips);
    if (result == THRONG_OK) {
        found->overlay.given = individual->overlay;
        tg_resolve_overlay(context, found->slot, &found->overlay, &result);
    }
    return result;
}

throng_result throng_get_individual_bounds(throng_context *context, throng_model model,
                                           const throng_individual *individual, throng_box *bounds) {
    resolved found;
    throng_result result = resolve(context, model, individual, __func__, &found);
    *bounds = (throng_box){0};
    if (result == THRONG_OK) {
        tg_matrix matrix = matrix_of(&individual->transform);
        *bounds = tg_transform_volume(
            &matrix, tg_motion_box(&found.slot->loaded->model, &individual->motion, found.clips, &found.overlay));
    }
    return result;
}

static throng_result find_marker_matrix(throng_context *context, throng_model model,
                                        const throng_individual *individual, throng_time now, throng_name name,
                                        const char *function, tg_matrix *matrix) {
    resolved found;
    throng_result result = resolve(context, model, individual, function, &found);
    uint32_t marker = result == THRONG_OK ? tg_find_marker(context, found.slot, name, &result) : TG_NONE;
    if (result == THRONG_OK) {
        tg_crowd_pose pose =
            tg_pose_at(&found.slot->loaded->model, &individual->motion, found.clips, &found.overlay, now);
        tg_matrix outer = matrix_of(&individual->transform);
        tg_matrix inner = tg_pose_marker(&pose, marker);
        *matrix = tg_matrix_multiply(&outer, &inner);
    }
    return result;
}

throng_result throng_get_individual_marker(throng_context *context, throng_model model,
                                           const throng_individual *individual, throng_time now, throng_name name,
                                           throng_transform *transform) {
    tg_matrix matrix;
    throng_result result = find_marker_matrix(context, model, individual, now, name, __func__, &matrix);
    *transform = result == THRONG_OK ? transform_of(&matrix) : (throng_transform){0};
    return result;
}

/* With its own tweens applied. */
static throng_result get_tweened(const tg_crowd *crowd, uint32_t slot, throng_time now, const char *function,
                                 throng_individual *individual) {
    throng_vec3 up = {0, 1, 0};
    throng_result result = TG_MEMBER_MOVES(crowd, slot) ? tg_up_for_mover(crowd, slot, function, &up) : THRONG_OK;
    tg_member_appearance appearance = tg_member_appearance_at(crowd, slot, up, now);
    *individual = tg_member_individual(crowd, slot);
    individual->transform = appearance.transform;
    individual->tint = appearance.tint;
    return result;
}

throng_result throng_get_member_at(throng_context *context, throng_member member, throng_time now,
                                   throng_individual *individual) {
    uint32_t slot;
    const tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    *individual = (throng_individual){0};
    throng_result result = crowd ? get_tweened(crowd, slot, now, __func__, individual) : THRONG_ERROR_HANDLE;
    if (result != THRONG_OK || !crowd->carriers) {
        return result;
    }
    const tg_crowd *carriers = tg_crowd_at(context, crowd->carriers);
    const tg_attachment *attachment = &crowd->attachments.items[slot];
    throng_individual carrier;
    tg_matrix matrix;
    result = get_tweened(carriers, attachment->carrier, now, __func__, &carrier);
    if (result == THRONG_OK) {
        result = find_marker_matrix(context, carriers->model, &carrier, now, attachment->name, __func__, &matrix);
    }
    if (result == THRONG_OK) {
        tg_matrix own = matrix_of(&individual->transform);
        matrix = tg_matrix_multiply(&matrix, &own);
        individual->transform = transform_of(&matrix);
    }
    return result;
}

static throng_vec3 travel_at(const tg_model *model, uint32_t clip, throng_time time) {
    return tg_model_travel(model, tg_model_frames_at(model, clip, time));
}

/* With the weights of the span's middle. */
static throng_vec3 travel_over(const tg_model *baked, const uint32_t clips[LAYERS], const throng_motion *motion,
                               throng_time from, throng_time to) {
    float weights[LAYERS];
    throng_vec3 travel = {0};
    throng_get_weights(motion, from + (throng_time)(((uint64_t)to - (uint64_t)from) / 2), weights);
    for (int i = 0; i < LAYERS; i++) {
        tg_clip_place start = tg_place_in_clip(baked, clips[i], &motion->playbacks[i], from);
        tg_clip_place end = tg_place_in_clip(baked, clips[i], &motion->playbacks[i], to);
        throng_vec3 moved = tg_subtract(travel_at(baked, clips[i], end.time), travel_at(baked, clips[i], start.time));
        moved = tg_add_times(moved, travel_at(baked, clips[i], TG_LONGEST_CLIP), (float)(end.laps - start.laps));
        travel = tg_add_times(travel, moved, weights[i]);
    }
    return travel;
}

/* A fade is taken in fixed pieces, so that the answer hardly depends on how the game splits its time. */
throng_result throng_get_root_motion(throng_context *context, throng_model model, const throng_motion *motion,
                                     throng_time from, throng_time to, throng_vec3 *travel) {
    enum { FADE_PIECES = 32 };
    const tg_model_slot *slot;
    uint32_t clips[LAYERS];
    *travel = (throng_vec3){0};
    throng_result result = look_up(context, model, motion, __func__, &slot, clips);
    const throng_time fade = TG_CLAMP(motion->fade_length, 0, TG_LONGEST_CLIP);
    const throng_time end = TG_MAX(from, to);
    throng_time at = TG_MIN(from, to);
    for (int piece = 0; result == THRONG_OK && at < end; piece++) {
        throng_time edge =
            piece > FADE_PIECES ? end : tg_clamp_position(motion->fade_start) + fade * piece / FADE_PIECES;
        if (edge > at) {
            edge = TG_MIN(edge, end);
            *travel = tg_add_times(*travel, travel_over(&slot->loaded->model, clips, motion, at, edge),
                                   from < to ? 1.0F : -1.0F);
            at = edge;
        }
    }
    return result;
}
