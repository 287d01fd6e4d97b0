/* The life of a sheet: opened, loaded, replaced, unloaded and destroyed. */
#include "assets/context.h"
#include "assets/packs/packs.h"
#include "assets/pixels.h"

/* How many sheets are looked at each frame for having gone unused. */
enum { AGED_PER_FRAME = 512 };

tg_sheet_slot *tg_sheet_at(const throng_context *context, throng_sheet sheet) {
    const tg_sheet_registry *art = &context->art;
    return tg_handle_is_live(&art->sheet_handles, sheet.id) ? art->sheets.items[tg_handle_index(sheet.id)] : NULL;
}

tg_sheet_slot *tg_sheet_for(throng_context *context, throng_sheet sheet, const char *function) {
    tg_sheet_slot *slot = tg_sheet_at(context, sheet);
    if (!slot) {
        tg_report_bad_handle(context, function, "sheet", sheet.id);
    }
    return slot;
}

tg_sheet_slot *tg_sheet_add(throng_context *context, tg_sheet_role role, const char *name, tg_error *error) {
    tg_sheet_registry *art = &context->art;
    const throng_allocator *allocator = &context->allocator;
    size_t name_size = strlen(name) + 1;
    tg_sheet_slot *slot = tg_alloc(allocator, 1, sizeof *slot + name_size);
    uint32_t id = slot && TG_RESERVE(allocator, &art->sheets, art->sheet_handles.slots.count + 1)
                      ? tg_handle_take(allocator, &art->sheet_handles)
                      : 0;
    if (!id) {
        tg_free(allocator, slot);
        tg_set_error(error, THRONG_ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    *slot = (tg_sheet_slot){.id = id, .role = role, .first_image = TG_NONE, .first_clip = TG_NONE};
    slot->path = memcpy(slot + 1, name, name_size);
    art->sheets.count = art->sheet_handles.slots.count;
    art->sheets.items[tg_handle_index(id)] = slot;
    return slot;
}

tg_sheet_slot *tg_sheet_adopt(throng_context *context, tg_asset *source, tg_error *error) {
    tg_sheet_slot *slot = tg_sheet_add(context, TG_SHEET_ADOPTED, source->path, error);
    if (slot) {
        slot->source = source;
    }
    return slot;
}

static void drop_replacement(throng_context *context, tg_sheet_slot *slot) {
    if (slot->replacement) {
        tg_sheet_release(slot->replacement);
        tg_free(&context->allocator, slot->replacement);
        tg_packed_free(&context->allocator, slot->packed_replacement);
        slot->packed_replacement = NULL;
        slot->replacement = NULL;
        context->art.replacements--;
    }
}

void tg_sheet_unload(throng_context *context, tg_sheet_slot *slot) {
    bool was_to_be_replaced = slot->replacement != NULL;
    drop_replacement(context, slot);
    tg_sheet_unbind(context, slot);
    if (was_to_be_replaced) {
        tg_sheet_forget_sizes(context, slot);
    }
    if (slot->role == TG_SHEET_FILE) {
        tg_asset_unload(context, slot->source);
    }
}

void tg_sheet_remove(throng_context *context, tg_sheet_slot *slot) {
    tg_sheet_unload(context, slot);
    tg_sheet_remove_slots(context, slot);
    if (slot->role == TG_SHEET_FILE) {
        tg_asset_close(context, slot->source);
    }
    tg_gpu_destroy_texture(&context->gpu, &slot->target);
    context->art.sheets.items[tg_handle_index(slot->id)] = NULL;
    tg_handle_give_back(&context->art.sheet_handles, slot->id);
    tg_free(&context->allocator, slot);
}

tg_availability tg_resolve_sheet(throng_context *context, tg_sheet_slot *slot, int32_t priority) {
    if (priority != TG_PRIORITY_NEVER) {
        slot->last_used = context->frame;
    }
    bool failed = !slot->content && (!slot->source || tg_asset_need(context, slot->source, priority) == THRONG_FAILED);
    return slot->content ? TG_READY : failed ? TG_MISSING : TG_PENDING;
}

typedef struct loaded_sheet {
    tg_sheet sheet;
    tg_packed *packed;
} loaded_sheet;

static bool read_sheet(const tg_reader *reader, const char *path, void *content, tg_error *error) {
    loaded_sheet *loaded = content;
    return tg_read_sheet_lazily(reader, path, &loaded->sheet, &loaded->packed, error);
}

static void discard_sheet(const throng_allocator *allocator, void *content) {
    loaded_sheet *loaded = content;
    tg_packed_free(allocator, loaded->packed);
    tg_sheet_release(&loaded->sheet);
}

/* As tg_sheet_install. */
static bool install(throng_context *context, tg_sheet_slot *slot, tg_sheet *sheet, tg_packed *packed, tg_error *error) {
    if (!tg_sheet_install(context, slot, sheet, error)) {
        tg_packed_free(&context->allocator, packed);
        return false;
    }
    slot->content->packed = packed;
    return true;
}

/* A flush may be half way through the old content, so new content waits for the end of the frame. */
static bool keep_replacement(throng_context *context, tg_sheet_slot *slot, loaded_sheet *loaded, tg_error *error) {
    drop_replacement(context, slot);
    slot->replacement = tg_alloc(&context->allocator, 1, sizeof loaded->sheet);
    if (!slot->replacement) {
        discard_sheet(&context->allocator, loaded);
        return TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", slot->path);
    }
    *slot->replacement = loaded->sheet;
    slot->packed_replacement = loaded->packed;
    context->art.replacements++;
    return true;
}

static bool install_sheet(throng_context *context, tg_asset *asset, void *content, bool changed, tg_error *error) {
    loaded_sheet *loaded = content;
    tg_sheet_slot *slot = tg_sheet_at(context, (throng_sheet){asset->handle});
    /* After a failure, the GPU may hold placeholders, or an older version than the files last read. */
    bool as_before = slot->content && !changed && !slot->replacement && !asset->failure_code;
    if (as_before && tg_pixels_take_back(context, slot, &loaded->sheet)) {
        tg_packed_free(&context->allocator, loaded->packed);
        return true;
    }
    if (slot->content) {
        return keep_replacement(context, slot, content, error);
    }
    if (!install(context, slot, &loaded->sheet, loaded->packed, error)) {
        return false;
    }
    if (asset->failure_code) {
        tg_note_reload(context, asset, (throng_sheet){slot->id});
    }
    return true;
}

static bool has_room_for_sheet(throng_context *context, const void *content) {
    return tg_pixels_make_room(context, ((const loaded_sheet *)content)->sheet.pixel_bytes);
}

static void sheet_failed(throng_context *context, tg_asset *asset) {
    if (!asset->loaded) {
        tg_sheet_at(context, (throng_sheet){asset->handle})->revision = ++context->art.revision;
    }
}

static void sheet_outdated(throng_context *context, tg_asset *asset) {
    tg_sheet_forget_sizes(context, tg_sheet_at(context, (throng_sheet){asset->handle}));
}

static const tg_asset_kind sheet_kind = {.content_size = sizeof(loaded_sheet),
                                         .read = read_sheet,
                                         .discard = discard_sheet,
                                         .install = install_sheet,
                                         .has_room = has_room_for_sheet,
                                         .failed = sheet_failed,
                                         .outdated = sheet_outdated};

throng_sheet throng_load_sheet(throng_context *context, const char *path) {
    tg_error error;
    tg_asset *asset = tg_asset_open(context, &sheet_kind, path, sizeof *asset, &error);
    if (asset && !asset->handle) {
        tg_sheet_slot *slot = tg_sheet_adopt(context, asset, &error);
        if (slot) {
            slot->role = TG_SHEET_FILE;
            asset->handle = slot->id;
        } else {
            tg_asset_close(context, asset);
            asset = NULL;
        }
    }
    if (!asset) {
        tg_report(context, &error);
    }
    return (throng_sheet){asset ? asset->handle : 0};
}

throng_result throng_destroy_sheet(throng_context *context, throng_sheet sheet) {
    tg_sheet_slot *slot = tg_sheet_for(context, sheet, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    if (slot->role != TG_SHEET_FILE && slot->role != TG_SHEET_CODE && slot->role != TG_SHEET_TARGET) {
        return tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: it is not the game's to destroy", slot->path);
    }
    tg_sheet_remove(context, slot);
    tg_gpu_leave(&context->gpu);
    return THRONG_OK;
}

static void replace(throng_context *context, tg_sheet_slot *slot) {
    tg_error error;
    tg_sheet *sheet = slot->replacement;
    tg_packed *packed = slot->packed_replacement;
    slot->packed_replacement = NULL;
    slot->replacement = NULL;
    context->art.replacements--;
    if (install(context, slot, sheet, packed, &error)) {
        tg_note_reload(context, slot->source, (throng_sheet){slot->id});
    } else {
        tg_asset_fail(context, slot->source, &error);
    }
    tg_free(&context->allocator, sheet);
}

void tg_art_end_frame(throng_context *context) {
    tg_sheet_registry *art = &context->art;
    for (uint32_t i = 0; art->replacements && i < art->sheets.count; i++) {
        if (art->sheets.items[i] && art->sheets.items[i]->replacement) {
            replace(context, art->sheets.items[i]);
        }
    }
    for (uint32_t aged = 0; aged < TG_MIN(art->sheets.count, AGED_PER_FRAME); aged++) {
        art->next_to_age = art->next_to_age + 1 < art->sheets.count ? art->next_to_age + 1 : 0;
        tg_sheet_slot *slot = art->sheets.items[art->next_to_age];
        if (slot && slot->role == TG_SHEET_FILE && slot->content && !slot->pinned && !slot->pinned_images &&
            context->frame - slot->last_used >= context->desc.budgets.unload_frames) {
            tg_sheet_unload(context, slot);
        }
    }
}

void tg_art_release(throng_context *context) {
    tg_sheet_registry *art = &context->art;
    const throng_allocator *allocator = &context->allocator;
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        if (art->sheets.items[i]) {
            tg_sheet_remove(context, art->sheets.items[i]);
        }
    }
    tg_names_release(allocator, &art->names);
    tg_map_release(allocator, &art->fallbacks);
    tg_map_release(allocator, &art->images_by_name);
    tg_map_release(allocator, &art->clips_by_name);
    tg_handles_release(allocator, &art->sheet_handles);
    tg_handles_release(allocator, &art->image_handles);
    tg_handles_release(allocator, &art->clip_handles);
    TG_RELEASE(allocator, &art->sheets);
    TG_RELEASE(allocator, &art->images);
    TG_RELEASE(allocator, &art->clips);
    TG_RELEASE(allocator, &art->image_infos);
    TG_RELEASE(allocator, &art->clip_infos);
    TG_RELEASE(allocator, &art->radii.words);
}
