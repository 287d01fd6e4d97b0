#include "assets/residence.h"

#include "assets/context.h"
#include "assets/image_rows.h"
#include "assets/packs/packs.h"
#include "assets/pixels.h"
#include "assets/targets.h"
#include "atlas/fill.h"

static tg_image_slot *slot_at(const throng_context *context, uint32_t slot) {
    return &context->art.images.items[slot];
}

static const tg_tile *tile_at(const throng_context *context, uint32_t tile) {
    return &context->atlas.tiles.items[tile];
}

static bool is_filled(const throng_context *context, uint32_t tile) {
    return tile && tg_tile_is_filled(tile_at(context, tile));
}

bool tg_is_pinned(const tg_image_slot *image) {
    const tg_sheet_slot *sheet = image->named.sheet;
    return image->pinned || sheet->pinned || (sheet->first_pinned && image->named.index == 0);
}

static uint32_t tile_of(const tg_image_slot *image, uint32_t piece) {
    return piece == 0 ? image->tile : image->pieces ? image->pieces[piece] : 0;
}

/* ---- What the atlas tells ---- */

static void on_evicted(void *user, uint32_t slot, uint32_t tile) {
    throng_context *context = user;
    if (slot & TG_PACK_PAGE_OWNER) {
        tg_pack_page_evicted(context, slot);
        return;
    }
    tg_image_slot *image = slot_at(context, slot);
    bool was_shown = tile == TG_OR(image->old_tile, image->tile) && !image->pieces;
    uint32_t *holders[] = {&image->tile, &image->old_tile, &image->material_tile};
    for (size_t i = 0; i < TG_COUNT(holders); i++) {
        *holders[i] = *holders[i] == tile ? 0 : *holders[i];
    }
    for (uint32_t i = 0, count = image->pieces ? tg_piece_count(context, slot) : 0; i < count; i++) {
        image->pieces[i] = image->pieces[i] == tile ? 0 : image->pieces[i];
    }
    if (was_shown) {
        tg_image_rows_hide(context, slot);
    }
    context->prefetcher.pins_missing |= tg_is_pinned(image);
}

static void on_moved(void *user, uint32_t slot, uint32_t tile) {
    throng_context *context = user;
    if (slot & TG_PACK_PAGE_OWNER) {
        tg_pack_page_moved(context, slot);
        return;
    }
    const tg_image_slot *image = slot_at(context, slot);
    if (tile == TG_OR(image->old_tile, image->tile)) {
        tg_image_rows_move(context, slot, tile_at(context, tile));
    }
}

static bool is_replaceable(void *user, uint32_t slot) {
    const throng_context *context = user;
    if (slot & TG_PACK_PAGE_OWNER) {
        return false;
    }
    const tg_image_slot *image = slot_at(context, slot);
    return image->named.sheet->role != TG_SHEET_FILE || tg_slot_image(&context->art, slot)->pixels;
}

tg_atlas_listener tg_residence_listener(throng_context *context) {
    return (tg_atlas_listener){on_evicted, on_moved, is_replaceable, context, NULL};
}

/* ---- Arriving ---- */

tg_upload_rules tg_rules_for_drawing(const throng_context *context) {
    size_t budget = context->desc.budgets.upload_bytes;
    /* Prefetches get a little even while what is drawn could use it all. */
    size_t allowance = budget - (context->prefetcher.requests.count ? budget / 8 : 0);
    bool streaming = context->desc.streaming;
    return (tg_upload_rules){TG_NEEDED, streaming ? allowance : SIZE_MAX, streaming, TG_PRIORITY_DRAWN};
}

tg_presence tg_upload_failed(throng_context *context, uint32_t slot, tg_error *error) {
    tg_prefix_error(error, "%s: image '%s'", slot_at(context, slot)->named.sheet->path,
                    tg_slot_image(&context->art, slot)->name);
    context->upload_failure = tg_report(context, error);
    return TG_LATE;
}

static bool is_just_replaced(const throng_context *context, const tg_image_slot *image) {
    return image->rushed_until - context->frame - 1 < 2;
}

/* The upload budget gives way where keeping to it would make a replaced image blink, or never change. */
static bool is_exempt(const throng_context *context, const tg_image_slot *image, const tg_upload_rules *rules) {
    bool was_on_show = is_just_replaced(context, image) && (!image->old_tile || image->overtaken);
    return image->named.sheet->role == TG_SHEET_BUILT_IN || (was_on_show && rules->priority == TG_PRIORITY_DRAWN);
}

/* Places the tile if it is 0, and fills what the rules allow. `area` is the part of the stored pixels that it holds. */
static tg_presence upload(throng_context *context, uint32_t slot, uint32_t *tile, tg_area area, bool for_material,
                          const tg_upload_rules *rules) {
    static const uint8_t clear[4] = {0};
    const tg_image_slot *image = slot_at(context, slot);
    tg_area stored = tg_slot_image(&context->art, slot)->stored;
    size_t spent = (size_t)context->counts.pixel_bytes_uploaded;
    size_t allowance = is_exempt(context, image, rules) ? SIZE_MAX : rules->allowance;
    tg_tile_pixels pixels = {.picture = clear, .width = 1, .height = 1};
    /* A file is asked for ahead of its turn. A callback is not, since the RAM budget might drop what it gave. */
    if (stored.width && (spent < allowance || image->named.sheet->role == TG_SHEET_FILE)) {
        pixels = (tg_tile_pixels){.width = stored.width, .height = stored.height, .x = area.x, .y = area.y};
        if (tg_pixels_get(context, slot, rules->in_background, rules->priority, &pixels.picture) == TG_PENDING) {
            return TG_LATE;
        }
    }
    if (spent >= allowance) {
        tg_pixels_await(context, image->named.sheet);
        return TG_LATE;
    }
    tg_error error;
    tg_tile_request request = {
        slot,         area.width,          area.height,   for_material || tg_has_own_texture(context, slot),
        for_material, tg_is_pinned(image), rules->urgency};
    if (!*tile && (*tile = tg_atlas_place(&context->atlas, &request, &error)) == 0) {
        return error.code == THRONG_ERROR_LIMIT ? TG_NO_ROOM : tg_upload_failed(context, slot, &error);
    }
    size_t sent = 0;
    if (!tg_atlas_fill(&context->atlas, *tile, &pixels, allowance - spent, spent == 0, &sent, &error)) {
        return tg_upload_failed(context, slot, &error);
    }
    context->counts.pixel_bytes_uploaded += sent;
    if (!is_filled(context, *tile)) {
        tg_pixels_await(context, image->named.sheet);
        return TG_LATE;
    }
    context->counts.images_uploaded++;
    return TG_PRESENT;
}

static tg_presence show_gpu_only(throng_context *context, uint32_t slot) {
    const tg_image_slot *image = slot_at(context, slot);
    tg_sheet_slot *sheet = image->named.sheet;
    tg_error error;
    if (sheet->role == TG_SHEET_TARGET && !tg_target_prepare(context, sheet, &error)) {
        return tg_upload_failed(context, slot, &error);
    }
    bool exists = sheet->role == TG_SHEET_TARGET || sheet->page < context->atlas.pages.count;
    bool shown =
        image->row.offset && tg_tile_in_rows(context->art_table.texels.items + image->row.offset).area.width != 0;
    if (image->row.offset && exists && !shown) {
        tg_image_rows_show(context, slot, &(tg_tile){.page = sheet->page});
    } else if (shown && !exists) {
        tg_image_rows_hide(context, slot);
    }
    return TG_PRESENT;
}

static void drop_old(throng_context *context, uint32_t slot) {
    tg_image_slot *image = slot_at(context, slot);
    if (image->old_tile) {
        tg_atlas_remove(&context->atlas, image->old_tile);
        image->old_tile = 0;
        tg_image_rows_hide(context, slot);
    }
}

static tg_presence bring(throng_context *context, uint32_t slot, uint32_t piece, const tg_upload_rules *rules) {
    tg_image_slot *image = slot_at(context, slot);
    tg_presence presence;
    if (!image->tile && !image->old_tile && tg_pack_page_serve(context, slot, rules, &presence)) {
        return presence;
    }
    uint32_t count = tg_piece_count(context, slot);
    if (count > 1 && !image->pieces &&
        (image->pieces = tg_alloc_zeroed(&context->allocator, count, sizeof *image->pieces)) == NULL) {
        tg_error error;
        (void)TG_FAIL_MEMORY(&error);
        return tg_upload_failed(context, slot, &error);
    }
    uint32_t *tile = piece ? &image->pieces[piece] : &image->tile;
    tg_area area = tg_piece_of(context, slot, piece).area;
    tg_area whole = tg_gpu_area(context, slot);
    area.x += whole.x - tg_slot_image(&context->art, slot)->stored.x;
    area.y += whole.y - tg_slot_image(&context->art, slot)->stored.y;
    presence = upload(context, slot, tile, area, false, rules);
    if (presence == TG_NO_ROOM && image->old_tile && rules->urgency == TG_DESPERATE) {
        drop_old(context, slot);
        presence = upload(context, slot, tile, area, false, rules);
    }
    if (presence == TG_PRESENT) {
        drop_old(context, slot);
        tg_image_rows_show(context, slot, tile_at(context, *tile)->page == TG_NONE ? NULL : tile_at(context, *tile));
    }
    return presence;
}

uint32_t tg_use_if_on_page(throng_context *context, uint32_t slot) {
    const tg_image_slot *image = slot_at(context, slot);
    if (image->pack_page) {
        image->named.sheet->last_used = context->frame;
        return tg_pack_page_use(context, slot);
    }
    if (!is_filled(context, image->tile) || tile_at(context, image->tile)->page == TG_NONE) {
        return 0;
    }
    image->named.sheet->last_used = context->frame;
    tg_atlas_use(&context->atlas, image->tile);
    return tile_at(context, image->tile)->cells;
}

tg_presence tg_make_resident(throng_context *context, uint32_t slot, uint32_t piece, const tg_upload_rules *rules) {
    tg_image_slot *image = slot_at(context, slot);
    uint32_t tile = tile_of(image, piece);
    image->named.sheet->last_used = context->frame;
    if (tile) {
        tg_atlas_use(&context->atlas, tile);
    }
    if (is_filled(context, tile)) {
        return TG_PRESENT;
    }
    if (tg_is_gpu_only(image)) {
        return show_gpu_only(context, slot);
    }
    if (tg_slot_image(&context->art, slot)->stored.width == 0) {
        return TG_PRESENT;
    }
    if (image->old_tile) {
        tg_atlas_use(&context->atlas, image->old_tile);
    }
    tg_presence presence = bring(context, slot, piece, rules);
    image->late_since = image->late ? image->late_since : context->frame;
    image->late = presence != TG_PRESENT;
    return presence == TG_LATE && image->old_tile ? TG_PRESENT : presence;
}

bool tg_is_resident(const throng_context *context, uint32_t slot) {
    const tg_image_slot *image = slot_at(context, slot);
    if (tg_is_gpu_only(image) || tg_slot_image(&context->art, slot)->stored.width == 0 ||
        tg_pack_page_holds(context, slot)) {
        return true;
    }
    for (uint32_t piece = tg_piece_count(context, slot); piece-- > 0;) {
        if (!is_filled(context, tile_of(image, piece))) {
            return false;
        }
    }
    return true;
}

const tg_texture *tg_own_texture(const throng_context *context, uint32_t slot, uint32_t piece) {
    const tg_image_slot *image = slot_at(context, slot);
    return tg_is_gpu_only(image) ? &image->named.sheet->target
                                 : &tile_at(context, TG_OR(image->old_tile, tile_of(image, piece)))->texture;
}

tg_presence tg_make_material_texture(throng_context *context, uint32_t slot, tg_urgency urgency) {
    tg_image_slot *image = slot_at(context, slot);
    const tg_image *content = tg_slot_image(&context->art, slot);
    if (context->extensions[TG_EXTENSION_USAGE].state) {
        tg_usage_note(context, slot);
    }
    if (tg_is_gpu_only(image)) {
        return show_gpu_only(context, slot);
    }
    if (image->material_tile) {
        tg_atlas_use(&context->atlas, image->material_tile);
    }
    if (is_filled(context, image->material_tile)) {
        return TG_PRESENT;
    }
    tg_area area = {-content->stored.x, -content->stored.y, TG_OR(content->width, 1), TG_OR(content->height, 1)};
    tg_upload_rules rules = {urgency, SIZE_MAX, context->desc.streaming, TG_PRIORITY_DRAWN};
    return upload(context, slot, &image->material_tile, area, true, &rules);
}

const tg_texture *tg_material_texture(const throng_context *context, uint32_t slot) {
    const tg_image_slot *image = slot_at(context, slot);
    return tg_is_gpu_only(image)                      ? &image->named.sheet->target
           : is_filled(context, image->material_tile) ? &tile_at(context, image->material_tile)->texture
                                                      : NULL;
}

/* ---- Leaving ---- */

void tg_residence_repin(throng_context *context, uint32_t slot) {
    const tg_image_slot *image = slot_at(context, slot);
    if (image->pack_page) {
        tg_pack_page_repin(context, slot);
    }
    for (uint32_t piece = image->pieces ? tg_piece_count(context, slot) : 1; piece-- > 0;) {
        if (tile_of(image, piece)) {
            context->atlas.tiles.items[tile_of(image, piece)].pinned = tg_is_pinned(image);
        }
    }
}

void tg_residence_retire(throng_context *context, uint32_t slot, bool keep_old) {
    tg_image_slot *image = slot_at(context, slot);
    if (image->pack_page) {
        tg_pack_page_leave(context, slot);
    }
    image->overtaken = keep_old && (image->late || (image->overtaken && is_just_replaced(context, image)));
    if (keep_old && (image->overtaken || image->pieces || image->old_tile || is_filled(context, image->tile))) {
        image->rushed_until = context->frame + 2;
    }
    if (keep_old && !image->pieces && is_filled(context, image->tile)) {
        image->old_tile = image->tile;
        image->tile = 0;
    }
    for (uint32_t piece = image->pieces ? tg_piece_count(context, slot) : 1; piece-- > 0;) {
        tg_atlas_remove(&context->atlas, tile_of(image, piece));
    }
    tg_atlas_remove(&context->atlas, image->material_tile);
    tg_free(&context->allocator, image->pieces);
    image->pieces = NULL;
    image->tile = image->material_tile = 0;
    image->late = false;
    if (!keep_old) {
        drop_old(context, slot);
    }
    if (image->row.offset && !image->old_tile) {
        tg_image_rows_hide(context, slot);
    }
}

void tg_residence_rebind(throng_context *context, uint32_t slot) {
    tg_image_slot *image = slot_at(context, slot);
    const tg_image *content = image->old_tile && image->named.real == slot ? tg_slot_image(&context->art, slot) : NULL;
    /* The old pixels can stand in only where they are drawn in the same way as the new. */
    if (!content || content->stored.width == 0 || tg_image_row_count(content) != image->row.size ||
        tg_piece_count(context, slot) != 1 ||
        tg_has_own_texture(context, slot) != (tile_at(context, image->old_tile)->page == TG_NONE)) {
        drop_old(context, slot);
        tg_heap_give_back(&context->art_table, &image->row);
    }
}
