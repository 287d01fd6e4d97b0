/* Giving members tweens and lifetimes, and asking about them. */
#include "base/column.h"
#include "crowd/movers.h"

static bool faces(const tg_tween *tween) {
    return tween && tween->bits & TG_TWEEN_FACES;
}

/* What a channel has at a time, leaving out the heading. */
static throng_result present_value(const tg_crowd *crowd, uint32_t slot, uint32_t channel, throng_time now,
                                   const char *function, float value[4]) {
    const tg_tween *tween = tg_member_tween(crowd, slot, channel);
    const tg_member_place *place = &crowd->places.items[slot];
    if (channel == THRONG_CHANNEL_TINT) {
        throng_color tint = tg_member_appearance_at(crowd, slot, (throng_vec3){0, 1, 0}, now).tint;
        memcpy(value, (float[]){tint.r, tint.g, tint.b, tint.a}, 4 * sizeof *value);
    } else if (tween) {
        tg_tween_sample sample = tg_tween_at(tween, tg_path_rows(&crowd->context->resident), now);
        memcpy(value, sample.value, sizeof sample.value);
    } else if (channel != THRONG_CHANNEL_ROTATION) {
        memcpy(value, channel == THRONG_CHANNEL_POSITION ? &place->position : &crowd->members.items[slot].scale,
               sizeof(throng_vec3));
    } else if (!faces(tg_member_tween(crowd, slot, THRONG_CHANNEL_POSITION))) {
        const tg_model_slot *model;
        throng_result result = tg_require_model(&crowd->context->resident, crowd->model, function, &model);
        value[0] = result == THRONG_OK ? tg_yaw_of(place->rotation, model->loaded->model.up) : 0;
        return result;
    }
    return THRONG_OK;
}

static throng_result give_tween(throng_context *context, throng_member member, const throng_tween *tween,
                                const char *function) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, function, &slot);
    if (!crowd) {
        return THRONG_ERROR_HANDLE;
    }
    uint32_t channel = TG_MIN(tween->channel, TG_CHANNELS - 1);
    float present[4] = {0};
    throng_result result =
        tween->has_from ? THRONG_OK : present_value(crowd, slot, channel, tween->start, function, present);
    tg_tween packed;
    tg_error error;
    if (result == THRONG_OK && !tg_pack_tween(context, tween, present, &packed, &error)) {
        return tg_report_in(&context->core, function, &error);
    }
    /* One that was facing its travel keeps that heading, where the new tween gives it none. */
    tg_member_place place = crowd->places.items[slot];
    if (result == THRONG_OK && channel == THRONG_CHANNEL_POSITION && faces(tg_member_tween(crowd, slot, channel))) {
        const tg_model_slot *model = tg_model_for(&context->resident, crowd->model, function);
        throng_vec3 up = model && model->loaded ? model->loaded->model.up : (throng_vec3){0, 1, 0};
        result = !model ? THRONG_ERROR_HANDLE : tween->faces ? THRONG_OK : tg_up_for_mover(crowd, slot, function, &up);
        if (result == THRONG_OK && model->loaded) {
            place.rotation = tg_member_appearance_at(crowd, slot, up, tween->start).transform.rotation;
        }
    }
    if (result != THRONG_OK) {
        return result;
    }
    if (!tg_give_member_tween(crowd, slot, channel, &packed)) {
        return tg_report_memory(&context->core, function);
    }
    tg_place_member(crowd, slot, &place, crowd->members.items[slot].scale);
    return THRONG_OK;
}

throng_result throng_tween_member(throng_context *context, throng_member member, const throng_tween *tween) {
    return give_tween(context, member, tween, __func__);
}

throng_result throng_tween_members(throng_context *context, throng_column members, throng_column tweens, size_t count) {
    if (count > 0 && (!members.data || !tweens.data)) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: a column has no data", __func__);
    }
    throng_result first = THRONG_OK;
    for (size_t i = 0; i < count; i++) {
        throng_member member;
        throng_tween tween;
        TG_READ_COLUMN(members, i, member);
        TG_READ_COLUMN(tweens, i, tween);
        throng_result result = give_tween(context, member, &tween, __func__);
        first = TG_OR(first, result);
    }
    return first;
}

throng_result throng_stop_member(throng_context *context, throng_member member, throng_time now) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    throng_vec3 up = {0, 1, 0};
    throng_result result = crowd ? tg_up_for_mover(crowd, slot, __func__, &up) : THRONG_ERROR_HANDLE;
    if (result != THRONG_OK) {
        return result;
    }
    tg_member_appearance appearance = tg_member_appearance_at(crowd, slot, up, now);
    if (!(tg_largest(appearance.transform.position) + tg_largest(appearance.transform.scale) < 1e17F)) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT,
                               "%s: by then its position or scale is absurdly large", __func__);
    }
    tg_end_member_tweens(crowd, slot, TG_ALL_CHANNELS);
    tg_place_member(crowd, slot,
                    &(tg_member_place){appearance.transform.position, appearance.tint, appearance.transform.rotation},
                    appearance.transform.scale);
    return THRONG_OK;
}

bool throng_get_member_tween(throng_context *context, throng_member member, throng_channel channel,
                             throng_tween *tween) {
    uint32_t slot;
    const tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    const tg_tween *packed = crowd && (unsigned)channel < TG_CHANNELS ? tg_member_tween(crowd, slot, channel) : NULL;
    *tween = packed ? tg_unpack_tween(packed, channel) : (throng_tween){0};
    return packed != NULL;
}

bool throng_member_has_arrived(throng_context *context, throng_member member, throng_time now) {
    uint32_t slot;
    const tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    const tg_tween *tween = crowd ? tg_member_tween(crowd, slot, THRONG_CHANNEL_POSITION) : NULL;
    return crowd && (!tween || tg_tween_is_over(tween, now));
}

throng_result throng_expire_member(throng_context *context, throng_member member, throng_time when) {
    uint32_t slot;
    tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    if (!crowd) {
        return THRONG_ERROR_HANDLE;
    }
    if (!tg_set_member_lifetime(crowd, slot, when)) {
        return tg_report_memory(&context->core, __func__);
    }
    return THRONG_OK;
}

bool throng_member_exists(throng_context *context, throng_member member, throng_time now) {
    const tg_crowd *crowd = tg_crowd_at(context, (uint32_t)(member.id >> 32));
    return crowd && tg_handle_is_live(&crowd->handles, (uint32_t)member.id) &&
           !tg_member_has_expired(crowd, tg_handle_index((uint32_t)member.id), now);
}

static void remove_expired(tg_crowd *crowd, throng_time now) {
    for (uint32_t slot; crowd && (slot = tg_next_expired(&crowd->lifetimes, now)) != TG_NONE;) {
        tg_remove_member(crowd->context, crowd, slot);
    }
}

void tg_remove_expired_members(tg_crowd *crowd, throng_time now) {
    remove_expired(tg_crowd_at(crowd->context, crowd->carriers), now);
    remove_expired(crowd, now);
}
