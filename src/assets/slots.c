/* Image and clip slots, and binding them to a sheet's content. */
#include "assets/clip_rows.h"
#include "assets/context.h"
#include "assets/packs/packs.h"
#include "assets/pixels.h"
#include "assets/residence.h"

throng_name tg_intern(throng_context *context, const char *text) {
    /* TG_NONE wraps round to null. */
    return (throng_name){tg_names_add(&context->allocator, &context->art.names, text) + 1};
}

static uint64_t key_of(const tg_sheet_slot *sheet, throng_name name) {
    return tg_pair(tg_handle_index(sheet->id), name.id);
}

/* Until its file has been read, a slot has the radii that the game has promised, if any. */
static void forget_radii(throng_context *context, uint32_t id, bool clip) {
    tg_radii promised = tg_radii_within(context->desc.max_reach);
    tg_cull_radii_set(&context->art.radii, id, clip, context->desc.max_reach > 0 ? &promised : NULL);
}

/* With no content, the radii stay as they were. */
static void update_radii(tg_sheet_registry *art, const tg_named_slot *named, uint32_t id, bool clip) {
    const tg_bound_sheet *content = named->sheet->content;
    if (content && named->index == TG_NONE) {
        tg_cull_radii_set(&art->radii, id, clip, NULL);
    } else if (content) {
        tg_radii radii = clip ? tg_radii_of_clip(&content->sheet, &content->radii, named->index)
                              : tg_radii_of_image(&content->sheet.images.items[named->index]);
        tg_cull_radii_set(&art->radii, id, clip, &radii);
    }
}

static void bind_image(throng_context *context, uint32_t slot) {
    tg_named_slot *named = &context->art.images.items[slot].named;
    const tg_bound_sheet *content = named->sheet->content;
    named->index = TG_NONE;
    if (content && named->name.id) {
        named->index = tg_sheet_find_image(&content->sheet, throng_name_text(context, named->name));
    } else if (content && content->sheet.images.count) {
        named->index = 0;
    }
    named->real = named->index == TG_NONE ? TG_NONE : content->image_slots[named->index];
    named->reported = named->reported && named->index == TG_NONE;
    context->art.image_infos.items[slot] = (tg_image_draw_info){0};
    update_radii(&context->art, named, tg_handle_at(&context->art.image_handles, slot), false);
}

static uint32_t find_with_fallback(const throng_context *context, const tg_sheet *sheet, throng_name name) {
    const tg_map *rules = &context->art.fallbacks;
    /* More steps than there are rules would be going round in a ring. */
    for (uint32_t steps = 0; steps <= rules->count; steps++) {
        uint32_t index = tg_sheet_find_clip(sheet, throng_name_text(context, name));
        if (index != TG_NONE) {
            return index;
        }
        uint32_t instead = tg_map_get(rules, name.id);
        name.id = instead == TG_NONE ? tg_map_get(rules, 0) : instead;
        if (name.id == TG_NONE) {
            break;
        }
    }
    return TG_NONE;
}

static void bind_clip(throng_context *context, uint32_t slot) {
    tg_named_slot *named = &context->art.clips.items[slot].named;
    const tg_bound_sheet *content = named->sheet->content;
    named->index = TG_NONE;
    if (content && named->name.id) {
        named->index = find_with_fallback(context, &content->sheet, named->name);
    } else if (content && content->sheet.clips.count) {
        named->index = 0;
    }
    named->real = named->index == TG_NONE ? TG_NONE : content->clip_slots[named->index];
    named->reported = named->reported && named->real != slot;
    context->art.clip_infos.items[slot] = (tg_clip_draw_info){0};
    update_radii(&context->art, named, tg_handle_at(&context->art.clip_handles, slot), true);
}

/* Takes a handle and enters it under the sheet and name, or leaves all as it was. */
static uint32_t enrol(throng_context *context, tg_handles *handles, tg_map *by_name, uint64_t key) {
    uint32_t id = tg_handle_take(&context->allocator, handles);
    if (id && !tg_map_put(&context->allocator, by_name, key, tg_handle_index(id))) {
        tg_handle_give_back(handles, id);
        return 0;
    }
    return id;
}

uint32_t tg_image_id(throng_context *context, tg_sheet_slot *sheet, throng_name name) {
    tg_sheet_registry *art = &context->art;
    uint32_t slot = tg_map_get(&art->images_by_name, key_of(sheet, name));
    if (slot != TG_NONE) {
        return tg_handle_at(&art->image_handles, slot);
    }
    uint32_t count = art->image_handles.slots.count;
    if (!TG_RESERVE(&context->allocator, &art->images, count + 1) ||
        !TG_RESERVE(&context->allocator, &art->image_infos, count + 1) ||
        !tg_cull_radii_reserve(&context->allocator, &art->radii, count + 1)) {
        return 0;
    }
    art->images.items[count] = (tg_image_slot){0};
    art->image_infos.items[count] = (tg_image_draw_info){0};
    uint32_t id = enrol(context, &art->image_handles, &art->images_by_name, key_of(sheet, name));
    art->images.count = art->image_infos.count = art->image_handles.slots.count;
    if (id) {
        slot = tg_handle_index(id);
        art->images.items[slot] = (tg_image_slot){.named = {.sheet = sheet, .name = name, .next = sheet->first_image}};
        sheet->first_image = slot;
        if (!sheet->content) {
            forget_radii(context, id, false);
        }
        bind_image(context, slot);
    }
    return id;
}

uint32_t tg_clip_id(throng_context *context, tg_sheet_slot *sheet, throng_name name) {
    tg_sheet_registry *art = &context->art;
    uint32_t slot = tg_map_get(&art->clips_by_name, key_of(sheet, name));
    if (slot != TG_NONE) {
        return tg_handle_at(&art->clip_handles, slot);
    }
    uint32_t count = art->clip_handles.slots.count;
    if (!TG_RESERVE(&context->allocator, &art->clips, count + 1) ||
        !TG_RESERVE(&context->allocator, &art->clip_infos, count + 1) ||
        !tg_cull_radii_reserve(&context->allocator, &art->radii, count + 1)) {
        return 0;
    }
    art->clips.items[count] = (tg_clip_slot){0};
    art->clip_infos.items[count] = (tg_clip_draw_info){0};
    uint32_t id = enrol(context, &art->clip_handles, &art->clips_by_name, key_of(sheet, name));
    art->clips.count = art->clip_infos.count = art->clip_handles.slots.count;
    if (id) {
        slot = tg_handle_index(id);
        art->clips.items[slot] = (tg_clip_slot){.named = {.sheet = sheet, .name = name, .next = sheet->first_clip}};
        sheet->first_clip = slot;
        if (!sheet->content) {
            forget_radii(context, id, true);
        }
        bind_clip(context, slot);
    }
    return id;
}

static void free_content(throng_context *context, tg_bound_sheet *content) {
    tg_sheet_release(&content->sheet);
    tg_free(&context->allocator, content->image_slots);
    tg_free(&context->allocator, content->marker_names);
    tg_free(&context->allocator, content->fetchers);
    tg_packed_free(&context->allocator, content->packed);
    tg_free(&context->allocator, content);
}

static bool make_slots(throng_context *context, tg_sheet_slot *slot, tg_bound_sheet *content) {
    const tg_sheet *sheet = &content->sheet;
    size_t count = (size_t)sheet->images.count + sheet->clips.count + sheet->frames.count;
    content->image_slots = tg_alloc(&context->allocator, count, sizeof(uint32_t));
    if (!content->image_slots) {
        return false;
    }
    content->clip_slots = content->image_slots + sheet->images.count;
    content->frame_images = content->clip_slots + sheet->clips.count;
    for (uint32_t i = 0; i < sheet->images.count + sheet->clips.count; i++) {
        bool image = i < sheet->images.count;
        throng_name name =
            tg_intern(context, image ? sheet->images.items[i].name : sheet->clips.items[i - sheet->images.count].name);
        uint32_t id = name.id ? (image ? tg_image_id : tg_clip_id)(context, slot, name) : 0;
        if (!id) {
            return false;
        }
        content->image_slots[i] = tg_handle_index(id);
    }
    for (uint32_t i = 0; i < sheet->frames.count; i++) {
        uint32_t image = tg_frame_image(sheet, &sheet->frames.items[i]);
        content->frame_images[i] =
            image == TG_NONE ? 0 : tg_handle_at(&context->art.image_handles, content->image_slots[image]);
    }
    return true;
}

static bool intern_names(throng_context *context, tg_bound_sheet *content) {
    const tg_sheet *sheet = &content->sheet;
    uint32_t markers = sheet->markers.count;
    content->marker_names = tg_alloc(&context->allocator, (size_t)markers + sheet->events.count, sizeof(throng_name));
    for (uint32_t i = 0; content->marker_names && i < markers + sheet->events.count; i++) {
        content->marker_names[i] =
            tg_intern(context, i < markers ? sheet->markers.items[i].name : sheet->events.items[i - markers]);
        if (!content->marker_names[i].id) {
            return false;
        }
    }
    content->event_names = content->marker_names ? content->marker_names + markers : NULL;
    return content->marker_names != NULL;
}

#define EACH_IMAGE(slot, art, sheet) \
    for (uint32_t slot = (sheet)->first_image; slot != TG_NONE; slot = (art)->images.items[slot].named.next)
#define EACH_CLIP(slot, art, sheet) \
    for (uint32_t slot = (sheet)->first_clip; slot != TG_NONE; slot = (art)->clips.items[slot].named.next)

void tg_sheet_rebind_clips(throng_context *context, tg_sheet_slot *slot) {
    tg_sheet_registry *art = &context->art;
    EACH_CLIP(clip, art, slot) {
        if (!slot->content) {
            forget_radii(context, tg_handle_at(&art->clip_handles, clip), true);
        }
        bind_clip(context, clip);
    }
    slot->edition = slot->revision = ++art->revision;
}

void tg_sheet_forget_sizes(throng_context *context, tg_sheet_slot *slot) {
    EACH_IMAGE(image, &context->art, slot) {
        forget_radii(context, tg_handle_at(&context->art.image_handles, image), false);
    }
    tg_sheet_rebind_clips(context, slot);
}

static void swap_content(throng_context *context, tg_sheet_slot *slot, tg_bound_sheet *content) {
    tg_sheet_registry *art = &context->art;
    tg_bound_sheet *old = slot->content;
    bool keeps_old_pixels = content && old && context->desc.streaming;
    EACH_IMAGE(image, art, slot) {
        tg_residence_retire(context, image, keeps_old_pixels);
    }
    slot->content = content;
    EACH_IMAGE(image, art, slot) {
        bind_image(context, image);
        tg_residence_rebind(context, image);
    }
    EACH_CLIP(clip, art, slot) {
        tg_clip_rows_release(context, clip);
        bind_clip(context, clip);
    }
    if (old) {
        free_content(context, old);
    }
    art->loaded_sheets += slot->role == TG_SHEET_FILE ? (uint32_t)((content != NULL) - (old != NULL)) : 0;
    slot->revision = ++art->revision;
    slot->edition = content ? slot->revision : slot->edition;
    tg_pixels_recount(context, slot);
}

bool tg_sheet_install(throng_context *context, tg_sheet_slot *slot, tg_sheet *sheet, tg_error *error) {
    tg_bound_sheet *content = tg_alloc_zeroed(&context->allocator, 1, sizeof *content);
    if (!content) {
        tg_sheet_release(sheet);
        return TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", slot->path);
    }
    content->sheet = *sheet;
    content->radii = tg_radii_of_sheet(sheet);
    if (!make_slots(context, slot, content) || !intern_names(context, content)) {
        free_content(context, content);
        return TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", slot->path);
    }
    slot->last_used = slot->content ? slot->last_used : context->frame;
    swap_content(context, slot, content);
    context->prefetcher.pins_missing |= slot->pinned || slot->pinned_images;
    return true;
}

void tg_sheet_unbind(throng_context *context, tg_sheet_slot *slot) {
    swap_content(context, slot, NULL);
}

void tg_sheet_remove_slots(throng_context *context, tg_sheet_slot *slot) {
    tg_sheet_registry *art = &context->art;
    EACH_IMAGE(image, art, slot) {
        tg_map_remove(&art->images_by_name, key_of(slot, art->images.items[image].named.name));
        uint32_t id = tg_handle_at(&art->image_handles, image);
        tg_cull_radii_remove(&art->radii, id, false);
        tg_handle_give_back(&art->image_handles, id);
        art->image_infos.items[image] = (tg_image_draw_info){0};
        art->images.items[image].named.sheet = NULL;
    }
    EACH_CLIP(clip, art, slot) {
        tg_map_remove(&art->clips_by_name, key_of(slot, art->clips.items[clip].named.name));
        uint32_t id = tg_handle_at(&art->clip_handles, clip);
        tg_cull_radii_remove(&art->radii, id, true);
        tg_handle_give_back(&art->clip_handles, id);
        art->clip_infos.items[clip] = (tg_clip_draw_info){0};
    }
    slot->first_image = slot->first_clip = TG_NONE;
}
