/* Prefetching and pinning. */
#include "resident/companions.h"
#include "resident/image_rows.h"
#include "resident/resident.h"

#include <stdlib.h>

/* A request that finds no room waits between tries, each of which may cost a read. Together the waits are long enough
 * for undrawn tiles to become evictable. A pin then starts again, but much later. */
enum { RETRY_FRAMES = 16, MAX_FAILURES = 4, FRAMES_BEFORE_REPINNING = 600 };

enum { READ_AHEAD = 256 };

static uint64_t key_of(const tg_prefetch *request) {
    return request->image.id  ? tg_pair(1, request->image.id)
           : request->clip.id ? tg_pair(2, request->clip.id)
                              : request->sheet.id;
}

static throng_result enqueue(tg_resident *resident, tg_sheet_slot *sheet, tg_prefetch request, int priority) {
    tg_prefetcher *prefetcher = &resident->prefetcher;
    request.sheet.id = sheet->id;
    request.priority = TG_CLAMP(priority, TG_PRIORITY_FAR + 1, TG_PRIORITY_DRAWN - 1);
    request.order = prefetcher->next_order++;
    uint32_t position = tg_map_get(&prefetcher->by_handle, key_of(&request));
    if (position != TG_NONE) {
        prefetcher->requests.items[position].priority = request.priority;
    } else if (TG_RESERVE(resident->allocator, &prefetcher->requests, prefetcher->requests.count + 1) &&
               tg_map_put(resident->allocator, &prefetcher->by_handle, key_of(&request), prefetcher->requests.count)) {
        prefetcher->requests.items[prefetcher->requests.count++] = request;
    } else {
        return tg_report_memory(resident->core, sheet->path);
    }
    prefetcher->unsorted = resident->registry->prefetching = true;
    if (!sheet->content && sheet->source && !sheet->source->failure_code) {
        tg_asset_request(resident->registry->loader, sheet->source, request.priority);
    }
    return THRONG_OK;
}

/* Keeps the requests whose sheet is not null, in order. */
static void compact(tg_resident *resident) {
    tg_prefetcher *prefetcher = &resident->prefetcher;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < prefetcher->requests.count; i++) {
        const tg_prefetch *request = &prefetcher->requests.items[i];
        if (request->sheet.id) {
            tg_map_put(resident->allocator, &prefetcher->by_handle, key_of(request), kept);
            prefetcher->requests.items[kept++] = *request;
        }
    }
    prefetcher->requests.count = kept;
    resident->registry->prefetching = kept > 0;
}

static void finish(tg_prefetcher *prefetcher, tg_prefetch *request) {
    tg_map_remove(&prefetcher->by_handle, key_of(request));
    request->sheet.id = 0;
    prefetcher->finished++;
}

void tg_cancel_prefetches(tg_resident *resident, const tg_sheet_slot *sheet) {
    tg_prefetcher *prefetcher = &resident->prefetcher;
    for (uint32_t i = 0; i < prefetcher->requests.count; i++) {
        if (prefetcher->requests.items[i].sheet.id == sheet->id) {
            finish(prefetcher, &prefetcher->requests.items[i]);
        }
    }
    compact(resident);
}

static tg_upload_status fetch_image(tg_resident *resident, uint32_t slot, int32_t priority) {
    tg_upload_rules rules = {TG_IF_SPARE, resident->prefetcher.allowance, true, priority};
    tg_error error;
    if (!tg_image_rows_prepare(resident, slot, &error)) {
        return TG_NO_ROOM;
    }
    const uint32_t kinds = resident->companion_kinds;
    const bool linked = !THRONG_WITH_COMPANIONS || tg_link_companions(resident, slot, kinds, &rules) != TG_PENDING;
    for (uint32_t piece = 0, count = tg_piece_count(resident, slot); piece < count; piece++) {
        tg_upload_status status = tg_make_resident(resident, slot, piece, &rules);
        status = THRONG_WITH_COMPANIONS && status == TG_PRESENT
                     ? tg_make_companions_resident(resident, slot, piece, kinds, &rules)
                     : status;
        if (status != TG_PRESENT) {
            return status;
        }
    }
    return linked && tg_is_resident(resident, slot) ? TG_PRESENT : TG_LATE;
}

static tg_upload_status fetch_frame(tg_resident *resident, const tg_bound_sheet *content, uint32_t frame,
                                    int32_t priority) {
    tg_span parts = content->sheet.frames.items[frame].parts;
    tg_upload_status status = TG_PRESENT;
    for (uint32_t i = 0; i < parts.count && (status == TG_PRESENT || (status == TG_LATE && content->packed)); i++) {
        tg_upload_status part =
            fetch_image(resident, content->image_slots[content->sheet.parts.items[parts.first + i].image], priority);
        status = part == TG_PRESENT ? status : part;
    }
    return status;
}

/* A pack's pixels are read an image at a time, so this also requests those after the pending one. */
static void request_ahead(tg_resident *resident, const tg_prefetch *request, const tg_bound_sheet *content,
                          tg_span frames) {
    for (uint32_t i = request->done + 1; i < request->total && i - request->done < READ_AHEAD; i++) {
        tg_upload_status status = request->clip.id ? fetch_frame(resident, content, frames.first + i, request->priority)
                                                   : fetch_image(resident, content->image_slots[i], request->priority);
        if (status == TG_NO_ROOM) {
            return;
        }
    }
}

/* TG_PRESENT once there is nothing more to do for the request. */
static tg_upload_status advance(tg_resident *resident, tg_prefetch *request, const tg_sheet_slot *sheet) {
    const tg_bound_sheet *content = sheet->content;
    uint32_t resolved = 0;
    if ((request->image.id &&
         tg_resolve_art(resident->registry, TG_IMAGE, request->image.id, request->priority, &resolved) != TG_READY) ||
        (request->clip.id &&
         tg_resolve_art(resident->registry, TG_CLIP, request->clip.id, request->priority, &resolved) != TG_READY)) {
        return TG_PRESENT;
    }
    if (sheet->source && sheet->source->kind->upload) {
        return sheet->source->kind->upload(sheet->source->owner, sheet->source) ? TG_PRESENT : TG_NO_ROOM;
    }
    tg_span frames = request->clip.id ? tg_slot_clip(resident->registry, resolved)->frames : (tg_span){0};
    request->total = request->image.id ? 1 : request->clip.id ? frames.count : content->sheet.images.count;
    request->done = request->revision == sheet->revision ? request->done : 0;
    request->revision = sheet->revision;
    for (; request->done < request->total; request->done++, request->failures = 0) {
        tg_upload_status status =
            request->clip.id ? fetch_frame(resident, content, frames.first + request->done, request->priority)
                             : fetch_image(resident, request->image.id ? resolved : content->image_slots[request->done],
                                           request->priority);
        if (status == TG_LATE && content->packed) {
            request_ahead(resident, request, content, frames);
        }
        if (status != TG_PRESENT) {
            return status;
        }
    }
    return TG_PRESENT;
}

static bool step_request(tg_resident *resident, tg_prefetch *request) {
    tg_sheet_slot *sheet = tg_sheet_at(resident->registry, request->sheet);
    if (!sheet || (!sheet->content && (!sheet->source || sheet->source->failure_code))) {
        return true;
    }
    if (!sheet->content) {
        if (!sheet->source->load) {
            tg_asset_request(resident->registry->loader, sheet->source, request->priority);
        }
        return false;
    }
    if (tg_resolve_sheet(resident->registry, sheet, request->priority) == TG_PENDING) {
        return false;
    }
    if (request->retry_in > 0 && --request->retry_in > 0) {
        return false;
    }
    tg_upload_status status = advance(resident, request, sheet);
    request->retry_in = status == TG_NO_ROOM ? RETRY_FRAMES : 0;
    bool gives_up = status == TG_NO_ROOM && ++request->failures > MAX_FAILURES;
    if (gives_up && (sheet->pinned || sheet->pinned_images)) {
        resident->prefetcher.repin_in = FRAMES_BEFORE_REPINNING;
    }
    return status == TG_PRESENT || gives_up;
}

static void request_pins(tg_resident *resident) {
    const tg_sheet_registry *registry = resident->registry;
    bool *missing = &resident->prefetcher.pins_missing;
    *missing = false;
    for (uint32_t i = 0; i < registry->sheets.count; i++) {
        tg_sheet_slot *sheet = registry->sheets.items[i];
        if (sheet && sheet->pinned) {
            *missing |= enqueue(resident, sheet, (tg_prefetch){0}, INT32_MAX) != THRONG_OK;
        }
        for (uint32_t slot = sheet && sheet->pinned_images ? sheet->first_image : TG_NONE; slot != TG_NONE;
             slot = registry->images.items[slot].next) {
            if (resident->images.items[slot].pinned) {
                tg_prefetch request = {.image = {tg_handle_at(&registry->images.handles, slot)}};
                *missing |= enqueue(resident, sheet, request, INT32_MAX) != THRONG_OK;
            }
        }
    }
}

static int by_priority(const void *left, const void *right) {
    const tg_prefetch *a = left;
    const tg_prefetch *b = right;
    return a->priority != b->priority ? TG_COMPARE(b->priority, a->priority) : TG_COMPARE(a->order, b->order);
}

void tg_prefetch_end_frame(tg_resident *resident) {
    tg_prefetcher *prefetcher = &resident->prefetcher;
    /* Drawing that is not held to the budget must not starve them. */
    size_t budget = resident->core->desc.budgets.upload_bytes;
    size_t spent = (size_t)resident->core->counts.pixel_bytes_uploaded;
    prefetcher->allowance =
        resident->core->desc.streaming && spent <= budget ? budget : TG_MAX(budget, spent + budget / 8);
    prefetcher->pins_missing |= prefetcher->repin_in > 0 && --prefetcher->repin_in == 0;
    if (prefetcher->pins_missing) {
        request_pins(resident);
    }
    if (prefetcher->unsorted && prefetcher->requests.count) {
        qsort(prefetcher->requests.items, prefetcher->requests.count, sizeof(tg_prefetch), by_priority);
        prefetcher->unsorted = false;
    }
    for (uint32_t i = 0; i < prefetcher->requests.count; i++) {
        if (step_request(resident, &prefetcher->requests.items[i])) {
            finish(prefetcher, &prefetcher->requests.items[i]);
        }
    }
    compact(resident);
    if (prefetcher->requests.count == 0 && resident->registry->loader->loads_open == 0 &&
        resident->core->counts.images_late == 0) {
        prefetcher->finished = resident->registry->loader->loads_closed = 0;
    }
}

void tg_prefetcher_release(tg_resident *resident) {
    TG_RELEASE(resident->allocator, &resident->prefetcher.requests);
    tg_map_release(resident->allocator, &resident->prefetcher.by_handle);
}

static const tg_named_slot *image_for(tg_resident *resident, throng_image image, const char *function) {
    if (!tg_handle_is_live(&resident->registry->images.handles, image.id) ||
        tg_handle_index(image.id) == TG_SLOT_UNUSED) {
        tg_report_bad_handle(resident->core, function, "image", image.id);
        return NULL;
    }
    return &resident->registry->images.items[tg_handle_index(image.id)];
}

throng_result throng_prefetch_sheet(throng_context *context, throng_sheet sheet, int priority) {
    tg_resident *resident = tg_resident_of(context);
    tg_sheet_slot *slot = tg_sheet_for(resident->registry, sheet, __func__);
    return slot ? enqueue(resident, slot, (tg_prefetch){0}, priority) : THRONG_ERROR_HANDLE;
}

throng_result throng_prefetch_image(throng_context *context, throng_image image, int priority) {
    tg_resident *resident = tg_resident_of(context);
    const tg_named_slot *slot = image_for(resident, image, __func__);
    return slot ? enqueue(resident, slot->sheet, (tg_prefetch){.image = image}, priority) : THRONG_ERROR_HANDLE;
}

throng_result throng_prefetch_clip(throng_context *context, throng_clip clip, int priority) {
    tg_resident *resident = tg_resident_of(context);
    if (!tg_handle_is_live(&resident->registry->clips.handles, clip.id)) {
        return tg_report_bad_handle(resident->core, __func__, "clip", clip.id);
    }
    tg_sheet_slot *sheet = resident->registry->clips.items[tg_handle_index(clip.id)].sheet;
    return enqueue(resident, sheet, (tg_prefetch){.clip = clip}, priority);
}

static void repin_images(tg_resident *resident, const tg_sheet_slot *sheet) {
    for (uint32_t slot = sheet->first_image; slot != TG_NONE; slot = resident->registry->images.items[slot].next) {
        tg_image_update_pin(resident, slot);
    }
}

throng_result throng_pin_sheet(throng_context *context, throng_sheet sheet, bool pinned) {
    tg_resident *resident = tg_resident_of(context);
    tg_sheet_slot *slot = tg_sheet_for(resident->registry, sheet, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    slot->pinned = pinned;
    repin_images(resident, slot);
    return pinned ? enqueue(resident, slot, (tg_prefetch){0}, INT32_MAX) : THRONG_OK;
}

throng_result throng_pin_image(throng_context *context, throng_image image, bool pinned) {
    tg_resident *resident = tg_resident_of(context);
    const tg_named_slot *slot = image_for(resident, image, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    tg_sheet_slot *sheet = slot->sheet;
    tg_resident_image *state = &resident->images.items[tg_handle_index(image.id)];
    sheet->pinned_images += (uint32_t)(pinned - state->pinned);
    state->pinned = pinned;
    sheet->first_pinned = slot->name.id ? sheet->first_pinned : pinned;
    if (slot->resolved != TG_NONE) {
        tg_image_update_pin(resident, slot->resolved);
    }
    return pinned ? enqueue(resident, sheet, (tg_prefetch){.image = image}, INT32_MAX) : THRONG_OK;
}
