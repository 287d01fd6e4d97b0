#include "assets/pixels.h"

#include "assets/context.h"
#include "assets/packs/packs.h"

static void unlink_sheet(tg_sheet_registry *art, tg_sheet_slot *slot) {
    *(slot->newer ? &slot->newer->older : &art->newest) = slot->older;
    *(slot->older ? &slot->older->newer : &art->oldest) = slot->newer;
    slot->newer = slot->older = NULL;
}

/* Also makes it the most recently used. */
static void set_bytes(tg_sheet_registry *art, tg_sheet_slot *slot, size_t bytes) {
    if (slot->ram_bytes) {
        unlink_sheet(art, slot);
    }
    art->ram_bytes += bytes - slot->ram_bytes;
    slot->ram_bytes = bytes;
    if (bytes) {
        slot->older = art->newest;
        *(art->newest ? &art->newest->newer : &art->oldest) = slot;
        art->newest = slot;
    }
}

static void drop(throng_context *context, tg_sheet_slot *slot) {
    tg_bound_sheet *content = slot->content;
    for (uint32_t i = 0; content->fetchers && i < content->sheet.images.count; i++) {
        if (content->fetchers[i].fetch) {
            tg_free(&context->allocator, content->sheet.images.items[i].pixels);
            content->sheet.images.items[i].pixels = NULL;
        }
    }
    if (!content->fetchers) {
        tg_sheet_drop_pixels(&content->sheet);
    }
    set_bytes(&context->art, slot, 0);
}

static bool fits(const throng_context *context, size_t bytes) {
    size_t budget = context->desc.budgets.ram_bytes;
    return context->art.ram_bytes == 0 || (bytes <= budget && context->art.ram_bytes <= budget - bytes);
}

static bool is_awaited(const throng_context *context, const tg_sheet_slot *slot) {
    return slot->awaited_until - context->frame == 1;
}

static bool drop_oldest(throng_context *context, size_t bytes, const tg_sheet_slot *keep, bool even_if_awaited) {
    for (tg_sheet_slot *slot = context->art.oldest, *newer = NULL; slot && !fits(context, bytes); slot = newer) {
        newer = slot->newer;
        if (slot != keep && (even_if_awaited || !is_awaited(context, slot))) {
            drop(context, slot);
        }
    }
    return fits(context, bytes);
}

bool tg_pixels_make_room(throng_context *context, size_t bytes) {
    return drop_oldest(context, bytes, NULL, false);
}

void tg_pixels_force_room(throng_context *context, size_t bytes) {
    if (!drop_oldest(context, bytes, NULL, false)) {
        drop_oldest(context, bytes, NULL, true);
    }
}

void tg_pixels_await(throng_context *context, tg_sheet_slot *slot) {
    slot->awaited_until = context->frame + 1;
}

static void hold(throng_context *context, tg_sheet_slot *slot, size_t bytes) {
    set_bytes(&context->art, slot, bytes);
    if (!drop_oldest(context, 0, slot, false)) {
        drop_oldest(context, 0, slot, true);
    }
}

void tg_pixels_recount(throng_context *context, tg_sheet_slot *slot) {
    bool from_file = slot->content && slot->role == TG_SHEET_FILE;
    hold(context, slot, from_file ? slot->content->sheet.pixel_bytes : 0);
    /* What a background load brings has not yet had its chance to be drawn. */
    if (from_file && (context->desc.streaming || context->prefetcher.requests.count)) {
        tg_pixels_await(context, slot);
    }
}

static bool same_area(tg_area a, tg_area b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

bool tg_pixels_take_back(throng_context *context, tg_sheet_slot *slot, tg_sheet *again) {
    tg_sheet *sheet = &slot->content->sheet;
    if (again->images.count != sheet->images.count) {
        return false;
    }
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        if (!same_area(again->images.items[i].stored, sheet->images.items[i].stored)) {
            return false;
        }
    }
    tg_sheet_drop_pixels(sheet);
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        sheet->images.items[i].pixels = again->images.items[i].pixels;
        again->images.items[i].pixels = NULL;
    }
    sheet->pixel_bytes = again->pixel_bytes;
    tg_sheet_release(again);
    tg_pixels_recount(context, slot);
    return true;
}

static tg_availability call_fetcher(throng_context *context, tg_sheet_slot *slot, uint32_t index) {
    tg_image *image = &slot->content->sheet.images.items[index];
    tg_fetcher fetcher = slot->content->fetchers[index];
    size_t bytes = tg_image_bytes(image);
    tg_pixels_force_room(context, bytes);
    uint8_t *pixels = tg_alloc_zeroed(&context->allocator, bytes, 1);
    if (!pixels || !fetcher.fetch(fetcher.user, pixels)) {
        context->upload_failure =
            tg_report_error(context, pixels ? THRONG_ERROR_IO : THRONG_ERROR_MEMORY, "%s: image '%s': %s", slot->path,
                            image->name, pixels ? "its fetch callback failed" : "out of memory");
        tg_availability lack = pixels ? TG_MISSING : TG_PENDING;
        tg_free(&context->allocator, pixels);
        return lack;
    }
    image->pixels = pixels;
    set_bytes(&context->art, slot, slot->ram_bytes + bytes);
    return TG_READY;
}

/* Until the end of the frame, a changed file can still serve an image whose outline it has kept. */
static const uint8_t *pixels_in_replacement(const tg_sheet_slot *slot, const tg_image *image) {
    uint32_t index = tg_sheet_find_image(slot->replacement, image->name);
    const tg_image *other = index == TG_NONE ? NULL : &slot->replacement->images.items[index];
    return other && same_area(other->stored, image->stored) ? other->pixels : NULL;
}

tg_availability tg_pixels_get(throng_context *context, uint32_t image_slot, bool in_background, int32_t priority,
                              const uint8_t **pixels) {
    const tg_named_slot *named = &context->art.images.items[image_slot].named;
    tg_sheet_slot *slot = named->sheet;
    const tg_image *image = tg_slot_image(&context->art, image_slot);
    tg_availability lack = TG_PENDING;
    if (image->pixels) {
        set_bytes(&context->art, slot, slot->ram_bytes);
    } else if (slot->content->fetchers) {
        lack = call_fetcher(context, slot, named->index);
    } else if (slot->content->packed && tg_packed_is_mounted(context, slot->content->packed)) {
        lack = tg_packed_pixels(context, slot, named->index, in_background);
    } else if (!slot->replacement && slot->role == TG_SHEET_FILE) {
        if (!slot->source->failure_code && in_background) {
            tg_asset_request(context, slot->source, priority);
        } else if (!slot->source->failure_code) {
            tg_asset_wait(context, slot->source);
        }
        lack = slot->source->failure_code ? TG_MISSING : TG_PENDING;
    }
    *pixels = image->pixels || !slot->replacement ? image->pixels : pixels_in_replacement(slot, image);
    return *pixels ? TG_READY : lack;
}

void tg_pixels_end_frame(throng_context *context) {
    tg_sheet_slot *slot = context->art.oldest;
    if (slot && context->art.ram_bytes > context->desc.budgets.ram_bytes && !is_awaited(context, slot)) {
        drop(context, slot);
    }
}
