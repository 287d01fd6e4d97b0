/* Stages, and adding, changing and removing their actors. */
#include "sprite/queue.h"
#include "stage/tweens.h"
#include "visible/mesh.h"

static throng_result check_sprite(throng_context *context, const throng_sprite *sprite, const char *function) {
    const tg_sheet_registry *art = &context->registry;
    const char *fault = sprite->mesh ? tg_measure_mesh(sprite->mesh, &(tg_box){0}) : NULL;
    if (fault) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", function, fault);
    }
    tg_texel extras[TG_MAX_EXTRAS];
    tg_record record = tg_record_of(sprite, extras);
    if (!tg_record_is_valid(&record, extras) || !isfinite(sprite->depth + sprite->y) || sprite->blend > TG_LAST_BLEND) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", function, TG_INVALID_SPRITE);
    }
    uint32_t clip = sprite->playback.clip.id;
    if (clip ? !tg_handle_is_live(&art->clips.handles, clip)
             : !tg_handle_is_live(&art->images.handles, sprite->image.id)) {
        return tg_report_bad_handle(&context->core, function, clip ? "clip" : "image", TG_OR(clip, sprite->image.id));
    }
    return tg_material_at(&context->materials, sprite->material)
               ? THRONG_OK
               : tg_report_bad_handle(&context->core, function, "material", sprite->material.id);
}

static tg_archetype_key archetype_key_of(throng_stage stage, const throng_sprite *sprite) {
    const throng_shape *shape = sprite->shape;
    tg_actor_shape kind = sprite->mesh                      ? TG_SHAPE_OF_MESH
                          : !shape                          ? TG_NO_SHAPE
                          : !tg_means_whole(shape->region)  ? TG_SHAPE_OF_REGION
                          : shape->fill != THRONG_FILL_NONE ? TG_SHAPE_OF_WHOLE
                                                            : TG_NO_SHAPE;
    return (tg_archetype_key){.stage = stage,
                              .image = sprite->image,
                              .clip = sprite->playback.clip,
                              .material = sprite->material,
                              .repeat = sprite->playback.repeat,
                              .mode = sprite->playback.mode,
                              .reverse = sprite->playback.reverse,
                              .blend = sprite->blend,
                              .pivot = sprite->pivot,
                              .shape = (uint8_t)kind,
                              .by_distance = sprite->flags & THRONG_SORT_BY_DISTANCE};
}

/* Whether an actor can go from one to the other and keep its quads in a view's order. */
static bool are_drawn_alike(const tg_archetype *a, const tg_archetype *b) {
    return THRONG_WITH_MOVEMENT && a->quads == b->quads && a->on_cpu == b->on_cpu && a->key.blend == b->key.blend &&
           a->key.material.id == b->key.material.id;
}

/* Gives a slot a sprite, as a new actor if it is not alive. On failure nothing has changed. */
static throng_result assign(throng_context *context, uint32_t slot, throng_stage stage, const throng_sprite *sprite,
                            const char *function) {
    tg_actor_pool *pool = context->actors;
    throng_result checked = check_sprite(context, sprite, function);
    if (checked != THRONG_OK) {
        return checked;
    }
    tg_actor *actor = &pool->actors.items[slot];
    const tg_actor old = *actor;
    const tg_archetype_key key = archetype_key_of(stage, sprite);
    const bool same = old.status && memcmp(&pool->archetypes.items[old.archetype].key, &key, sizeof key) == 0;
    tg_actor_extras **extras = &pool->details.items[slot].extras;
    tg_actor_mesh *mesh = NULL;
    if (((throng_private_has_extras(sprite) || sprite->mesh) && !*extras &&
         (*extras = tg_alloc_zeroed(pool->allocator, 1, sizeof **extras)) == NULL) ||
        (sprite->mesh && (mesh = tg_copy_mesh(pool->allocator, sprite->mesh)) == NULL)) {
        return tg_report_memory(&context->core, function);
    }
    const uint32_t archetype = same ? old.archetype : tg_archetype_acquire(pool, &key);
    const uint32_t chunk = archetype == TG_NONE ? TG_NONE : tg_chunk_cover(pool, slot, archetype, sprite);
    if (chunk == TG_NONE) {
        if (archetype != TG_NONE && !same) {
            tg_archetype_release(pool, archetype);
        }
        tg_free(pool->allocator, mesh);
        return tg_report_memory(&context->core, function);
    }
    if (!old.status) {
        tg_chunk_join(pool, slot, chunk);
    } else {
        tg_chunk_change(pool, slot, chunk);
    }
    const bool alike = old.status && (same || are_drawn_alike(&pool->archetypes.items[old.archetype],
                                                              &pool->archetypes.items[archetype]));
    if (old.status && !same) {
        tg_archetype_release(pool, old.archetype);
    }
    actor->archetype = archetype;
    if (old.status & TG_IF_LINKED && sprite->rotation != pool->details.items[slot].rotation) {
        tg_forget_heading(pool, slot);
    }
    tg_store_actor(pool, slot, sprite, mesh);
    actor->status |= tg_may_sort_by_depth(pool, stage, sprite) ? TG_ACTOR_DEPTH_SORTS : 0;
    const bool misplaced = !alike || old.layer != actor->layer ||
                           tg_depth_rank(old.depth) != tg_depth_rank(actor->depth) ||
                           (old.status ^ actor->status) & TG_ACTOR_SORTS_BY_Y;
    tg_notify(pool, slot, misplaced ? TG_RENEWED : TG_OUTDATED | TG_MOVED | (same ? 0 : TG_RETWEENED));
    return THRONG_OK;
}

void tg_remove_actor(tg_actor_pool *pool, uint32_t slot) {
    tg_notify(pool, slot, TG_MISPLACED);
    if (pool->actors.items[slot].status & TG_IF_LINKED) {
        tg_drop_links(pool, slot);
    }
    tg_chunk_leave(pool, slot);
    tg_archetype_release(pool, pool->actors.items[slot].archetype);
    tg_free_actor(pool, slot);
}

/* ---- Stages ---- */

tg_stage *tg_stage_for(throng_context *context, throng_stage stage, const char *function) {
    if (!tg_handle_is_live(&context->actors->stage_handles, stage.id)) {
        tg_report_bad_handle(&context->core, function, "stage", stage.id);
        return NULL;
    }
    return &context->actors->stages.items[tg_handle_index(stage.id)];
}

throng_stage tg_add_stage(throng_context *context, const throng_stage_desc *desc, const char *function) {
    tg_actor_pool *pool = context->actors;
    float chunk_size = desc && desc->chunk_size != 0 ? desc->chunk_size : 256;
    if (!(chunk_size >= 1e-6F && isfinite(chunk_size))) {
        tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: the chunk size must be a positive number",
                        function);
        return (throng_stage){0};
    }
    uint32_t id = TG_RESERVE(pool->allocator, &pool->stages, pool->stage_handles.slots.count + 1)
                      ? tg_handle_take(pool->allocator, &pool->stage_handles)
                      : 0;
    if (!id) {
        tg_report_memory(&context->core, function);
        return (throng_stage){0};
    }
    pool->stages.count = pool->stage_handles.slots.count;
    pool->stages.items[tg_handle_index(id)] =
        (tg_stage){.cells_per_unit = 1 / chunk_size, .depth_sorted = desc && desc->depth_sorted};
    return (throng_stage){id};
}

throng_result throng_destroy_stage(throng_context *context, throng_stage stage) {
    tg_actor_pool *pool = context->actors;
    tg_stage *found = tg_stage_for(context, stage, __func__);
    if (!found) {
        return THRONG_ERROR_HANDLE;
    }
    for (uint32_t i = 0; i < pool->chunks.count; i++) {
        while (pool->chunks.items[i].stage.id == stage.id) {
            tg_remove_actor(pool, pool->chunks.items[i].actors.items[0]);
        }
    }
    tg_stage_release(pool->allocator, found);
    tg_handle_give_back(&pool->stage_handles, stage.id);
    return THRONG_OK;
}

/* ---- One actor ---- */

uint32_t tg_slot_for(throng_context *context, throng_actor actor, const char *function) {
    uint32_t slot = tg_actor_slot(context->actors, actor);
    if (slot == TG_NONE) {
        tg_report_bad_handle(&context->core, function, "actor", actor.id);
    }
    return slot;
}

static throng_result add_free_slot(throng_context *context, const char *function) {
    tg_actor_pool *pool = context->actors;
    if (pool->actors.count == 1U << TG_ACTOR_SLOT_BITS) {
        return tg_report_error(&context->core, THRONG_ERROR_LIMIT, "%s: a context holds at most 16,777,216 actors",
                               function);
    }
    if (!tg_actor_pool_reserve(pool, pool->actors.count + 1)) {
        return tg_report_memory(&context->core, function);
    }
    pool->details.items[pool->details.count++] = (tg_actor_details){0};
    tg_free_actor(pool, pool->actors.count++);
    return THRONG_OK;
}

throng_actor throng_add_actor(throng_context *context, throng_stage stage, const throng_sprite *sprite) {
    tg_actor_pool *pool = context->actors;
    if (!tg_stage_for(context, stage, __func__) ||
        (!pool->free_actor && add_free_slot(context, __func__) != THRONG_OK)) {
        return (throng_actor){0};
    }
    uint32_t slot = pool->free_actor - 1;
    uint32_t next_free = pool->actors.items[slot].chunk_slot;
    if (assign(context, slot, stage, sprite, __func__) != THRONG_OK) {
        return (throng_actor){0};
    }
    pool->free_actor = next_free;
    pool->last_serial++;
    pool->actors.items[slot].serial_low = (uint32_t)pool->last_serial;
    pool->actors.items[slot].serial_high = (uint8_t)(pool->last_serial >> 32);
    return tg_actor_handle(pool, slot);
}

throng_result tg_set_actor(throng_context *context, uint32_t slot, const throng_sprite *sprite, const char *function) {
    const tg_actor_pool *pool = context->actors;
    return assign(context, slot, pool->chunks.items[pool->actors.items[slot].chunk].stage, sprite, function);
}

throng_result throng_set_actor(throng_context *context, throng_actor actor, const throng_sprite *sprite) {
    uint32_t slot = tg_slot_for(context, actor, __func__);
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : tg_set_actor(context, slot, sprite, __func__);
}

static TG_NO_INLINE throng_result move_beyond_chunk(throng_context *context, uint32_t slot, float x, float y,
                                                    const char *function) {
    tg_actor_pool *pool = context->actors;
    tg_actor *actor = &pool->actors.items[slot];
    bool finite = isfinite(x + y) && isfinite(actor->depth + y);
    if (!finite || !tg_chunk_stretch(pool, actor->chunk, x, y)) {
        throng_sprite sprite = tg_actor_sprite(pool, slot);
        sprite.x = x;
        sprite.y = y;
        if (!finite) {
            return check_sprite(context, &sprite, function);
        }
        const uint8_t travels = actor->status & TG_IF_TRAVELS;
        actor->status ^= travels;
        uint32_t chunk = tg_chunk_cover(pool, slot, actor->archetype, &sprite);
        if (chunk == TG_NONE) {
            actor->status ^= travels;
            return tg_report_memory(&context->core, function);
        }
        tg_chunk_change(pool, slot, chunk);
        if (THRONG_WITH_MOVEMENT && travels) {
            tg_drop_tween(pool, slot, THRONG_CHANNEL_POSITION);
        }
    }
    tg_move_in_chunk(pool, slot, x, y);
    return THRONG_OK;
}

throng_result throng_move_actor(throng_context *context, throng_actor actor, float x, float y) {
    uint32_t slot = tg_actor_slot(context->actors, actor);
    return slot == TG_NONE ? tg_report_bad_handle(&context->core, __func__, "actor", actor.id)
           : tg_move_in_chunk(context->actors, slot, x, y) ? THRONG_OK
                                                           : move_beyond_chunk(context, slot, x, y, __func__);
}

throng_result throng_hide_actor(throng_context *context, throng_actor actor, bool hidden) {
    uint32_t slot = tg_slot_for(context, actor, __func__);
    if (slot == TG_NONE) {
        return THRONG_ERROR_HANDLE;
    }
    uint8_t *status = &context->actors->actors.items[slot].status;
    if (hidden != !!(*status & TG_ACTOR_HIDDEN)) {
        *status ^= TG_ACTOR_HIDDEN;
        tg_notify(context->actors, slot, TG_RENEWED);
    }
    return THRONG_OK;
}

throng_result throng_remove_actor(throng_context *context, throng_actor actor) {
    uint32_t slot = tg_slot_for(context, actor, __func__);
    if (slot != TG_NONE) {
        tg_remove_actor(context->actors, slot);
    }
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : THRONG_OK;
}

throng_result throng_get_actor(throng_context *context, throng_actor actor, throng_sprite *sprite) {
    uint32_t slot = tg_slot_for(context, actor, __func__);
    *sprite = slot == TG_NONE ? (throng_sprite){0} : tg_actor_sprite(context->actors, slot);
    return slot == TG_NONE ? THRONG_ERROR_HANDLE : THRONG_OK;
}
