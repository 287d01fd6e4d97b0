/* Reserving space for quads, and making their images resident. Either may have to draw the quads that are waiting. */
#include "frame/host/tessellator.h"

#include "gpu/host/host.h"

static void draw_waiting(tg_tessellator *tess, throng_batch_end end) {
    tess->failed |= !tg_calls_draw(tess->flush, &tess->scratch->calls, end);
    tess->room = 0;
}

bool tg_tess_prepare(tg_tessellator *tess, const tg_texture *texture, uint32_t slot, uint64_t key) {
    tg_flush *flush = tess->flush;
    const throng_allocator *allocator = flush->allocator;
    tg_calls *calls = &tess->scratch->calls;
    if (calls->quads.count == TG_MAX_HOST_QUADS) {
        draw_waiting(tess, THRONG_BATCH_BUDGET);
    }
    bool ready = !tess->failed && TG_RESERVE(allocator, &calls->quads, calls->quads.count + 1) &&
                 TG_RESERVE(allocator, &calls->labels, calls->quads.capacity);
    uint32_t kind = tg_map_get(&calls->kinds_by_key, key);
    if (kind == TG_NONE && ready) {
        tg_quad_kind added = {tess->call, {slot ? tg_handle_at(&flush->registry->images.handles, slot) : 0}, TG_NONE};
        added.call.texture = tg_host_texture(flush->gpu, texture);
        kind = calls->kinds.count;
        ready = TG_PUSH(allocator, &calls->kinds, added) && tg_map_put(allocator, &calls->kinds_by_key, key, kind);
    }
    calls->changes += calls->quads.count == 0 || kind != tess->kind;
    tess->key = key;
    tess->kind = (uint16_t)kind;
    tess->room = ready ? TG_MIN(calls->quads.capacity, TG_MAX_HOST_QUADS) : 0;
    tess->failed = !ready;
    return ready || tg_flush_out_of_memory(flush);
}

bool tg_tess_make_resident(tg_tessellator *tess, uint32_t slot, uint32_t piece, const tg_copy_request *copy,
                           uint32_t *tile) {
    tg_flush *flush = tess->flush;
    /* The new version's arrival destroys an old one's texture, which waiting quads may name. */
    if (flush->resident->images.items[slot].old_tile && tg_has_own_texture(flush->resident, slot)) {
        draw_waiting(tess, THRONG_BATCH_TEXTURE);
    }
    tg_upload_status status = TG_NO_ROOM;
    for (int tries = 0; status == TG_NO_ROOM && tries < 3; tries++) {
        if (tries > 0) {
            flush->counts->extra_passes += tess->scratch->calls.quads.count > 0;
            draw_waiting(tess, THRONG_BATCH_BUDGET);
            tess->checks_residency = true;
            tess->rules.allowance = SIZE_MAX;
            tg_atlas_end_pass(flush->atlas);
        }
        tess->rules.urgency = tries == 2 ? TG_DESPERATE : TG_NEEDED;
        status = copy ? tg_make_copy(flush->resident, copy, tess->rules.urgency, tile)
                      : tg_make_resident(flush->resident, slot, piece, &tess->rules);
    }
    if (status == TG_NO_ROOM) {
        tg_flush_out_of_gpu_room(flush, slot);
    }
    flush->counts->images_late +=
        status == TG_LATE && (copy || tess->over_budget || tg_has_own_texture(flush->resident, slot));
    return status == TG_PRESENT;
}

bool tg_tess_can_draw(tg_tessellator *tess, uint32_t slot, bool recolored) {
    const tg_resident_image *image = &tess->flush->resident->images.items[slot];
    if (recolored && tg_is_gpu_only(image)) {
        return tg_flush_fail_with(tess->flush, THRONG_ERROR_UNSUPPORTED,
                                  "the game's renderer cannot draw a render target with THRONG_BLEND_OPAQUE");
    }
    /* Making it resident may retire an old version that was shown in its place, so that comes first. */
    return tg_slot_image(tess->flush->registry, slot)->stored.width != 0 &&
           (!image->old_tile || tg_tess_make_resident(tess, slot, 0, NULL, NULL));
}

bool tg_tess_find_copy(tg_tessellator *tess, const tg_copy_request *copy, tg_texel_source *from) {
    const tg_atlas *atlas = tess->flush->atlas;
    uint32_t number = 0;
    if (!tg_tess_make_resident(tess, copy->slot, 0, copy, &number)) {
        return false;
    }
    const tg_tile *tile = &atlas->tiles.items[number];
    int32_t gutter = tile->page == TG_NONE ? 0 : atlas->gutter;
    *from = (tg_texel_source){tg_tile_texture(atlas, tile),
                              tile->page == TG_NONE ? copy->slot : 0,
                              {tile->area.x + gutter + tg_copy_border(copy, 0) - copy->area.x,
                               tile->area.y + gutter + tg_copy_border(copy, 1) - copy->area.y}};
    return true;
}

bool tg_tess_find_image(tg_tessellator *tess, uint32_t row, uint32_t piece, tg_area area, tg_texel_source *from) {
    const tg_flush *flush = tess->flush;
    const tg_atlas *atlas = flush->atlas;
    const uint32_t slot = tg_image_slot_in_rows(tg_art_rows(flush), row);
    if (!tg_tess_make_resident(tess, slot, piece, NULL, NULL)) {
        return false;
    }
    if (tg_has_own_texture(flush->resident, slot)) {
        *from = (tg_texel_source){tg_own_texture(flush->resident, slot, piece), slot, {-area.x, -area.y}};
        return true;
    }
    tg_tile_location tile = tg_tile_in_rows(tg_art_rows(flush) + row);
    int32_t gutter = tg_is_gpu_only(&flush->resident->images.items[slot]) ? 0 : atlas->gutter;
    if (tile.area.width) {
        *from =
            (tg_texel_source){&atlas->pages.items[tile.page].texture, 0, {tile.area.x + gutter, tile.area.y + gutter}};
    }
    return tile.area.width != 0;
}
