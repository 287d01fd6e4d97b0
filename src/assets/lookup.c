/* The public functions that find images and clips, and describe them. */
#include "assets/registry.h"

throng_name throng_intern(throng_context *context, const char *text) {
    tg_sheet_registry *registry = tg_registry_of(context);
    throng_name name = text ? tg_intern(registry, text) : (throng_name){0};
    if (text && !name.id) {
        tg_report_memory(registry->core, __func__);
    }
    return name;
}

const char *throng_name_text(const throng_context *context, throng_name name) {
    tg_sheet_registry *registry = tg_registry_of(context);
    return tg_name_text(registry, name);
}

static uint32_t find(tg_sheet_registry *registry, throng_sheet sheet, throng_name name, tg_art_kind kind,
                     const char *function) {
    tg_sheet_slot *slot = tg_sheet_for(registry, sheet, function);
    if (slot && name.id && !tg_name_lookup(&registry->names, name)) {
        tg_report_bad_handle(registry->core, function, "name", name.id);
        return 0;
    }
    uint32_t id = slot ? tg_slot_id(registry, kind, slot, name) : 0;
    if (slot && !id) {
        tg_report_memory(registry->core, slot->path);
    }
    return id;
}

/* The name lasts only as long as a slot has it. */
static uint32_t find_by_text(tg_sheet_registry *registry, throng_sheet sheet, const char *text, tg_art_kind kind,
                             const char *function) {
    throng_name name = text ? tg_name_acquire(registry->allocator, &registry->names, text) : (throng_name){0};
    if (text && !name.id) {
        tg_report_memory(registry->core, function);
        return 0;
    }
    uint32_t id = find(registry, sheet, name, kind, function);
    tg_name_release(registry->allocator, &registry->names, name);
    return id;
}

throng_image throng_find_image(throng_context *context, throng_sheet sheet, const char *name) {
    return (throng_image){find_by_text(tg_registry_of(context), sheet, name, TG_IMAGE, __func__)};
}

throng_clip throng_find_clip(throng_context *context, throng_sheet sheet, const char *name) {
    return (throng_clip){find_by_text(tg_registry_of(context), sheet, name, TG_CLIP, __func__)};
}

throng_clip throng_find_clip_interned(throng_context *context, throng_sheet sheet, throng_name name) {
    tg_sheet_registry *registry = tg_registry_of(context);
    return (throng_clip){find(registry, sheet, name, TG_CLIP, __func__)};
}

throng_image throng_load_image(throng_context *context, const char *path) {
    throng_sheet sheet = throng_load_sheet(context, path);
    return sheet.id ? throng_find_image(context, sheet, NULL) : (throng_image){0};
}

throng_result throng_set_fallback(throng_context *context, throng_name missing, throng_name instead) {
    tg_sheet_registry *registry = tg_registry_of(context);
    if (TG_MAX(missing.id, instead.id) > registry->names.entries.count) {
        return tg_report_bad_handle(registry->core, __func__, "name", 1);
    }
    if (!instead.id) {
        tg_map_remove(&registry->fallbacks, missing.id);
    } else if (!tg_map_put(registry->allocator, &registry->fallbacks, missing.id, instead.id)) {
        return tg_report_memory(registry->core, __func__);
    }
    for (uint32_t i = 0; i < registry->sheets.count; i++) {
        if (registry->sheets.items[i]) {
            tg_sheet_rebind_clips(registry, registry->sheets.items[i]);
        }
    }
    return THRONG_OK;
}

static const tg_bound_sheet *content_of(tg_sheet_registry *registry, throng_sheet sheet, const char *function) {
    tg_sheet_slot *slot = tg_sheet_for(registry, sheet, function);
    return slot && tg_require_sheet(registry, slot) == THRONG_OK ? slot->content : NULL;
}

static throng_image image_handle(tg_sheet_registry *registry, const tg_bound_sheet *content, uint32_t index) {
    bool exists = content && index < content->sheet.images.count;
    return (throng_image){exists ? tg_slot_expose(registry, TG_IMAGE, content->image_slots[index]) : 0};
}

static throng_clip clip_handle(tg_sheet_registry *registry, const tg_bound_sheet *content, uint32_t index) {
    bool exists = content && index < content->sheet.clips.count;
    return (throng_clip){exists ? tg_slot_expose(registry, TG_CLIP, content->clip_slots[index]) : 0};
}

throng_image throng_find_image_by_index(throng_context *context, throng_sheet sheet, uint32_t index) {
    tg_sheet_registry *registry = tg_registry_of(context);
    return image_handle(registry, content_of(registry, sheet, __func__), index);
}

throng_clip throng_find_clip_by_index(throng_context *context, throng_sheet sheet, uint32_t index) {
    tg_sheet_registry *registry = tg_registry_of(context);
    return clip_handle(registry, content_of(registry, sheet, __func__), index);
}

throng_result throng_get_sheet_info(throng_context *context, throng_sheet sheet, throng_sheet_info *info) {
    tg_sheet_registry *registry = tg_registry_of(context);
    const tg_bound_sheet *content = content_of(registry, sheet, __func__);
    *info = (throng_sheet_info){0};
    if (!content) {
        return registry->core->error.code;
    }
    *info = (throng_sheet_info){tg_sheet_at(registry, sheet)->path, content->sheet.images.count,
                                content->sheet.clips.count};
    return THRONG_OK;
}

throng_result throng_get_image_info(throng_context *context, throng_image image, throng_image_info *info) {
    tg_sheet_registry *registry = tg_registry_of(context);
    uint32_t slot = 0;
    throng_result result = tg_require_art(registry, TG_IMAGE, image.id, __func__, &slot);
    *info = (throng_image_info){0};
    if (result != THRONG_OK) {
        return result;
    }
    const tg_named_slot *named = &registry->images.items[slot];
    const tg_image *found = tg_slot_image(registry, slot);
    tg_slot_expose(registry, TG_IMAGE, slot); /* so that its name lasts */
    throng_insets borders = tg_image_borders(&named->sheet->content->sheet, found);
    *info = (throng_image_info){.sheet = {named->sheet->id},
                                .name = tg_name_text(registry, named->name),
                                .width = found->width,
                                .height = found->height,
                                .density = found->density,
                                .pivot = found->pivot,
                                .nine_slice = found->nine_slice,
                                .borders = borders,
                                .padding = found->has_padding ? found->padding : borders};
    return THRONG_OK;
}

throng_result throng_get_clip_info(throng_context *context, throng_clip clip, throng_clip_info *info) {
    tg_sheet_registry *registry = tg_registry_of(context);
    uint32_t slot = 0;
    throng_result result = tg_require_art(registry, TG_CLIP, clip.id, __func__, &slot);
    *info = (throng_clip_info){0};
    if (result != THRONG_OK) {
        return result;
    }
    const tg_named_slot *named = &registry->clips.items[slot];
    const tg_timing *timing = &named->sheet->content->sheet.timings[named->index];
    const tg_clip *found = tg_slot_clip(registry, slot);
    tg_slot_expose(registry, TG_CLIP, slot); /* so that its name lasts */
    *info = (throng_clip_info){.sheet = {named->sheet->id},
                               .name = tg_name_text(registry, named->name),
                               .frame_count = found->frames.count,
                               .length = (throng_time)timing->length.flicks,
                               .mode = found->mode,
                               .reverse = found->reverse,
                               .repeat = tg_clip_passes(found),
                               .next = clip_handle(registry, named->sheet->content, timing->next),
                               .bounds = tg_rect_of_box(found->bounds)};
    return THRONG_OK;
}

throng_result throng_get_frame_info(throng_context *context, throng_clip clip, uint32_t frame,
                                    throng_frame_info *info) {
    tg_sheet_registry *registry = tg_registry_of(context);
    uint32_t slot = 0;
    throng_result result = tg_require_art(registry, TG_CLIP, clip.id, __func__, &slot);
    *info = (throng_frame_info){0};
    if (result != THRONG_OK) {
        return result;
    }
    const tg_sheet_slot *sheet = registry->clips.items[slot].sheet;
    const tg_clip *found = tg_slot_clip(registry, slot);
    if (frame >= found->frames.count) {
        return tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: clip '%s' has %u frames, so no frame %u",
                               sheet->path, found->name, found->frames.count, frame);
    }
    const tg_sheet *content = &sheet->content->sheet;
    const tg_frame *stored = &content->frames.items[found->frames.first + frame];
    uint32_t image = stored->parts.count ? content->parts.items[stored->parts.first].image : TG_NONE;
    *info = (throng_frame_info){content->ends[found->frames.first + frame] - stored->hold, stored->hold,
                                stored->parts.count, image_handle(registry, sheet->content, image)};
    return THRONG_OK;
}
