/* Stages, and adding, changing and removing their actors. */
#include "draw/stage/view.h"

static tg_cast *cast_of(const throng_context *context) {
    return &context->renderer->cast;
}

/* ---- An actor and its sprite ---- */

throng_sprite tg_actor_sprite(const tg_cast *cast, const tg_actor *actor) {
    const tg_look_key *key = &cast->looks.items[actor->look].key;
    throng_sprite sprite = {.x = actor->x,
                            .y = actor->y,
                            .scale_x = actor->scale_x,
                            .scale_y = actor->scale_y,
                            .rotation = actor->rotation,
                            .tint = actor->tint,
                            .image = key->image,
                            .flags = actor->flags,
                            .depth = actor->depth,
                            .layer = actor->layer,
                            .blend = key->blend,
                            .pivot = key->pivot,
                            .material = key->material,
                            .playback = {.anchor = actor->anchor,
                                         .position = actor->position,
                                         .clip = key->clip,
                                         .speed = actor->speed,
                                         .repeat = actor->repeat,
                                         .mode = actor->mode,
                                         .reverse = actor->state & TG_ACTOR_REVERSE,
                                         .paused = actor->state & TG_ACTOR_PAUSED,
                                         .fresh = actor->state & TG_ACTOR_FRESH}};
    if (actor->state & TG_ACTOR_ASIDE) {
        tg_set_progress_aside(&sprite.playback, actor->repeat);
        sprite.playback.repeat = 0;
    }
    if (actor->extras != TG_NONE) {
        const tg_actor_extras *extras = tg_extras_at(cast, actor->extras);
        sprite.pivot_offset = extras->pivot_offset;
        sprite.z = extras->z;
        sprite.shape = extras->has_shape ? &extras->shape : NULL;
        sprite.custom = extras->has_custom ? &extras->custom : NULL;
        sprite.transform = extras->has_transform ? &extras->transform : NULL;
    }
    return sprite;
}

static bool reserve_extras(throng_context *context) {
    tg_cast *cast = cast_of(context);
    if (cast->free_extras) {
        return true;
    }
    if (cast->extras_count % TG_EXTRAS_PER_PAGE == 0) {
        tg_actor_extras *page = tg_alloc_zeroed(&context->allocator, TG_EXTRAS_PER_PAGE, sizeof *page);
        if (!page || !TG_PUSH(&context->allocator, &cast->extras, page)) {
            tg_free(&context->allocator, page);
            return false;
        }
    }
    cast->free_extras = ++cast->extras_count;
    return true;
}

static void drop_extras(throng_context *context, tg_actor *actor) {
    tg_cast *cast = cast_of(context);
    if (actor->extras != TG_NONE) {
        tg_actor_extras *extras = tg_extras_at(cast, actor->extras);
        tg_heap_give_back(&context->art_table, &extras->side);
        extras->next_free = cast->free_extras;
        cast->free_extras = actor->extras + 1;
        actor->extras = TG_NONE;
    }
}

/* The sprite's pointers may lead into the very extras that it replaces. */
static void store_extras(tg_cast *cast, tg_actor *actor, const throng_sprite *sprite) {
    if (actor->extras == TG_NONE) {
        actor->extras = cast->free_extras - 1;
        cast->free_extras = tg_extras_at(cast, actor->extras)->next_free;
    }
    tg_actor_extras *extras = tg_extras_at(cast, actor->extras);
    tg_actor_extras stored = {.pivot_offset = sprite->pivot_offset,
                              .z = sprite->z,
                              .has_shape = sprite->shape != NULL,
                              .has_custom = sprite->custom != NULL,
                              .has_transform = sprite->transform != NULL,
                              .shape = sprite->shape ? *sprite->shape : (throng_shape){0},
                              .custom = sprite->custom ? *sprite->custom : (throng_custom){0},
                              .transform = sprite->transform ? *sprite->transform : (throng_affine){0},
                              .side = extras->side};
    *extras = stored;
}

static void store(throng_context *context, tg_actor *actor, const throng_sprite *sprite) {
    const throng_playback *playback = &sprite->playback;
    actor->x = sprite->x;
    actor->y = sprite->y;
    actor->scale_x = sprite->scale_x;
    actor->scale_y = sprite->scale_y;
    actor->rotation = sprite->rotation;
    actor->depth = sprite->depth;
    actor->tint = sprite->tint;
    actor->flags = (uint8_t)sprite->flags;
    actor->layer = sprite->layer;
    actor->anchor = playback->anchor;
    actor->position = playback->position;
    actor->speed = playback->speed;
    actor->mode = playback->mode;
    actor->repeat = playback->repeat;
    actor->state =
        (uint8_t)(TG_ACTOR_ALIVE | (actor->state & TG_ACTOR_HIDDEN) | (playback->reverse ? TG_ACTOR_REVERSE : 0) |
                  (playback->paused ? TG_ACTOR_PAUSED : 0) | (playback->fresh ? TG_ACTOR_FRESH : 0));
    if (tg_progress_aside(playback) && playback->mode == THRONG_MODE_DEFAULT) {
        actor->repeat = tg_progress_aside(playback);
        actor->state |= TG_ACTOR_ASIDE;
    }
    if (tg_has_side(sprite)) {
        store_extras(cast_of(context), actor, sprite);
    } else {
        drop_extras(context, actor);
    }
}

static throng_result check_sprite(throng_context *context, const throng_sprite *sprite, const char *function) {
    const tg_sheet_registry *art = &context->art;
    float sum = sprite->x + sprite->y + sprite->scale_x + sprite->scale_y + sprite->rotation + sprite->depth;
    if (!isfinite(sum) || !isfinite(sprite->depth + sprite->y) || !tg_side_is_valid(sprite)) {
        return tg_report_error(
            context, THRONG_ERROR_ARGUMENT,
            "%s: the sprite has a number that is not finite (NaN or infinity), or a blend, pivot or fill "
            "that does not exist",
            function);
    }
    uint32_t clip = sprite->playback.clip.id;
    if (clip ? !tg_handle_is_live(&art->clip_handles, clip)
             : !tg_handle_is_live(&art->image_handles, sprite->image.id)) {
        return tg_report_bad_handle(context, function, clip ? "clip" : "image", TG_OR(clip, sprite->image.id));
    }
    return tg_material_at(context, sprite->material)
               ? THRONG_OK
               : tg_report_bad_handle(context, function, "material", sprite->material.id);
}

static tg_look_key look_key_of(throng_stage stage, const throng_sprite *sprite) {
    const throng_shape *shape = sprite->shape;
    uint8_t kind = !shape ? 0 : !tg_means_whole(shape->region) ? 1 : shape->fill != THRONG_FILL_NONE ? 2 : 0;
    return (tg_look_key){stage,
                         sprite->image,
                         sprite->playback.clip,
                         sprite->material,
                         sprite->blend,
                         sprite->pivot,
                         sprite->flags & THRONG_SORT_BY_DISTANCE,
                         kind};
}

/* Gives a slot a sprite, as a new actor if it is not alive. On failure nothing has changed. */
static throng_result assign(throng_context *context, uint32_t slot, throng_stage stage, const throng_sprite *sprite,
                            const char *function) {
    tg_cast *cast = cast_of(context);
    throng_result checked = check_sprite(context, sprite, function);
    if (checked != THRONG_OK) {
        return checked;
    }
    tg_actor *actor = &cast->actors.items[slot];
    tg_actor old = *actor;
    bool alive = old.state & TG_ACTOR_ALIVE;
    tg_look_key key = look_key_of(stage, sprite);
    bool same_look = alive && memcmp(&cast->looks.items[old.look].key, &key, sizeof key) == 0;
    bool has_room = !tg_has_side(sprite) || old.extras != TG_NONE || reserve_extras(context);
    uint32_t look = !has_room ? TG_NONE : same_look ? old.look : tg_look_take(context, &key);
    uint32_t chunk = look == TG_NONE ? TG_NONE : tg_chunk_cover(context, alive ? old.chunk : TG_NONE, look, sprite);
    if (chunk == TG_NONE) {
        if (look != TG_NONE && !same_look) {
            tg_look_give_back(cast, look);
        }
        return tg_report_error(context, THRONG_ERROR_MEMORY, "%s: out of memory", function);
    }
    bool moves = !alive || chunk != old.chunk;
    if (alive && moves) {
        tg_views_notice(cast, slot, TG_MISPLACED);
        tg_chunk_leave(cast, slot);
    }
    if (moves) {
        tg_chunk_join(cast, slot, chunk);
    }
    if (alive && !same_look) {
        tg_look_give_back(cast, old.look);
    }
    actor->look = look;
    store(context, actor, sprite);
    bool misplaced = moves || !same_look || cast->looks.items[look].chained ||
                     tg_key_order(tg_actor_key(&old)) != tg_key_order(tg_actor_key(actor));
    tg_views_notice(cast, slot, misplaced ? TG_RENEWED : TG_OUTDATED);
    return THRONG_OK;
}

/* ---- Stages ---- */

tg_stage *tg_stage_for(throng_context *context, throng_stage stage, const char *function) {
    tg_cast *cast = cast_of(context);
    if (!tg_handle_is_live(&cast->stage_handles, stage.id)) {
        tg_report_bad_handle(context, function, "stage", stage.id);
        return NULL;
    }
    return &cast->stages.items[tg_handle_index(stage.id)];
}

throng_stage throng_create_stage(throng_context *context, const throng_stage_desc *desc) {
    tg_cast *cast = cast_of(context);
    float chunk_size = desc && desc->chunk_size != 0 ? desc->chunk_size : 256;
    if (!(chunk_size >= 1e-6F && isfinite(chunk_size))) {
        tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: the chunk size must be a positive number", __func__);
        return (throng_stage){0};
    }
    uint32_t id = TG_RESERVE(&context->allocator, &cast->stages, cast->stage_handles.slots.count + 1)
                      ? tg_handle_take(&context->allocator, &cast->stage_handles)
                      : 0;
    if (!id) {
        tg_report_error(context, THRONG_ERROR_MEMORY, "%s: out of memory", __func__);
        return (throng_stage){0};
    }
    cast->stages.count = cast->stage_handles.slots.count;
    cast->stages.items[tg_handle_index(id)] = (tg_stage){.cells_per_unit = 1 / chunk_size};
    return (throng_stage){id};
}

static void remove_actor(throng_context *context, uint32_t slot) {
    tg_cast *cast = cast_of(context);
    tg_actor *actor = &cast->actors.items[slot];
    tg_views_notice(cast, slot, TG_MISPLACED);
    tg_chunk_leave(cast, slot);
    tg_look_give_back(cast, actor->look);
    drop_extras(context, actor);
    *actor = (tg_actor){.extras = TG_NONE, .seat = cast->free_actor};
    cast->free_actor = slot + 1;
}

throng_result throng_destroy_stage(throng_context *context, throng_stage stage) {
    tg_cast *cast = cast_of(context);
    tg_stage *found = tg_stage_for(context, stage, __func__);
    if (!found) {
        return THRONG_ERROR_HANDLE;
    }
    for (uint32_t i = 0; i < cast->chunks.count; i++) {
        while (cast->chunks.items[i].stage.id == stage.id) {
            remove_actor(context, cast->chunks.items[i].actors.items[0]);
        }
    }
    tg_map_release(&context->allocator, &found->chunks);
    tg_handle_give_back(&cast->stage_handles, stage.id);
    return THRONG_OK;
}

void tg_cast_release(throng_context *context) {
    tg_cast *cast = cast_of(context);
    const throng_allocator *allocator = &context->allocator;
    for (uint32_t i = 0; i < cast->stages.count; i++) {
        tg_map_release(allocator, &cast->stages.items[i].chunks);
    }
    for (uint32_t i = 0; i < cast->chunks.count; i++) {
        TG_RELEASE(allocator, &cast->chunks.items[i].actors);
        TG_RELEASE(allocator, &cast->chunks.items[i].looks);
    }
    for (uint32_t i = 0; i < cast->extras.count; i++) {
        tg_free(allocator, cast->extras.items[i]);
    }
    tg_handles_release(allocator, &cast->stage_handles);
    tg_map_release(allocator, &cast->looks_by_key);
    tg_patches_release(allocator, &cast->patches);
    tg_gpu_destroy_texture(&context->gpu, &cast->table);
    TG_RELEASE(allocator, &cast->stages);
    TG_RELEASE(allocator, &cast->actors);
    TG_RELEASE(allocator, &cast->looks);
    TG_RELEASE(allocator, &cast->chunks);
    TG_RELEASE(allocator, &cast->extras);
    TG_RELEASE(allocator, &cast->views);
}

/* ---- One actor ---- */

/* TG_NONE after a complaint. */
static uint32_t slot_for(throng_context *context, throng_actor actor, const char *function) {
    const tg_cast *cast = cast_of(context);
    uint32_t slot = (uint32_t)actor.id & ((1U << TG_ACTOR_SLOT_BITS) - 1);
    if (slot >= cast->actors.count || tg_actor_handle(cast, slot).id != actor.id || !cast->actors.items[slot].state) {
        tg_report_bad_handle(context, function, "actor", actor.id);
        return TG_NONE;
    }
    return slot;
}

static throng_result add(throng_context *context, throng_stage stage, const throng_sprite *sprite, const char *function,
                         throng_actor *handle) {
    tg_cast *cast = cast_of(context);
    *handle = (throng_actor){0};
    if (!cast->free_actor) {
        if (cast->actors.count == 1U << TG_ACTOR_SLOT_BITS) {
            return tg_report_error(context, THRONG_ERROR_LIMIT, "%s: a context holds at most 16,777,216 actors",
                                   function);
        }
        if (!tg_views_reserve(context, cast->actors.count + 1) ||
            !TG_PUSH(&context->allocator, &cast->actors, (tg_actor){.extras = TG_NONE})) {
            return tg_report_error(context, THRONG_ERROR_MEMORY, "%s: out of memory", function);
        }
        cast->free_actor = cast->actors.count;
    }
    uint32_t slot = cast->free_actor - 1;
    uint32_t next_free = cast->actors.items[slot].seat;
    throng_result result = assign(context, slot, stage, sprite, function);
    if (result == THRONG_OK) {
        cast->free_actor = next_free;
        cast->last_serial++;
        cast->actors.items[slot].serial_low = (uint32_t)cast->last_serial;
        cast->actors.items[slot].serial_high = (uint8_t)(cast->last_serial >> 32);
        *handle = tg_actor_handle(cast, slot);
    }
    return result;
}

throng_actor throng_add_actor(throng_context *context, throng_stage stage, const throng_sprite *sprite) {
    throng_actor actor = {0};
    if (tg_stage_for(context, stage, __func__)) {
        add(context, stage, sprite, __func__, &actor);
    }
    return actor;
}

static throng_result reassign(throng_context *context, uint32_t slot, const throng_sprite *sprite,
                              const char *function) {
    const tg_cast *cast = cast_of(context);
    return assign(context, slot, cast->looks.items[cast->actors.items[slot].look].key.stage, sprite, function);
}

throng_result throng_set_actor(throng_context *context, throng_actor actor, const throng_sprite *sprite) {
    uint32_t slot = slot_for(context, actor, __func__);
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : reassign(context, slot, sprite, __func__);
}

throng_result throng_move_actor(throng_context *context, throng_actor actor, float x, float y) {
    tg_cast *cast = cast_of(context);
    uint32_t slot = slot_for(context, actor, __func__);
    if (slot == TG_NONE) {
        return THRONG_ERROR_HANDLE;
    }
    tg_actor *moving = &cast->actors.items[slot];
    if (isfinite(x + y) && isfinite(moving->depth + y) && tg_chunk_keeps(cast, moving, x, y)) {
        bool misplaced = moving->flags & THRONG_SORT_BY_Y && y != moving->y;
        tg_views_notice(cast, slot, misplaced ? TG_SHIFTED | TG_MISPLACED : TG_SHIFTED);
        moving->x = x;
        moving->y = y;
        return THRONG_OK;
    }
    throng_sprite sprite = tg_actor_sprite(cast, moving);
    sprite.x = x;
    sprite.y = y;
    return reassign(context, slot, &sprite, __func__);
}

throng_result throng_hide_actor(throng_context *context, throng_actor actor, bool hidden) {
    uint32_t slot = slot_for(context, actor, __func__);
    if (slot == TG_NONE) {
        return THRONG_ERROR_HANDLE;
    }
    uint8_t *state = &cast_of(context)->actors.items[slot].state;
    if (hidden != !!(*state & TG_ACTOR_HIDDEN)) {
        *state ^= TG_ACTOR_HIDDEN;
        tg_views_notice(cast_of(context), slot, TG_RENEWED);
    }
    return THRONG_OK;
}

throng_result throng_remove_actor(throng_context *context, throng_actor actor) {
    uint32_t slot = slot_for(context, actor, __func__);
    if (slot != TG_NONE) {
        remove_actor(context, slot);
    }
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : THRONG_OK;
}

throng_result throng_get_actor(throng_context *context, throng_actor actor, throng_sprite *sprite) {
    const tg_cast *cast = cast_of(context);
    uint32_t slot = slot_for(context, actor, __func__);
    *sprite = slot == TG_NONE ? (throng_sprite){0} : tg_actor_sprite(cast, &cast->actors.items[slot]);
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : THRONG_OK;
}
