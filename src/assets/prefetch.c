/* Prefetching and pinning. */
#include "assets/context.h"
#include "assets/image_rows.h"
#include "assets/residence.h"

#include <stdlib.h>

/* A request that finds no room rests between tries, each of which may cost a read. Together they last long enough for
 * what fills the GPU to count as undrawn, if it is. A pin then starts again, but much later. */
enum { REST_FRAMES = 16, MOST_DENIALS = 4, FRAMES_BEFORE_REPINNING = 600 };

enum { ASKED_AHEAD = 256 };

static uint64_t key_of(const tg_prefetch *request) {
    return request->image.id  ? tg_pair(1, request->image.id)
           : request->clip.id ? tg_pair(2, request->clip.id)
                              : request->sheet.id;
}

static throng_result enqueue(throng_context *context, tg_sheet_slot *sheet, tg_prefetch request, int priority) {
    tg_prefetcher *prefetcher = &context->prefetcher;
    request.sheet.id = sheet->id;
    request.priority = TG_CLAMP(priority, TG_PRIORITY_FAR + 1, TG_PRIORITY_DRAWN - 1);
    request.order = prefetcher->next_order++;
    uint32_t position = tg_map_get(&prefetcher->by_handle, key_of(&request));
    if (position != TG_NONE) {
        prefetcher->requests.items[position].priority = request.priority;
    } else if (TG_RESERVE(&context->allocator, &prefetcher->requests, prefetcher->requests.count + 1) &&
               tg_map_put(&context->allocator, &prefetcher->by_handle, key_of(&request), prefetcher->requests.count)) {
        prefetcher->requests.items[prefetcher->requests.count++] = request;
    } else {
        return tg_report_error(context, THRONG_ERROR_MEMORY, "%s: out of memory", sheet->path);
    }
    prefetcher->unsorted = true;
    if (!sheet->content && sheet->source && !sheet->source->failure_code) {
        tg_asset_request(context, sheet->source, request.priority);
    }
    return THRONG_OK;
}

/* Keeps the requests whose sheet is not null, in order. */
static void close_gaps(throng_context *context) {
    tg_prefetcher *prefetcher = &context->prefetcher;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < prefetcher->requests.count; i++) {
        const tg_prefetch *request = &prefetcher->requests.items[i];
        if (request->sheet.id) {
            tg_map_put(&context->allocator, &prefetcher->by_handle, key_of(request), kept);
            prefetcher->requests.items[kept++] = *request;
        }
    }
    prefetcher->requests.count = kept;
}

static void retire(tg_prefetcher *prefetcher, tg_prefetch *request) {
    tg_map_remove(&prefetcher->by_handle, key_of(request));
    request->sheet.id = 0;
    prefetcher->finished++;
}

void tg_withdraw_prefetches(throng_context *context, const tg_sheet_slot *sheet) {
    tg_prefetcher *prefetcher = &context->prefetcher;
    for (uint32_t i = 0; i < prefetcher->requests.count; i++) {
        if (prefetcher->requests.items[i].sheet.id == sheet->id) {
            retire(prefetcher, &prefetcher->requests.items[i]);
        }
    }
    close_gaps(context);
}

static tg_presence fetch_image(throng_context *context, uint32_t slot, int32_t priority) {
    tg_upload_rules rules = {TG_IF_SPARE, context->prefetcher.allowance, true, priority};
    tg_error error;
    if (!tg_image_rows_prepare(context, slot, &error)) {
        return TG_NO_ROOM;
    }
    for (uint32_t piece = 0, count = tg_piece_count(context, slot); piece < count; piece++) {
        tg_presence presence = tg_make_resident(context, slot, piece, &rules);
        if (presence != TG_PRESENT) {
            return presence;
        }
    }
    return tg_is_resident(context, slot) ? TG_PRESENT : TG_LATE;
}

static tg_presence fetch_frame(throng_context *context, const tg_bound_sheet *content, uint32_t frame,
                               int32_t priority) {
    tg_span parts = content->sheet.frames.items[frame].parts;
    tg_presence presence = TG_PRESENT;
    for (uint32_t i = 0; i < parts.count && (presence == TG_PRESENT || (presence == TG_LATE && content->packed)); i++) {
        tg_presence part =
            fetch_image(context, content->image_slots[content->sheet.parts.items[parts.first + i].image], priority);
        presence = part == TG_PRESENT ? presence : part;
    }
    return presence;
}

/* A pack gives pixels an image at a time, so those after the one that is awaited are asked for too. */
static void ask_ahead(throng_context *context, const tg_prefetch *request, const tg_bound_sheet *content,
                      tg_span frames) {
    for (uint32_t i = request->done + 1; i < request->total && i - request->done < ASKED_AHEAD; i++) {
        tg_presence presence = request->clip.id ? fetch_frame(context, content, frames.first + i, request->priority)
                                                : fetch_image(context, content->image_slots[i], request->priority);
        if (presence == TG_NO_ROOM) {
            return;
        }
    }
}

/* TG_PRESENT once there is nothing more to do for the request. */
static tg_presence serve(throng_context *context, tg_prefetch *request, const tg_sheet_slot *sheet) {
    const tg_bound_sheet *content = sheet->content;
    uint32_t real = 0;
    if ((request->image.id && tg_resolve_image(context, request->image, request->priority, &real) != TG_READY) ||
        (request->clip.id && tg_resolve_clip(context, request->clip, request->priority, &real) != TG_READY)) {
        return TG_PRESENT;
    }
    if (sheet->source && sheet->source->kind->enter_gpu) {
        return sheet->source->kind->enter_gpu(context, sheet->source) ? TG_PRESENT : TG_NO_ROOM;
    }
    tg_span frames = request->clip.id ? tg_slot_clip(&context->art, real)->frames : (tg_span){0};
    request->total = request->image.id ? 1 : request->clip.id ? frames.count : content->sheet.images.count;
    request->done = request->revision == sheet->revision ? request->done : 0;
    request->revision = sheet->revision;
    for (; request->done < request->total; request->done++, request->denials = 0) {
        tg_presence presence =
            request->clip.id ? fetch_frame(context, content, frames.first + request->done, request->priority)
                             : fetch_image(context, request->image.id ? real : content->image_slots[request->done],
                                           request->priority);
        if (presence == TG_LATE && content->packed) {
            ask_ahead(context, request, content, frames);
        }
        if (presence != TG_PRESENT) {
            return presence;
        }
    }
    return TG_PRESENT;
}

static bool is_over(throng_context *context, tg_prefetch *request) {
    tg_sheet_slot *sheet = tg_sheet_at(context, request->sheet);
    if (!sheet || (!sheet->content && (!sheet->source || sheet->source->failure_code))) {
        return true;
    }
    if (!sheet->content) {
        if (!sheet->source->load) {
            tg_asset_request(context, sheet->source, request->priority);
        }
        return false;
    }
    sheet->last_used = context->frame;
    if (request->rest > 0 && --request->rest > 0) {
        return false;
    }
    tg_presence presence = serve(context, request, sheet);
    request->rest = presence == TG_NO_ROOM ? REST_FRAMES : 0;
    bool gives_up = presence == TG_NO_ROOM && ++request->denials > MOST_DENIALS;
    if (gives_up && (sheet->pinned || sheet->pinned_images)) {
        context->prefetcher.repin_in = FRAMES_BEFORE_REPINNING;
    }
    return presence == TG_PRESENT || gives_up;
}

static void request_pins(throng_context *context) {
    const tg_sheet_registry *art = &context->art;
    bool *missing = &context->prefetcher.pins_missing;
    *missing = false;
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        tg_sheet_slot *sheet = art->sheets.items[i];
        if (sheet && sheet->pinned) {
            *missing |= enqueue(context, sheet, (tg_prefetch){0}, INT32_MAX) != THRONG_OK;
        }
        for (uint32_t slot = sheet && sheet->pinned_images ? sheet->first_image : TG_NONE; slot != TG_NONE;
             slot = art->images.items[slot].named.next) {
            if (art->images.items[slot].pinned) {
                tg_prefetch request = {.image = {tg_handle_at(&art->image_handles, slot)}};
                *missing |= enqueue(context, sheet, request, INT32_MAX) != THRONG_OK;
            }
        }
    }
}

static int by_priority(const void *left, const void *right) {
    const tg_prefetch *a = left;
    const tg_prefetch *b = right;
    return a->priority != b->priority ? TG_COMPARE(b->priority, a->priority) : TG_COMPARE(a->order, b->order);
}

void tg_prefetch_end_frame(throng_context *context) {
    tg_prefetcher *prefetcher = &context->prefetcher;
    /* Drawing that is not held to the budget must not starve them. */
    size_t budget = context->desc.budgets.upload_bytes;
    size_t spent = (size_t)context->counts.pixel_bytes_uploaded;
    prefetcher->allowance = context->desc.streaming && spent <= budget ? budget : TG_MAX(budget, spent + budget / 8);
    prefetcher->pins_missing |= prefetcher->repin_in > 0 && --prefetcher->repin_in == 0;
    if (prefetcher->pins_missing) {
        request_pins(context);
    }
    if (prefetcher->unsorted && prefetcher->requests.count) {
        qsort(prefetcher->requests.items, prefetcher->requests.count, sizeof(tg_prefetch), by_priority);
        prefetcher->unsorted = false;
    }
    for (uint32_t i = 0; i < prefetcher->requests.count; i++) {
        if (is_over(context, &prefetcher->requests.items[i])) {
            retire(prefetcher, &prefetcher->requests.items[i]);
        }
    }
    close_gaps(context);
    if (prefetcher->requests.count == 0 && context->loader.loads_open == 0 && context->counts.images_late == 0) {
        prefetcher->finished = context->loader.loads_closed = 0;
    }
}

void tg_prefetcher_release(throng_context *context) {
    TG_RELEASE(&context->allocator, &context->prefetcher.requests);
    tg_map_release(&context->allocator, &context->prefetcher.by_handle);
}

static tg_image_slot *image_for(throng_context *context, throng_image image, const char *function) {
    if (!tg_handle_is_live(&context->art.image_handles, image.id) || tg_handle_index(image.id) == TG_SLOT_UNUSED) {
        tg_report_bad_handle(context, function, "image", image.id);
        return NULL;
    }
    return &context->art.images.items[tg_handle_index(image.id)];
}

throng_result throng_prefetch_sheet(throng_context *context, throng_sheet sheet, int priority) {
    tg_sheet_slot *slot = tg_sheet_for(context, sheet, __func__);
    return slot ? enqueue(context, slot, (tg_prefetch){0}, priority) : THRONG_ERROR_HANDLE;
}

throng_result throng_prefetch_image(throng_context *context, throng_image image, int priority) {
    const tg_image_slot *slot = image_for(context, image, __func__);
    return slot ? enqueue(context, slot->named.sheet, (tg_prefetch){.image = image}, priority) : THRONG_ERROR_HANDLE;
}

throng_result throng_prefetch_clip(throng_context *context, throng_clip clip, int priority) {
    if (!tg_handle_is_live(&context->art.clip_handles, clip.id)) {
        return tg_report_bad_handle(context, __func__, "clip", clip.id);
    }
    tg_sheet_slot *sheet = context->art.clips.items[tg_handle_index(clip.id)].named.sheet;
    return enqueue(context, sheet, (tg_prefetch){.clip = clip}, priority);
}

static void repin_images(throng_context *context, const tg_sheet_slot *sheet) {
    for (uint32_t slot = sheet->first_image; slot != TG_NONE; slot = context->art.images.items[slot].named.next) {
        tg_residence_repin(context, slot);
    }
}

throng_result throng_pin_sheet(throng_context *context, throng_sheet sheet, bool pinned) {
    tg_sheet_slot *slot = tg_sheet_for(context, sheet, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    slot->pinned = pinned;
    repin_images(context, slot);
    return pinned ? enqueue(context, slot, (tg_prefetch){0}, INT32_MAX) : THRONG_OK;
}

throng_result throng_pin_image(throng_context *context, throng_image image, bool pinned) {
    tg_image_slot *slot = image_for(context, image, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    tg_sheet_slot *sheet = slot->named.sheet;
    sheet->pinned_images += (uint32_t)(pinned - slot->pinned);
    slot->pinned = pinned;
    sheet->first_pinned = slot->named.name.id ? sheet->first_pinned : pinned;
    if (slot->named.real != TG_NONE) {
        tg_residence_repin(context, slot->named.real);
    }
    return pinned ? enqueue(context, sheet, (tg_prefetch){.image = image}, INT32_MAX) : THRONG_OK;
}
