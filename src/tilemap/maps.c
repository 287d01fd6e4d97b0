/* The life of a map: made, installed, replaced and destroyed. */
#include "tilemap/maps.h"

#include "frame/pipeline.h"

static void free_content(const throng_allocator *allocator, tg_map_content *content) {
    if (content) {
        tg_tilemap_release(&content->map);
        tg_map_release(allocator, &content->layers_by_name);
        TG_FREE_ALL(allocator, content->sheets.items, content);
    }
}

static void free_retired(tg_maps *maps) {
    while (maps->retired) {
        tg_map_content *content = maps->retired;
        maps->retired = content->next_retired;
        free_content(&maps->context->core.allocator, content);
    }
}

throng_result tg_visit_map_sheets(throng_context *context, const tg_map_content *content, const int *priority) {
    throng_result result = THRONG_OK;
    const tg_sheet_slot *last = NULL;
    for (uint32_t i = 0; result == THRONG_OK && i < content->map.tiles.count; i++) {
        const tg_map_tile *tile = &content->map.tiles.items[i];
        const tg_slot_table *table = tg_slots_of(&context->registry, tile->animated ? TG_CLIP : TG_IMAGE);
        const uint32_t id = tile->animated ? tile->clip.id : tile->image.id;
        const tg_sheet_slot *slot =
            tg_handle_is_live(&table->handles, id) ? table->items[tg_handle_index(id)].sheet : last;
        if (slot != last) {
            throng_sheet sheet = {slot->id};
            result =
                priority ? throng_prefetch_sheet(context, sheet, *priority) : throng_wait_for_sheet(context, sheet);
        }
        last = slot;
    }
    return result;
}

/* The sheets of a prefetched map follow once it has arrived. */
static void prefetch_sheets(tg_maps *maps) {
    maps->any_prefetching = false;
    for (uint32_t i = 0; i < maps->slots.count; i++) {
        tg_map_slot *slot = maps->slots.items[i];
        if (slot && slot->prefetching && (slot->content || !slot->source->load)) {
            slot->prefetching = false;
            if (slot->content) {
                tg_visit_map_sheets(maps->context, slot->content, &slot->priority);
            }
        }
        maps->any_prefetching |= slot && slot->prefetching;
    }
}

static void end_frame(throng_context *context) {
    tg_maps *maps = tg_maps_of(context);
    if (maps->any_prefetching) {
        prefetch_sheets(maps);
    }
    if (maps->end_frame) {
        maps->end_frame(context);
    }
    free_retired(maps);
}

static void release(throng_context *context) {
    tg_maps *maps = tg_maps_of(context);
    for (uint32_t i = 0; i < maps->slots.count; i++) {
        if (maps->slots.items[i]) {
            tg_map_slot_remove(context, maps->slots.items[i]);
        }
    }
    if (maps->release) {
        maps->release(context);
    }
    free_retired(maps);
    tg_handles_release(&context->core.allocator, &maps->handles);
    TG_FREE_ALL(&context->core.allocator, maps->slots.items, maps);
    context->extensions[TG_EXTENSION_MAPS] = (tg_extension){0};
}

tg_map_slot *tg_map_slot_add(throng_context *context, tg_error *error) {
    const throng_allocator *allocator = &context->core.allocator;
    tg_maps *maps = tg_maps_of(context);
    const bool linked = tg_require_sprite_programs(context, TG_WITH_TILES, error);
    tg_gpu_leave(&context->gpu);
    if (!linked) {
        return NULL;
    }
    if (!maps && (maps = tg_alloc_zeroed(allocator, 1, sizeof *maps)) != NULL) {
        maps->context = context;
        context->extensions[TG_EXTENSION_MAPS] =
            (tg_extension){.state = maps, .end_frame = end_frame, .release = release};
    }
    tg_map_slot *slot = maps ? tg_alloc_zeroed(allocator, 1, sizeof *slot) : NULL;
    uint32_t id = slot && TG_RESERVE(allocator, &maps->slots, maps->handles.slots.count + 1)
                      ? tg_handle_take(allocator, &maps->handles)
                      : 0;
    if (!id) {
        tg_free(allocator, slot);
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    slot->id = id;
    maps->slots.count = maps->handles.slots.count;
    maps->slots.items[tg_handle_index(id)] = slot;
    return slot;
}

void tg_map_slot_remove(throng_context *context, tg_map_slot *slot) {
    tg_maps *maps = tg_maps_of(context);
    if (maps->removing) {
        maps->removing(context, slot);
    }
    if (slot->source) {
        tg_asset_close(&context->loader, slot->source);
    }
    maps->slots.items[tg_handle_index(slot->id)] = NULL;
    tg_handle_give_back(&maps->handles, slot->id);
    free_content(&context->core.allocator, slot->content);
    tg_free(&context->core.allocator, slot);
}

static bool bind_tile(tg_sheet_registry *registry, tg_map_content *content, tg_map_tile *tile) {
    const char *prefix = content->map.tilesets.items[tile->tileset].prefix;
    tg_sheet_slot *sheet = tg_sheet_at(registry, (throng_sheet){content->sheets.items[tile->tileset]});
    throng_name name = {0};
    if (prefix) {
        char text[TG_TILE_NAME_SIZE];
        name = tg_intern(registry, tg_tile_name(text, prefix, tile->id));
        if (!name.id) {
            return false;
        }
    }
    tile->image.id = tg_slot_id(registry, TG_IMAGE, sheet, name);
    tile->clip.id = tile->animated ? tg_slot_id(registry, TG_CLIP, sheet, name) : 0;
    return tile->image.id && (tile->clip.id || !tile->animated);
}

static bool bind(tg_sheet_registry *registry, tg_map_content *content, tg_error *error) {
    tg_tilemap *map = &content->map;
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tg_sheet_slot *sheet = tg_sheet_open(registry, map->tilesets.items[i].sheet, NULL, error);
        if (!sheet || !(TG_PUSH(map->allocator, &content->sheets, sheet->id) || TG_FAIL_MEMORY(error))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < map->tiles.count; i++) {
        if (!bind_tile(registry, content, &map->tiles.items[i])) {
            return TG_FAIL_MEMORY(error);
        }
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        throng_name name = tg_intern(registry, map->layers.items[i].name);
        if (!name.id || !tg_map_put(map->allocator, &content->layers_by_name, name.id, i)) {
            return TG_FAIL_MEMORY(error);
        }
    }
    return true;
}

bool tg_map_install(throng_context *context, tg_map_slot *slot, tg_tilemap *map, tg_error *error) {
    tg_map_content *content = tg_alloc_zeroed(&context->core.allocator, 1, sizeof *content);
    if (!content) {
        tg_tilemap_release(map);
        return TG_FAIL_MEMORY(error);
    }
    content->map = *map;
    if (!bind(&context->registry, content, error)) {
        free_content(&context->core.allocator, content);
        return false;
    }
    if (slot->content) {
        tg_maps *maps = tg_maps_of(context);
        slot->content->next_retired = maps->retired;
        maps->retired = slot->content;
    }
    slot->content = content;
    slot->loads++;
    return true;
}

tg_availability tg_resolve_map(throng_context *context, tg_map_slot *slot, int32_t priority) {
    bool failed = !slot->content && tg_asset_resolve(&context->loader, slot->source, priority) == THRONG_FAILED;
    return slot->content ? TG_READY : failed ? TG_MISSING : TG_PENDING;
}

tg_map_content *tg_require_map(throng_context *context, throng_map map, const char *function) {
    tg_map_slot *slot = tg_map_slot_at(context, map);
    tg_core *core = &context->core;
    if (!slot) {
        tg_report_bad_handle(core, function, "map", map.id);
        return NULL;
    }
    if (slot->source && !core->desc.streaming && slot->source->mount_changes != tg_mount_changes(core)) {
        tg_asset_follow_mounts(&context->loader, slot->source);
    }
    tg_availability availability = tg_resolve_map(context, slot, TG_PRIORITY_DRAWN);
    if (availability == TG_PENDING) {
        tg_set_error(&core->error, THRONG_ERROR_PENDING, "%s: it is still loading", tg_map_path(slot));
    } else if (availability == TG_MISSING && slot->source) {
        tg_set_error(&core->error, slot->source->failure_code, "%s", TG_OR(slot->source->failure, "out of memory"));
    }
    return slot->content;
}

tg_map_layer *tg_require_layer(throng_context *context, throng_layer layer, const char *function, tg_tilemap **map) {
    tg_map_content *content = tg_require_map(context, layer.map, function);
    if (!content) {
        return NULL;
    }
    *map = &content->map;
    uint32_t index = tg_layer_named(content, layer.name);
    if (index != TG_NONE) {
        return &content->map.layers.items[index];
    }
    tg_suggestion suggestion = {.wanted = tg_name_text(&context->registry, layer.name)};
    for (uint32_t i = 0; i < content->map.layers.count; i++) {
        tg_suggest(&suggestion, content->map.layers.items[i].name);
    }
    tg_report_error(&context->core, THRONG_ERROR_NOT_FOUND, "%s: it has no layer '%s'" TG_SUGGESTION_FORMAT,
                    tg_map_path(tg_map_slot_at(context, layer.map)), suggestion.wanted,
                    TG_SUGGESTION_ARGUMENTS(suggestion));
    return NULL;
}

throng_result throng_destroy_map(throng_context *context, throng_map map) {
    tg_map_slot *slot = tg_map_slot_at(context, map);
    if (!slot) {
        return tg_report_bad_handle(&context->core, __func__, "map", map.id);
    }
    tg_map_slot_remove(context, slot);
    return THRONG_OK;
}

throng_load_state throng_get_map_state(const throng_context *context, throng_map map) {
    const tg_map_slot *slot = tg_map_slot_at(context, map);
    return !slot ? THRONG_FAILED : slot->content ? THRONG_LOADED : tg_asset_state(slot->source);
}
