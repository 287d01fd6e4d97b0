/* Giving actors tweens and lifetimes, and asking about them. */
#include "stage/tweens.h"

enum { PREFETCH_BLOCK = 64 };

/* What a channel has at a time, leaving out the heading. */
static void present_value(const tg_actor_pool *pool, uint32_t slot, size_t channel, throng_time now, float value[4]) {
    const tg_tween *tween = tg_actor_tween(pool, slot, channel);
    if (tween) {
        const tg_tween_sample sample = tg_tween_at(tween, tg_path_rows(pool->resident), now);
        for (size_t i = 0; i < 4; i++) {
            value[i] =
                channel == THRONG_CHANNEL_TINT ? floorf(TG_CLAMP(sample.value[i], 0, 255) + 0.5F) : sample.value[i];
        }
        return;
    }
    const tg_actor *actor = &pool->actors.items[slot];
    const tg_actor_details *details = &pool->details.items[slot];
    const float values[TG_CHANNELS][4] = {{actor->x, actor->y, details->extras ? details->extras->z : 0},
                                          {details->rotation},
                                          {details->scale_x, details->scale_y},
                                          {details->tint.r, details->tint.g, details->tint.b, details->tint.a}};
    memcpy(value, values[channel], sizeof *values);
}

/* The chunk that covers the actor with a new tween, or TG_NONE when out of memory. */
static uint32_t cover_tween(tg_actor_pool *pool, uint32_t slot, size_t channel, const tg_tween *tween) {
    const tg_actor *actor = &pool->actors.items[slot];
    if (channel == THRONG_CHANNEL_SCALE) {
        throng_sprite largest = tg_actor_sprite(pool, slot);
        largest.scale_x = tg_largest_scale(tween);
        return tg_chunk_cover(pool, slot, actor->archetype, &largest);
    }
    return channel == THRONG_CHANNEL_POSITION ? tg_cover_route(pool, slot, tween) : actor->chunk;
}

/* ---- Headings ----
 * When an actor stops facing its travel, its rotation keeps the last heading, until the next takes that one's place. */

/* Takes NULL. */
static bool gives_heading(const tg_tween *tween) {
    return tween && tween->bits & TG_TWEEN_FACES &&
           !(tween->bits & TG_TWEEN_EASED && tween->from[0] == tween->to[0] && tween->from[1] == tween->to[1]);
}

static bool has_heading(const tg_actor_pool *pool, uint32_t slot) {
    return gives_heading(tg_actor_tween(pool, slot, THRONG_CHANNEL_POSITION));
}

static bool reserve_own_rotation(tg_actor_pool *pool) {
    return tg_extend_links(pool->allocator, &pool->movement.links[TG_LINK_OWN_ROTATION], pool->actors.count);
}

static void set_rotation(tg_actor_pool *pool, uint32_t slot, float rotation, uint32_t own) {
    pool->details.items[slot].rotation = rotation;
    pool->movement.links[TG_LINK_OWN_ROTATION].items[slot] = own;
    tg_notify(pool, slot, TG_OUTDATED);
}

/* Before a tween of the position is replaced at a time. */
static void pass_heading_on(tg_actor_pool *pool, uint32_t slot, const tg_tween *next, throng_time now) {
    const uint32_t own = tg_actor_link(pool, slot, TG_LINK_OWN_ROTATION);
    if (gives_heading(next)) {
        if (own != TG_NONE) {
            set_rotation(pool, slot, tg_float_from_bits(own), TG_NONE);
        }
    } else if (has_heading(pool, slot) && !tg_actor_tween(pool, slot, THRONG_CHANNEL_ROTATION)) {
        set_rotation(pool, slot, tg_actor_sprite_at(pool, slot, now).rotation,
                     tg_float_bits(pool->details.items[slot].rotation));
    }
}

/* ---- Tweens ---- */

static bool give_tween(throng_context *context, uint32_t slot, const throng_tween *tween, tg_error *error) {
    tg_actor_pool *pool = context->actors;
    const size_t channel = TG_MIN(tween->channel, TG_CHANNELS - 1);
    float present[4] = {0};
    tg_tween packed;
    if (!tween->has_from) {
        present_value(pool, slot, channel, tween->start, present);
    }
    if (!tg_pack_tween(context, tween, present, &packed, error) ||
        (pool->movement.link_programs && !pool->movement.link_programs(context, error))) {
        return false;
    }
    const bool loses_heading = channel == THRONG_CHANNEL_POSITION && !gives_heading(&packed) && has_heading(pool, slot);
    const uint32_t chunk = tg_reserve_tween(pool, slot, channel) && (!loses_heading || reserve_own_rotation(pool))
                               ? cover_tween(pool, slot, channel, &packed)
                               : TG_NONE;
    if (chunk == TG_NONE) {
        return TG_FAIL_MEMORY(error);
    }
    tg_chunk_change(pool, slot, chunk);
    if (channel == THRONG_CHANNEL_ROTATION) {
        tg_forget_heading(pool, slot);
    } else if (channel == THRONG_CHANNEL_POSITION) {
        pass_heading_on(pool, slot, &packed, tween->start);
    }
    tg_store_tween(pool, slot, channel, &packed);
    return true;
}

throng_result throng_tween_actor(throng_context *context, throng_actor actor, const throng_tween *tween) {
    const uint32_t slot = tg_slot_for(context, actor, __func__);
    tg_error error;
    return slot == TG_NONE                            ? THRONG_ERROR_HANDLE
           : give_tween(context, slot, tween, &error) ? THRONG_OK
                                                      : tg_report_in(&context->core, __func__, &error);
}

/* Asks for what tweening some actors will read, which lies scattered. Reads that are made together overlap. A compiler
 * drops a call that only prefetches, so it is inlined. */
TG_ALWAYS_INLINE void prefetch_actors(const tg_actor_pool *pool, throng_column actors, size_t first, size_t end) {
    const tg_indices *links = &pool->movement.links[THRONG_CHANNEL_POSITION];
    uint32_t slots[PREFETCH_BLOCK];
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const uint32_t slot = (uint32_t)tg_actor_in_column(actors, i).id & ((1U << TG_ACTOR_SLOT_BITS) - 1);
        if (slot < links->count) {
            TG_PREFETCH(&links->items[slot]);
            TG_PREFETCH(&pool->actors.items[slot].x);
            TG_PREFETCH(&pool->actors.items[slot].status);
            slots[count++] = slot;
            for (uint32_t view = 0; view < pool->observers.count; view++) {
                TG_PREFETCH_AT(pool->observers.items[view]->retweened.words.items, slot / 8);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (links->items[slots[i]] != TG_NONE) {
            const tg_tween *tween = &pool->movement.tweens.items[links->items[slots[i]]];
            TG_PREFETCH(&tween->start);
            TG_PREFETCH(&tween->bits);
        }
    }
}

throng_result throng_tween_actors(throng_context *context, throng_column actors, throng_column tweens, size_t count) {
    if (count && !tweens.data) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: there are no tweens", __func__);
    }
    throng_result first = THRONG_OK;
    for (size_t i = 0; i < count; i++) {
        throng_tween tween;
        TG_READ_COLUMN(tweens, i, tween);
        if (i % PREFETCH_BLOCK == 0) {
            prefetch_actors(context->actors, actors, i, TG_MIN(i + PREFETCH_BLOCK, count));
        }
        const throng_result result = throng_tween_actor(context, tg_actor_in_column(actors, i), &tween);
        first = TG_OR(first, result);
    }
    return first;
}

throng_result throng_stop_actor(throng_context *context, throng_actor actor, throng_time now) {
    tg_actor_pool *pool = context->actors;
    const uint32_t slot = tg_slot_for(context, actor, __func__);
    if (slot == TG_NONE) {
        return THRONG_ERROR_HANDLE;
    }
    const bool loses_heading = has_heading(pool, slot);
    if (loses_heading && !reserve_own_rotation(pool)) {
        return tg_report_memory(&context->core, __func__);
    }
    const throng_sprite sprite = tg_actor_sprite_at(pool, slot, now);
    float own[4];
    present_value(pool, slot, THRONG_CHANNEL_ROTATION, now, own);
    uint8_t *status = &pool->actors.items[slot].status;
    const uint8_t travels = *status & TG_ACTOR_TRAVELS;
    *status ^= travels;
    const throng_result result = tg_set_actor(context, slot, &sprite, __func__);
    if (result != THRONG_OK) {
        *status ^= travels;
        return result;
    }
    for (size_t channel = 0; channel < TG_CHANNELS; channel++) {
        tg_drop_tween(pool, slot, channel);
    }
    if (loses_heading) {
        set_rotation(pool, slot, sprite.rotation, tg_float_bits(own[0]));
    }
    return THRONG_OK;
}

throng_result throng_get_actor_at(throng_context *context, throng_actor actor, throng_time now, throng_sprite *sprite) {
    const uint32_t slot = tg_slot_for(context, actor, __func__);
    *sprite = slot == TG_NONE ? (throng_sprite){0} : tg_actor_sprite_at(context->actors, slot, now);
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : THRONG_OK;
}

bool throng_get_actor_tween(throng_context *context, throng_actor actor, throng_channel channel, throng_tween *tween) {
    const uint32_t slot = tg_slot_for(context, actor, __func__);
    const tg_tween *found = (unsigned)channel < TG_CHANNELS ? tg_actor_tween(context->actors, slot, channel) : NULL;
    *tween = found ? tg_unpack_tween(found, channel) : (throng_tween){0};
    return found;
}

bool throng_actor_has_arrived(throng_context *context, throng_actor actor, throng_time now) {
    const uint32_t slot = tg_slot_for(context, actor, __func__);
    const tg_tween *tween = tg_actor_tween(context->actors, slot, THRONG_CHANNEL_POSITION);
    return slot != TG_NONE && (!tween || tg_tween_is_over(tween, now));
}

/* ---- Lifetimes ---- */

throng_result throng_expire_actor(throng_context *context, throng_actor actor, throng_time when) {
    const uint32_t slot = tg_slot_for(context, actor, __func__);
    return slot == TG_NONE                                ? THRONG_ERROR_HANDLE
           : tg_set_lifetime(context->actors, slot, when) ? THRONG_OK
                                                          : tg_report_memory(&context->core, __func__);
}

throng_result throng_expire_actors(throng_context *context, throng_column actors, throng_column times, size_t count) {
    if (count && !times.data) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: there are no times", __func__);
    }
    throng_result first = THRONG_OK;
    for (size_t i = 0; i < count; i++) {
        throng_time when;
        TG_READ_COLUMN(times, i, when);
        const throng_result result = throng_expire_actor(context, tg_actor_in_column(actors, i), when);
        first = TG_OR(first, result);
    }
    return first;
}

bool throng_actor_exists(throng_context *context, throng_actor actor, throng_time now) {
    const uint32_t slot = tg_actor_slot(context->actors, actor);
    return slot != TG_NONE && !tg_has_expired(context->actors, slot, now);
}

void tg_expire_actors(tg_actor_pool *pool, throng_stage stage, throng_time now) {
    const tg_stage *found =
        tg_handle_is_live(&pool->stage_handles, stage.id) ? &pool->stages.items[tg_handle_index(stage.id)] : NULL;
    for (uint32_t slot; found && (slot = tg_next_expired(&found->lifetimes, now)) != TG_NONE;) {
        tg_remove_actor(pool, slot);
    }
}
