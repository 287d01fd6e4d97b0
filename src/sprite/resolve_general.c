#include "resident/clip_rows.h"
#include "resident/image_rows.h"
#include "sprite/source.h"
#include "visible/emitters.h"

static bool is_in_view(const tg_flush *flush, const tg_sprite_queue *queue, uint32_t index, tg_radii radii) {
    return tg_sprite_is_in_view(&flush->frustum, &queue->front.records[index], tg_queue_extras(queue, index), &radii,
                                flush->registry->radii.margin);
}

tg_availability tg_request_art(tg_flush *flush, const tg_sprite_queue *queue, uint32_t index, bool *is_near,
                               uint32_t *slot) {
    const tg_record *record = &queue->front.records[index];
    const bool clip = record->flags & TG_RECORD_ANIMATED;
    /* A sprite that has radii has been culled by them. */
    *is_near = tg_cull_radii_get(&flush->registry->radii, record->art, clip) ||
               is_in_view(flush, queue, index, (tg_radii){.of = {TG_GUESSED_RADIUS, TG_GUESSED_RADIUS, 1}});
    return tg_resolve_art(flush->registry, clip ? TG_CLIP : TG_IMAGE, record->art,
                          *is_near ? TG_PRIORITY_DRAWN : TG_PRIORITY_FAR, slot);
}

/* `handle` is 0 for the placeholder. Returns the art reference, or 0. */
static uint32_t resolve_image(tg_flush *flush, uint32_t handle, uint32_t slot) {
    if (slot == flush->target_slot) {
        flush->counts->skipped++;
        return tg_flush_fail_with(flush, THRONG_ERROR_ARGUMENT, "a render target cannot be drawn into itself");
    }
    uint32_t rows = tg_image_rows_prepare(flush->resident, slot, &flush->error);
    if (!rows) {
        return tg_flush_fail_unnamed(flush);
    }
    if (tg_has_own_texture(flush->resident, slot)) {
        return rows | TG_ART_OWN_TEXTURE;
    }
    if (handle) {
        flush->resident->image_infos.items[tg_handle_index(handle)] = (tg_image_draw_info){handle, TG_ART_IMAGE | rows};
    }
    return rows;
}

/* Of a clip that owns its art and has its rows. */
static tg_clip_draw_info draw_info_of(const tg_flush *flush, uint32_t slot) {
    const tg_resident_clip *owner = &flush->resident->clips.items[slot];
    const tg_named_slot *named = &flush->registry->clips.items[slot];
    const tg_bound_sheet *content = named->sheet->content;
    const tg_texel *lap = &tg_art_rows(flush)[owner->rows.offset + TG_CLIP_LAP];
    tg_run run = tg_first_run(content->sheet.timings, named->index, &(tg_moment){0});
    const tg_timing *timing = run.timing;
    bool forward =
        (run.mode == THRONG_MODE_LOOP || run.mode == THRONG_MODE_ONCE) && !run.reverse && timing->length.flicks;
    return (tg_clip_draw_info){.id = tg_handle_at(&flush->registry->clips.handles, slot),
                               .first_frame = tg_frame_ref(owner->rows.offset, 0),
                               .per_length = tg_fine_reciprocal_of(&timing->length),
                               .loop_frames =
                                   forward && run.total == TG_ENDLESS && timing->per_hold ? timing->frame_count : 0,
                               .timing = timing,
                               .total = run.total,
                               .next = timing->next == TG_NONE ? TG_NONE : content->clip_slots[timing->next],
                               .plays_forward = forward,
                               .in_ring = lap->words[0] || lap->words[1]};
}

static uint32_t resolve_clip(tg_flush *flush, const tg_sprite_queue *queue, uint32_t index, uint32_t slot) {
    tg_record *record = &queue->front.records[index];
    const uint32_t handle = record->art;
    const tg_moment moment = tg_unpack_moment(queue->front.positions[index], tg_queue_play_modes(queue, index));
    const tg_shown shown = tg_frame_shown(flush->registry, slot, &moment);
    const uint32_t made =
        flush->maker ? flush->maker->make_frame(flush, record, tg_queue_extras(queue, index), shown) : TG_NONE;
    if (made != TG_NONE) {
        return made;
    }
    tg_clip_draw_info *infos = flush->resident->clip_infos.items;
    if (!tg_clip_rows_prepare(flush->resident, slot, &flush->error)) {
        return tg_flush_fail(flush);
    }
    uint32_t ref = tg_frame_ref(flush->resident->clips.items[shown.clip_slot].rows.offset, shown.frame);
    if (flush->resident->clips.items[slot].irregular) {
        return ref | TG_ART_OWN_TEXTURE;
    }
    for (uint32_t link = slot; link != TG_NONE && !infos[link].id; link = infos[link].next) {
        infos[link] = draw_info_of(flush, link);
    }
    infos[tg_handle_index(handle)] = infos[slot];
    infos[tg_handle_index(handle)].id = handle;
    return ref;
}

/* Returns the art reference, or 0. */
static uint32_t resolve(tg_flush *flush, const tg_sprite_queue *queue, uint32_t index) {
    const tg_record *record = &queue->front.records[index];
    const bool animated = record->flags & TG_RECORD_ANIMATED;
    bool is_near = false;
    uint32_t slot = 0;
    switch (tg_request_art(flush, queue, index, &is_near, &slot)) {
    case TG_READY:
        return animated ? resolve_clip(flush, queue, index, slot) : resolve_image(flush, record->art, slot);
    case TG_PENDING:
        ++*(is_near ? &flush->counts->images_late : &flush->counts->culled);
        return 0;
    case TG_MISSING:
        tg_flush_note_missing(flush, record->art, animated);
        if (is_in_view(flush, queue, index, tg_radii_of_image(tg_slot_image(flush->registry, TG_SLOT_PLACEHOLDER)))) {
            return resolve_image(flush, 0, TG_SLOT_PLACEHOLDER);
        }
        flush->counts->culled++;
        return 0;
    default:
        flush->counts->skipped++;
        return tg_flush_fail_with(flush, THRONG_ERROR_HANDLE,
                                  record->art ? "a sprite's image or clip handle is stale"
                                              : "a sprite has no image and no clip: its handle is null");
    }
}

void tg_resolve_general(tg_flush *flush, const tg_sprite_queue *queue, uint32_t index) {
    tg_record *record = &queue->front.records[index];
    uint32_t state = record->flags >> TG_RECORD_STATE_SHIFT;
    const bool is_valid = tg_record_pivot(record->flags) <= THRONG_PIVOT_BOTTOM_RIGHT;
    if (is_valid && tg_is_deferred(record->flags)) {
        const uint64_t ticket = queue->front.play_modes[index];
        record->art = THRONG_WITH_PARTICLES && ticket >= TG_EMITTER_TICKET ? tg_resolve_emitter(flush, index, ticket)
                      : flush->maker ? flush->maker->make_deferred(flush, record, tg_queue_extras(queue, index), ticket)
                                     : 0;
        return;
    }
    flush->counts->general_sprites++;
    if (is_valid) {
        record->art = resolve(flush, queue, index);
    } else {
        flush->counts->skipped++;
        if (!state || !queue->states.items[state].unusable) {
            tg_flush_fail_with(flush, THRONG_ERROR_ARGUMENT, TG_INVALID_SPRITE);
        }
    }
}
