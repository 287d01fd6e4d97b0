/* The maps' step of a flush. */
#include "tilemap/map_source.h"

/* ---- What the context keeps ---- */

static tg_tile_cache *cache_of(const throng_context *context) {
    return tg_maps_of(context)->drawing;
}

static void forget_map(throng_context *context, tg_map_slot *slot) {
    tg_map_drawing *drawing = slot->drawing;
    if (drawing) {
        tg_tile_cache_empty(cache_of(context));
        TG_FREE_ALL(&context->core.allocator, drawing->objects.items, drawing->object_lists.items, drawing);
        slot->drawing = NULL;
    }
}

static void end_frame(throng_context *context) {
    tg_tile_cache_end_frame(cache_of(context));
}

static void release(throng_context *context) {
    tg_tile_cache_empty(cache_of(context));
    tg_free(&context->core.allocator, cache_of(context));
}

static void shed(throng_context *context, tg_urgency urgency) {
    tg_tile_cache *cache = cache_of(context);
    if (tg_may_shed(&context->core, cache->last_drawn, urgency)) {
        tg_gpu_destroy_texture(&context->gpu, &cache->table.table);
    }
}

/* Also forgets what came from maps that have been reloaded. NULL when out of memory. */
static tg_tile_cache *require_cache(throng_context *context) {
    tg_maps *maps = tg_maps_of(context);
    if (!maps->drawing &&
        (maps->drawing = tg_alloc_zeroed(&context->core.allocator, 1, sizeof(tg_tile_cache))) != NULL) {
        cache_of(context)->context = context;
        maps->removing = forget_map;
        maps->end_frame = end_frame;
        maps->release = release;
        context->extensions[TG_EXTENSION_MAPS].shed = shed;
    }
    for (uint32_t i = 0; i < maps->slots.count; i++) {
        tg_map_slot *slot = maps->slots.items[i];
        if (slot && slot->drawing && ((tg_map_drawing *)slot->drawing)->loads != slot->loads) {
            forget_map(context, slot);
        }
    }
    return maps->drawing;
}

/* ---- Culling ---- */

/* Keeps the last flush's, where nothing that they depend on has changed. */
static bool find_runs(tg_flush *flush, tg_map_source *source) {
    tg_tile_cache *cache = source->cache;
    const uint32_t state[] = {cache->epoch, cache->removals, cache->variants_revision};
    uint64_t hash = tg_hash(state, sizeof state, 0);
    for (uint32_t i = 0; i < source->layers.count; i++) {
        if (tg_layer_of(&source->layers.items[i])->kind == THRONG_LAYER_TILES) {
            hash = tg_frame_tiles(flush, source->camera, &source->layers.items[i], hash + i) | 1;
        }
    }
    source->kept_runs = source->runs_for == hash && !flush->frustum.has_planes;
    source->framed_for = flush->frustum.has_planes ? 0 : hash;
    source->runs_for = 0;
    if (source->kept_runs) {
        for (uint32_t i = 0; i < source->chunks.count; i++) {
            cache->chunks.items[source->chunks.items[i]].last_drawn = flush->core->frame;
        }
        return true;
    }
    source->chunks_hash = source->runs.count = source->chunks.count = source->tiles = 0;
    for (uint32_t i = 0; i < source->layers.count; i++) {
        tg_drawn_layer *layer = &source->layers.items[i];
        if (tg_layer_of(layer)->kind == THRONG_LAYER_TILES && !tg_add_tile_runs(flush, source, layer)) {
            return false;
        }
    }
    return true;
}

/* Loading a tile's art can change its size, and so what is in view, so this goes round until nothing more loads. */
static bool cull_layers(tg_flush *flush, tg_map_source *source) {
    do {
        if (!tg_refresh_variants(flush, source->cache) || !tg_place_layers(flush, source) ||
            !find_runs(flush, source) || !tg_list_tile_art(flush, source)) {
            return false;
        }
        tg_request_tile_art(flush, source);
    } while (source->cache->art_revision != flush->registry->revision);
    return true;
}

/* ---- The GPU or the CPU ---- */

/* The table may take a quarter of the GPU budget that is left beside what cannot be evicted. */
static bool fits_gpu(const tg_flush *flush, const tg_map_source *source, const tg_table_ring *ring) {
    const tg_heap *table = &source->cache->table;
    const bool has_block = source->block_epoch == source->cache->epoch && source->block.size > source->runs.count;
    const uint64_t block = has_block ? 0 : 2 * (source->runs.count + (uint64_t)source->layers.count * TG_LAYER_TEXELS);
    const uint64_t texels = table->texels.count + block;
    if (texels <= tg_table_capacity(flush->gpu, &table->table)) {
        return true;
    }
    const size_t room =
        tg_atlas_room_for_tables(flush->atlas, ring) + tg_gpu_bytes_of(flush->gpu, &table->table.object);
    return texels + texels / 4 < TG_MIN(tg_table_limit(flush->gpu), TG_HEAP_LIMIT) &&
           tg_table_bytes((uint32_t)(texels + texels / 4)) <= room / 4;
}

static bool cull_within_budget(tg_flush *flush, tg_map_source *source, const tg_table_ring *ring) {
    tg_tile_cache *cache = source->cache;
    if (!cull_layers(flush, source)) {
        return false;
    }
    if (!flush->gpu->caps.shaders || fits_gpu(flush, source, ring)) {
        return true;
    }
    if (tg_tile_cache_has_idle(cache)) {
        tg_tile_cache_empty(cache);
        return cull_within_budget(flush, source, ring);
    }
    if (source->kept_runs) {
        return cull_within_budget(flush, source, ring);
    }
    tg_gpu_destroy_texture(flush->gpu, &cache->table.table);
    for (uint32_t i = 0; i < source->layers.count; i++) {
        source->layers.items[i].on_cpu = true;
    }
    return true;
}

static void count_cpu_tiles(tg_flush *flush, tg_tile_cache *cache, const tg_drawn_layer *layer, size_t tiles) {
    flush->counts->tiles += tiles;
    flush->counts->cpu_tiles += tiles;
    if (tiles && flush->gpu->caps.shaders && !cache->warned_of_cpu) {
        cache->warned_of_cpu = true;
        tg_log(flush->core, THRONG_LOG_WARNING,
               "%s: the CPU draws layer '%s', as slowly as sprites: a tile has parts or a texture of its own, or the "
               "tiles in view do not fit a quarter of the GPU budget (throng_budgets.gpu_bytes)",
               tg_map_path(layer->map), tg_layer_of(layer)->name);
    }
}

/* Leaves only the runs that the GPU draws. */
static bool stream_layers(tg_flush *flush, tg_map_source *source) {
    tg_sprite_queue *queue = &source->sprites;
    tg_tile_run *runs = source->runs.items;
    uint32_t kept = 0;
    /* It is given no radii, so it culls nothing, and each sprite keeps the place of its serial number. */
    tg_queue_begin(queue, flush->now, &flush->frustum, flush->material);
    tg_queue_clear(queue);
    source->serials.count = 0;
    for (uint32_t i = 0, end = 0; i < source->layers.count; i++) {
        const tg_drawn_layer *layer = &source->layers.items[i];
        const throng_layer_kind kind = tg_layer_of(layer)->kind;
        const uint32_t first = end;
        for (; !source->kept_runs && end < source->runs.count && runs[end].layer == i; end++) {
            if (!layer->on_cpu) {
                source->tiles += runs[end].count;
                runs[kept++] = runs[end];
            }
        }
        if (!layer->on_cpu) {
            continue;
        }
        tg_queue_set_clip(queue, layer->clip);
        if (end > first) {
            source->framed_for = 0;
            tg_stream_tiles(source, layer, runs + first, end - first);
            count_cpu_tiles(flush, source->cache, layer, queue->front.count - source->serials.count);
        } else if (kind == THRONG_LAYER_PICTURE) {
            tg_stream_picture(flush, source, layer);
        } else if (kind == THRONG_LAYER_OBJECTS && !tg_stream_objects(flush, source, layer)) {
            return false;
        }
        if (!TG_RESERVE(flush->allocator, &source->serials, queue->front.count)) {
            return tg_flush_out_of_memory(flush);
        }
        while (source->serials.count < queue->front.count) {
            source->serials.items[source->serials.count++] = TG_MAP_SERIAL + i;
        }
    }
    source->runs.count = source->kept_runs ? source->runs.count : kept;
    flush->counts->tiles += source->tiles;
    tg_queue_set_clip(queue, (tg_draw_state){0});
    return true;
}

/* The maps' sprites go first, as they lie behind all others in a tie. */
static bool stream_first(tg_flush *flush, tg_map_source *source, tg_streamed_items *items, tg_sprite_queue **streamed) {
    if (!source->serials.count && !source->sprites.failure && !source->sprites.invalid) {
        return true;
    }
    if (!TG_RESERVE(flush->allocator, &source->serials, source->serials.count + items->serial_count)) {
        return tg_flush_out_of_memory(flush);
    }
    for (uint32_t i = 0; i < items->serial_count; i++) {
        source->serials.items[source->serials.count++] = items->serials[i];
    }
    items->serials = source->serials.items;
    items->serial_count = source->serials.count;
    tg_queue_append(&source->sprites, *streamed);
    *streamed = &source->sprites;
    return true;
}

bool tg_maps_underlay(tg_flush *flush, throng_list *list, tg_sprite_queue **streamed) {
    tg_map_source *source = (tg_map_source *)(void *)list->sources[TG_SOURCE_MAPS];
    throng_context *context = list->context;
    tg_frame_pipeline *pipeline = context->pipeline;
    tg_visible_set *visible = &pipeline->visible;
    if (source->draws.count && tg_maps_of(context) && (source->cache = require_cache(context)) == NULL) {
        return tg_flush_out_of_memory(flush);
    }
    bool any = false;
    if (!tg_find_maps(flush, context, source, &any)) {
        return false;
    }
    if (!any) {
        return true;
    }
    source->camera = &pipeline->camera;
    source->cache->last_drawn = flush->core->frame;
    if (!cull_within_budget(flush, source, &pipeline->ring) || !stream_layers(flush, source) ||
        !stream_first(flush, source, &visible->streamed, streamed) || !tg_visible_track_art(flush, visible)) {
        return false;
    }
    tg_report_tile_art(flush, source);
    for (uint32_t i = 0; source->runs.count && i < source->used_images.count; i++) {
        tg_mark_art(visible->marks.items, source->used_images.items[i]);
    }
    const bool retained = tg_retain_tiles(flush, source, visible);
    source->runs_for = retained ? source->framed_for : 0;
    return retained;
}
