/* The life of a sheet: opened, loaded, replaced, unloaded and destroyed. */

#include "assets/borrow.h"
#include "assets/companion_read.h"
#include "assets/pixels.h"

/* How many sheets are looked at each frame for having gone unused. */
enum { AGED_PER_FRAME = 512 };

tg_sheet_slot *tg_sheet_for(tg_sheet_registry *registry, throng_sheet sheet, const char *function) {
    tg_sheet_slot *slot = tg_sheet_at(registry, sheet);
    if (!slot) {
        tg_report_bad_handle(registry->core, function, "sheet", sheet.id);
    }
    return slot;
}

tg_sheet_slot *tg_sheet_add(tg_sheet_registry *registry, tg_sheet_role role, const char *name, tg_error *error) {
    const throng_allocator *allocator = registry->allocator;
    size_t name_size = strlen(name) + 1;
    tg_sheet_slot *slot = tg_alloc(allocator, 1, sizeof *slot + name_size);
    uint32_t id = slot && TG_RESERVE(allocator, &registry->sheets, registry->sheet_handles.slots.count + 1)
                      ? tg_handle_take(allocator, &registry->sheet_handles)
                      : 0;
    if (!id) {
        tg_free(allocator, slot);
        tg_set_error(error, THRONG_ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    *slot = (tg_sheet_slot){
        .id = id, .role = role, .first_image = TG_NONE, .first_clip = TG_NONE, .first_exposed = {TG_NONE, TG_NONE}};
    slot->path = memcpy(slot + 1, name, name_size);
    registry->sheets.count = registry->sheet_handles.slots.count;
    registry->sheets.items[tg_handle_index(id)] = slot;
    return slot;
}

tg_sheet_slot *tg_sheet_adopt(tg_sheet_registry *registry, tg_asset *source, tg_error *error) {
    tg_sheet_slot *slot = tg_sheet_add(registry, TG_SHEET_ADOPTED, source->path, error);
    if (slot) {
        slot->source = source;
    }
    return slot;
}

static void drop_replacement(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    if (slot->replacement) {
        tg_sheet_release(slot->replacement);
        tg_free(registry->allocator, slot->replacement);
        tg_packed_free(registry->allocator, slot->packed_replacement);
        slot->packed_replacement = NULL;
        slot->replacement = NULL;
        registry->replacements--;
    }
}

void tg_sheet_unload(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    bool was_to_be_replaced = slot->replacement != NULL;
    drop_replacement(registry, slot);
    tg_sheet_unbind(registry, slot);
    if (was_to_be_replaced) {
        tg_sheet_invalidate_radii(registry, slot);
    }
    if (slot->role == TG_SHEET_FILE) {
        tg_asset_unload(registry->loader, slot->source);
    }
}

void tg_sheet_close_source(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    drop_replacement(registry, slot);
    if (slot->source && slot->role != TG_SHEET_ADOPTED) {
        tg_asset_close(registry->loader, slot->source);
    }
    slot->source = NULL;
}

void tg_sheet_remove(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    tg_sheet_unload(registry, slot);
    for (uint32_t kind = 0; kind < TG_COMPANION_KINDS; kind++) {
        if (slot->companions[kind]) {
            tg_sheet_remove(registry, slot->companions[kind]);
        }
    }
    if (slot->owner) {
        slot->owner->companions[slot->companion_kind] = NULL;
    }
    tg_sheet_remove_slots(registry, slot);
    tg_sheet_close_source(registry, slot);

    registry->sheets.items[tg_handle_index(slot->id)] = NULL;
    tg_handle_give_back(&registry->sheet_handles, slot->id);
    tg_free(registry->allocator, slot);
}

tg_availability tg_resolve_sheet(tg_sheet_registry *registry, tg_sheet_slot *slot, int32_t priority) {
    if (priority != TG_PRIORITY_NEVER) {
        slot->last_used = registry->core->frame;
    }
    if (slot->awaits_lenders) {
        registry->borrow_hooks->load_lenders(registry, slot, priority);
        return slot->awaits_lenders ? TG_PENDING : TG_READY;
    }
    bool failed = !slot->content &&
                  (!slot->source || tg_asset_resolve(registry->loader, slot->source, priority) == THRONG_FAILED);
    return slot->content ? TG_READY : failed ? TG_MISSING : TG_PENDING;
}

typedef struct loaded_sheet {
    tg_sheet sheet;
    tg_packed *packed;
} loaded_sheet;

static bool read_sheet(const tg_reader *reader, const char *path, void *content, tg_error *error) {
    loaded_sheet *loaded = content;
    const uint32_t *kind = reader->options;
    return THRONG_WITH_COMPANIONS && kind
               ? tg_read_companion_sheet(reader, path, *kind, &loaded->sheet, &loaded->packed, error)
               : tg_read_sheet_lazily(reader, path, &loaded->sheet, &loaded->packed, error);
}

static void discard_sheet(const throng_allocator *allocator, void *content) {
    loaded_sheet *loaded = content;
    tg_packed_free(allocator, loaded->packed);
    tg_sheet_release(&loaded->sheet);
}

/* As tg_sheet_install. */
static bool install(tg_sheet_registry *registry, tg_sheet_slot *slot, tg_sheet *sheet, tg_packed *packed,
                    tg_error *error) {
    if (!tg_sheet_install(registry, slot, sheet, error)) {
        tg_packed_free(registry->allocator, packed);
        return false;
    }
    slot->content->packed = packed;
    return true;
}

/* A flush may be half way through the old content, so new content waits for the end of the frame. */
static bool keep_replacement(tg_sheet_registry *registry, tg_sheet_slot *slot, loaded_sheet *loaded, tg_error *error) {
    drop_replacement(registry, slot);
    slot->replacement = tg_alloc(registry->allocator, 1, sizeof loaded->sheet);
    if (!slot->replacement) {
        discard_sheet(registry->allocator, loaded);
        return TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", slot->path);
    }
    *slot->replacement = loaded->sheet;
    slot->packed_replacement = loaded->packed;
    registry->replacements++;
    return true;
}

/* So that stages look again at the names that were pending. */
static void end_recheck(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    registry->revision += slot->rechecking;
    slot->rechecking = false;
}

/* The game knows a sheet of companions only by its owner. */
static void note_reload(tg_sheet_registry *registry, const tg_sheet_slot *slot) {
    slot = TG_OR(slot->owner, slot);
    tg_note_reload(registry->loader, slot->source, (throng_sheet){slot->id});
}

static bool install_sheet(void *owner, tg_asset *asset, void *content, bool changed, tg_error *error) {
    tg_sheet_registry *registry = owner;
    loaded_sheet *loaded = content;
    tg_sheet_slot *slot = tg_sheet_at(registry, (throng_sheet){asset->handle});
    end_recheck(registry, slot);
    /* After a failure, the GPU may hold placeholders, or an older version than the files last read. */
    bool as_before = slot->content && !changed && !slot->replacement && !asset->failure_code;
    if (as_before && !loaded->sheet.companions.count && tg_pixels_restore(registry, slot, &loaded->sheet)) {
        tg_packed_free(registry->allocator, loaded->packed);
        return true;
    }
    if (slot->content) {
        return keep_replacement(registry, slot, content, error);
    }
    if (!install(registry, slot, &loaded->sheet, loaded->packed, error)) {
        return false;
    }
    if (asset->failure_code) {
        note_reload(registry, slot);
    }
    return true;
}

static size_t sheet_bytes(const void *content) {
    const tg_sheet *sheet = &((const loaded_sheet *)content)->sheet;
    return sheet->pixel_bytes + sheet->parts.count * sizeof(tg_part);
}

/* It does not wait for what fetches have reserved, since they may be behind it in the queue. */
static bool has_room_for_sheet(void *owner, const void *content) {
    tg_sheet_registry *registry = owner;
    return tg_pixels_make_room(registry, ((const loaded_sheet *)content)->sheet.pixel_bytes) || !registry->oldest;
}

static void sheet_failed(void *owner, tg_asset *asset) {
    tg_sheet_registry *registry = owner;
    tg_sheet_slot *slot = tg_sheet_at(registry, (throng_sheet){asset->handle});
    end_recheck(registry, slot);
    if (!asset->loaded) {
        slot->revision = ++registry->revision;
    }
}

static void sheet_outdated(void *owner, tg_asset *asset) {
    tg_sheet_registry *registry = owner;
    tg_sheet_invalidate_radii(registry, tg_sheet_at(registry, (throng_sheet){asset->handle}));
}

static const tg_asset_kind sheet_kind = {.content_size = sizeof(loaded_sheet),
                                         .read = read_sheet,
                                         .discard = discard_sheet,
                                         .install = install_sheet,
                                         .bytes = sheet_bytes,
                                         .has_room = has_room_for_sheet,
                                         .failed = sheet_failed,
                                         .outdated = sheet_outdated};

/* A file that the game gave in memory, kept so that it can be decoded again. */
typedef struct memory_file {
    size_t size;
    uint8_t bytes[];
} memory_file;

static bool decode_again(const tg_reader *reader, const char *path, void *content, tg_error *error) {
    const memory_file *file = reader->options;
    tg_reader plain = *reader;
    plain.companions = TG_ALL_COMPANIONS;
    plain.no_suffixes = true;
    plain.options = NULL; /* or it would be taken for a choice of layers */
    return tg_decode_sheet(&plain, path, file->bytes, file->size, &((loaded_sheet *)content)->sheet, error);
}

bool tg_sheet_watch_references(tg_sheet_registry *registry, tg_sheet_slot *slot, const void *bytes, size_t size,
                               tg_dep_list *deps, tg_error *error) {
    static const tg_asset_kind kind = {.content_size = sizeof(loaded_sheet),
                                       .read = decode_again,
                                       .discard = discard_sheet,
                                       .install = install_sheet,
                                       .bytes = sheet_bytes};
    memory_file *file = tg_alloc(registry->allocator, sizeof *file + size, 1);
    const char *path = *slot->path ? slot->path : "a file in memory";
    tg_asset *asset = file ? tg_asset_open(registry->loader, &kind, registry, path, file, sizeof *asset, error) : NULL;
    if (!asset) {
        tg_free(registry->allocator, file);
        return TG_FAIL_FILE(error, THRONG_ERROR_MEMORY, path, "out of memory");
    }
    file->size = size;
    memcpy(file->bytes, bytes, size);
    asset->owned_options = file;
    asset->owned_options_size = sizeof *file + size;
    asset->handle = slot->id;
    slot->source = asset;
    tg_asset_set_loaded(registry->loader, asset, deps);
    return true;
}

tg_sheet_slot *tg_sheet_open(tg_sheet_registry *registry, const char *path, const uint32_t *companion_kind,
                             tg_error *error) {
    tg_asset *asset =
        tg_asset_open(registry->loader, &sheet_kind, registry, path, companion_kind, sizeof *asset, error);
    if (!asset || asset->handle) {
        return asset ? tg_sheet_at(registry, (throng_sheet){asset->handle}) : NULL;
    }
    tg_sheet_slot *slot = tg_sheet_adopt(registry, asset, error);
    if (slot) {
        slot->role = TG_SHEET_FILE;
        asset->handle = slot->id;
    } else {
        tg_asset_close(registry->loader, asset);
    }
    return slot;
}

throng_sheet tg_load_sheet(tg_sheet_registry *registry, const char *path) {
    tg_error error;
    const tg_sheet_slot *slot = tg_sheet_open(registry, path, NULL, &error);
    if (!slot) {
        tg_report(registry->core, &error);
    }
    return (throng_sheet){slot ? slot->id : 0};
}

throng_sheet throng_load_sheet(throng_context *context, const char *path) {
    return tg_load_sheet(tg_registry_of(context), path);
}

throng_result throng_destroy_sheet(throng_context *context, throng_sheet sheet) {
    tg_sheet_registry *registry = tg_registry_of(context);
    tg_sheet_slot *slot = tg_sheet_for(registry, sheet, __func__);
    if (!slot) {
        return THRONG_ERROR_HANDLE;
    }
    if (slot->role != TG_SHEET_FILE && slot->role != TG_SHEET_CODE && slot->role != TG_SHEET_TARGET) {
        return tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: it is not the game's to destroy",
                               slot->path);
    }
    tg_sheet_remove(registry, slot);
    registry->listener->returning(registry->listener_user);
    return THRONG_OK;
}

static void replace(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    tg_error error;
    tg_sheet *sheet = slot->replacement;
    tg_packed *packed = slot->packed_replacement;
    slot->packed_replacement = NULL;
    slot->replacement = NULL;
    registry->replacements--;
    if (install(registry, slot, sheet, packed, &error)) {
        note_reload(registry, slot);
    } else {
        tg_asset_fail(registry->loader, slot->source, &error);
    }
    tg_free(registry->allocator, sheet);
}

/* Calls `visit` for the sheet of each image that this one borrows. Those borrow nothing themselves. */
static void visit_lenders(tg_sheet_registry *registry, const tg_sheet_slot *slot,
                          void (*visit)(tg_sheet_registry *registry, tg_sheet_slot *lender)) {
    const tg_bound_sheet *content = slot->content;
    for (uint32_t i = 0; content && content->borrowed && i < content->sheet.images.count; i++) {
        const uint32_t id = content->borrowed->images[i];
        if (id && tg_handle_is_live(&registry->images.handles, id)) {
            visit(registry, registry->images.items[tg_handle_index(id)].sheet);
        }
    }
}

void tg_sheet_follow_mounts(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    visit_lenders(registry, slot, tg_sheet_follow_mounts);
    if (slot->source && slot->source->mount_changes != tg_mount_changes(registry->core)) {
        tg_asset_follow_mounts(registry->loader, slot->source);
        if (slot->replacement) {
            replace(registry, slot);
        }
        registry->listener->returning(registry->listener_user);
    }
}

static void replace_all(tg_sheet_registry *registry) {
    for (uint32_t i = 0; registry->replacements && i < registry->sheets.count; i++) {
        if (registry->sheets.items[i] && registry->sheets.items[i]->replacement) {
            replace(registry, registry->sheets.items[i]);
        }
    }
}

void tg_registry_follow_mounts(tg_sheet_registry *registry) {
    tg_loader *loader = registry->loader;
    if (registry->core->desc.streaming || registry->mount_changes == tg_mount_changes(registry->core)) {
        return;
    }
    registry->mount_changes = tg_mount_changes(registry->core);
    for (uint32_t i = 0; i < loader->assets.count; i++) {
        if (loader->assets.items[i]) {
            tg_asset_follow_mounts(loader, loader->assets.items[i]);
        }
    }
    replace_all(registry);
}

void tg_sheet_wait(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    visit_lenders(registry, slot, tg_sheet_wait);
    tg_asset *source = slot->source;
    if (!slot->content && source && (source->load || !source->failure_code || tg_is_transient(source->failure_code))) {
        tg_asset_wait(registry->loader, source);
    }
    tg_sheet_follow_mounts(registry, slot);
    registry->listener->returning(registry->listener_user);
}

void tg_registry_end_frame(tg_sheet_registry *registry) {
    replace_all(registry);
    if (registry->borrowers_behind) {
        registry->borrow_hooks->lender_changed(registry, NULL, true);
    }
    for (uint32_t aged = 0; aged < TG_MIN(registry->sheets.count, AGED_PER_FRAME); aged++) {
        registry->next_to_age = registry->next_to_age + 1 < registry->sheets.count ? registry->next_to_age + 1 : 0;
        tg_sheet_slot *slot = registry->sheets.items[registry->next_to_age];
        const tg_sheet_slot *art = slot && slot->owner ? slot->owner : slot;
        if (slot && slot->role == TG_SHEET_FILE && slot->content && !art->pinned && !art->pinned_images &&
            registry->core->frame - slot->last_used >= registry->core->desc.budgets.unload_frames) {
            tg_sheet_unload(registry, slot);
        }
    }
}

void tg_registry_release(tg_sheet_registry *registry) {
    const throng_allocator *allocator = registry->allocator;
    for (uint32_t i = 0; i < registry->sheets.count; i++) {
        if (registry->sheets.items[i]) {
            tg_sheet_remove(registry, registry->sheets.items[i]);
        }
    }
    tg_name_table_release(allocator, &registry->names);
    tg_map_release(allocator, &registry->fallbacks);
    tg_map_release(allocator, &registry->images.by_name);
    tg_map_release(allocator, &registry->clips.by_name);
    tg_handles_release(allocator, &registry->sheet_handles);
    tg_handles_release(allocator, &registry->images.handles);
    tg_handles_release(allocator, &registry->clips.handles);
    TG_RELEASE(allocator, &registry->sheets);
    TG_RELEASE(allocator, &registry->images);
    TG_RELEASE(allocator, &registry->clips);

    TG_RELEASE(allocator, &registry->radii.entries);
}
