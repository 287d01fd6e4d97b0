/* Props are culled by their carriers' chunks, grown by as far as any prop in the chunk can reach beyond its carrier. So
 * nothing is done for a prop when its carrier moves or plays. */
#include "crowd/crowd.h"

static tg_attachment *attachment_of(const throng_context *context, throng_member prop) {
    return &tg_crowd_at(context, (uint32_t)(prop.id >> 32))->attachments.items[tg_handle_index((uint32_t)prop.id)];
}

void tg_link_prop(throng_context *context, tg_crowd *props, uint32_t slot, uint32_t carrier, throng_name marker) {
    throng_member *first = &tg_crowd_at(context, props->carriers)->members.items[carrier].first_prop;
    props->attachments.items[slot] =
        (tg_attachment){.carrier = carrier, .name = marker, .marker = TG_NONE, .next = *first};
    if (first->id) {
        attachment_of(context, *first)->previous = tg_member_handle(props, slot);
    }
    *first = tg_member_handle(props, slot);
    tg_mark_member_dirty(props, slot, TG_MEMBER_DIRTY_MOTION);
}

void tg_unlink_prop(throng_context *context, tg_crowd *props, uint32_t slot) {
    tg_attachment *attachment = &props->attachments.items[slot];
    if (attachment->next.id) {
        attachment_of(context, attachment->next)->previous = attachment->previous;
    }
    if (attachment->previous.id) {
        attachment_of(context, attachment->previous)->next = attachment->next;
    } else {
        tg_crowd_at(context, props->carriers)->members.items[attachment->carrier].first_prop = attachment->next;
    }
    *attachment = (tg_attachment){.carrier = TG_NONE, .marker = TG_NONE};
    tg_remove_from_crowd_chunk(props, slot);
}

/* A blend of joints lies among them, so what holds for each frame holds for every pose. TG_NONE is the origin. */
static tg_marker_reach measure_marker(const tg_model *model, uint32_t marker) {
    tg_marker_reach reach = {.known = true};
    for (uint32_t i = 0; i <= model->clips.count; i++) {
        const tg_baked_clip *clip = tg_baked_clip_at(model, i - 1);
        for (size_t frame = clip->frames.first; frame < clip->frames.first + clip->frames.count; frame++) {
            tg_joint joint =
                marker == TG_NONE
                    ? (tg_joint){.scale = {1, 1, 1}}
                    : tg_decode_joint(&model->marker_poses.items[frame * tg_marker_stride(model)], marker, false);
            reach.outside = fmaxf(reach.outside, tg_distance_outside(clip->bounds, joint.position));
            reach.scale = fmaxf(reach.scale, fabsf(joint.scale.x));
            reach.mirrors |= joint.scale.x < 0;
        }
    }
    reach.outside += marker == TG_NONE ? 0 : tg_length(model->marker_offsets.items[marker]) * reach.scale;
    return reach;
}

/* What a prop adds to each side of the box of a carrier whose scale is 1. */
static tg_crowd_bounds padding_of(const tg_crowd *props, tg_crowd *carriers, uint32_t slot) {
    const tg_crowd_bounds *own = &props->bounds.items[slot];
    uint32_t marker = props->attachments.items[slot].marker;
    tg_marker_reach *reach = &carriers->marker_reaches.items[marker + 1];
    if (!reach->known) {
        *reach = measure_marker(&carriers->resolved_model->model, marker);
    }
    float radius = reach->outside + tg_volume_radius(own->box, (throng_vec3){0}) * reach->scale;
    return (tg_crowd_bounds){{{-radius, -radius, -radius}, {radius, radius, radius}},
                             own->scale * reach->scale,
                             own->draw_flags | (reach->mirrors ? TG_CROWD_MIRRORED : 0U)};
}

throng_box tg_prop_box(const tg_crowd *props, tg_crowd *carriers, uint32_t slot) {
    tg_crowd_bounds padding = padding_of(props, carriers, slot);
    return tg_padded_bounds(&carriers->bounds.items[props->attachments.items[slot].carrier], &padding).box;
}

/* A counting sort, by the carriers' chunks. */
static bool regroup(const throng_allocator *allocator, tg_crowd *props, const tg_crowd *carriers) {
    uint32_t count = carriers->chunks.count;
    if (!TG_RESERVE(allocator, &props->chunks, count) || !TG_RESERVE(allocator, &props->paddings, count) ||
        !TG_RESERVE(allocator, &props->order, props->states.count)) {
        return false;
    }
    props->chunks.count = props->paddings.count = count;
    for (uint32_t i = 0; i < count; i++) {
        props->chunks.items[i] = (tg_crowd_chunk){.needs_refit = true};
    }
    for (uint32_t slot = 0; slot < props->states.count; slot++) {
        tg_member_state *state = &props->states.items[slot];
        state->chunk = state->hidden ? TG_NONE : carriers->states.items[props->attachments.items[slot].carrier].chunk;
        if (state->chunk != TG_NONE) {
            state->chunk_slot = props->chunks.items[state->chunk].members.count++;
        }
    }
    props->chunked_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        props->chunks.items[i].members.first = props->chunked_count;
        props->chunked_count += props->chunks.items[i].members.count;
    }
    for (uint32_t slot = 0; slot < props->states.count; slot++) {
        tg_member_state *state = &props->states.items[slot];
        if (state->chunk != TG_NONE) {
            state->chunk_slot += props->chunks.items[state->chunk].members.first;
            props->order.items[state->chunk_slot] = slot;
        }
    }
    props->order.count = props->chunked_count;
    props->order_version++;
    props->carrier_order = carriers->order_version;
    return true;
}

static bool reserve_reaches(const throng_allocator *allocator, tg_crowd *carriers) {
    uint32_t count = carriers->resolved_model->model.markers.count + 1;
    if (!TG_RESERVE(allocator, &carriers->marker_reaches, count)) {
        return false;
    }
    while (carriers->marker_reaches.count < count) {
        carriers->marker_reaches.items[carriers->marker_reaches.count++] = (tg_marker_reach){0};
    }
    return true;
}

bool tg_update_prop_chunks(const throng_allocator *allocator, tg_crowd *props, tg_crowd *carriers, uint32_t joining) {
    if (!reserve_reaches(allocator, carriers) ||
        ((joining || props->carrier_order != carriers->order_version) && !regroup(allocator, props, carriers))) {
        return false;
    }
    for (uint32_t i = 0; i < props->chunks.count; i++) {
        tg_crowd_chunk *chunk = &props->chunks.items[i];
        tg_crowd_bounds *all = &props->paddings.items[i];
        if (chunk->needs_refit) {
            *all = (tg_crowd_bounds){0};
            for (uint32_t at = 0; at < chunk->members.count; at++) {
                tg_crowd_bounds padding = padding_of(props, carriers, props->order.items[chunk->members.first + at]);
                *all = tg_crowd_bounds_union(all, &padding);
            }
            chunk->needs_refit = false;
        }
        chunk->bounds = tg_padded_bounds(&carriers->chunks.items[i].bounds, all);
    }
    return true;
}
