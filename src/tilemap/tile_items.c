/* A list's runs of tiles as retained items, with its actors among them. */
#include "tilemap/map_source.h"

static tg_map_source *source_of(const tg_retained_items *items) {
    return (tg_map_source *)((uintptr_t)items - offsetof(tg_map_source, items)); /* NOLINT(performance-no-int-to-ptr) */
}

static uint64_t key_of(const tg_map_source *source, const tg_tile_run *run) {
    return tg_packed_key(tg_layer_rank(source->layers.items[run->layer].sprite.layer), tg_depth_rank(run->depth));
}

static uint32_t tiles_up_to(const tg_map_source *source, uint32_t runs) {
    return runs ? source->runs.items[runs - 1].tiles_before + source->runs.items[runs - 1].count : 0;
}

/* ---- The functions of tg_retained_items ---- */

static uint32_t quads_behind(const tg_retained_items *items, uint32_t *cursor, uint64_t key, uint64_t serial) {
    tg_map_source *source = source_of(items);
    const bool of_map = serial / TG_MAP_SERIAL == 1;
    for (; source->next_run < source->runs.count; source->next_run++) {
        const tg_tile_run *run = &source->runs.items[source->next_run];
        const uint64_t own = key_of(source, run);
        if (own > key || (own == key && of_map && run->layer > serial - TG_MAP_SERIAL)) {
            break;
        }
    }
    return tiles_up_to(source, source->next_run) +
           (source->actors ? source->actors->quads_behind(source->actors, cursor, key, of_map ? 0 : serial) : 0);
}

static uint32_t art_of(const tg_retained_items *items, const tg_flush *flush, uint32_t quad, uint32_t *part) {
    const tg_map_source *source = source_of(items);
    uint32_t started = 0;
    for (uint32_t end = source->runs.count; started < end;) {
        const uint32_t middle = started + (end - started) / 2;
        if (source->runs.items[middle].place <= quad) {
            started = middle + 1;
        } else {
            end = middle;
        }
    }
    const tg_tile_run *run = started ? &source->runs.items[started - 1] : NULL;
    if (!run || quad - run->place >= run->count) {
        return source->actors->art_of(source->actors, flush, quad - tiles_up_to(source, started), part);
    }
    const tg_tile_cache *cache = source->cache;
    const uint32_t word = tg_cached_cell(cache, &cache->chunks.items[run->chunk], run->first + quad - run->place);
    const tg_tile_variant *variant = &cache->variants.items[word >> TG_CELL_VARIANT_SHIFT];
    *part = 0;
    if (variant->art != TG_ART_RUN) {
        return variant->art;
    }
    const throng_playback playback = throng_play(variant->clip, 0);
    const tg_moment moment = tg_moment_of(&playback, flush->now);
    const tg_shown shown = tg_frame_shown(flush->registry, variant->slot, &moment);
    return tg_frame_ref(flush->resident->clips.items[shown.clip_slot].rows.offset, shown.frame);
}

static bool upload(tg_retained_items *items, tg_flush *flush, tg_table_ring *ring) {
    const tg_map_source *source = source_of(items);
    tg_retained_items *actors = source->actors;
    if (actors) {
        if (!actors->upload(actors, flush, ring)) {
            return false;
        }
        items->any_flags |= actors->any_flags;
        items->order = actors->order;
        items->rows = actors->rows;
        items->positions = actors->positions;
    }
    if (!items->tiles) {
        return true;
    }
    if (!tg_heap_reserve(flush->gpu, &source->cache->table, &flush->error)) {
        return tg_flush_fail_unnamed(flush);
    }
    tg_heap_send(flush->gpu, &source->cache->table);
    return true;
}

/* ---- Merging ---- */

static bool sort_runs(tg_flush *flush, tg_map_source *source) {
    const uint32_t count = source->runs.count;
    if (!TG_RESERVE(flush->allocator, &source->depths, count) || !TG_RESERVE(flush->allocator, &source->ranks, count)) {
        return tg_flush_out_of_memory(flush);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t key = key_of(source, &source->runs.items[i]);
        source->depths.items[i] = (uint32_t)key;
        source->ranks.items[i] = (uint16_t)(key >> 32);
    }
    return tg_sort_tile_runs(flush, source, 0, true);
}

typedef struct run_merge {
    const throng_allocator *allocator;
    tg_map_source *source;
    uint32_t place, actors, actor_run; /* how far it has come */
} run_merge;

static bool add_quads(run_merge *merge, const tg_draw_state *state, uint32_t quads) {
    tg_map_source *source = merge->source;
    const uint32_t count = source->state_runs.count;
    merge->place += quads;
    if (count && tg_same_state(&source->state_runs.items[count - 1].state, state)) {
        source->state_runs.items[count - 1].end = merge->place;
        return true;
    }
    return TG_PUSH(merge->allocator, &source->state_runs, ((tg_state_run){*state, merge->place}));
}

static bool add_actors(run_merge *merge, uint32_t end) {
    while (merge->actors < end) {
        const tg_state_run *run = &merge->source->actors->runs[merge->actor_run];
        const uint32_t quads = TG_MIN(run->end, end) - merge->actors;
        merge->actors += quads;
        merge->actor_run += merge->actors == run->end;
        if (!add_quads(merge, &run->state, quads)) {
            return false;
        }
    }
    return true;
}

static bool merge_runs(const throng_allocator *allocator, tg_map_source *source) {
    const tg_retained_items *actors = source->actors;
    run_merge merge = {allocator, source, .place = 0};
    uint32_t cursor = 0;
    source->state_runs.count = 0;
    for (uint32_t i = 0; i < source->runs.count; i++) {
        tg_tile_run *run = &source->runs.items[i];
        if (actors && !add_actors(&merge, actors->quads_behind(actors, &cursor, key_of(source, run), 0))) {
            return false;
        }
        run->place = merge.place;
        run->tiles_before = merge.place - merge.actors;
        if (!add_quads(&merge, &source->layers.items[run->layer].state, run->count)) {
            return false;
        }
    }
    const bool merged = !actors || add_actors(&merge, actors->quad_count);
    source->items.quad_count = merge.place;
    source->items.runs = source->state_runs.items;
    return merged;
}

/* ---- The list's block ---- */

/* Returns its record's flags. */
static uint32_t write_layer(const tg_drawn_layer *layer, tg_texel *rows) {
    throng_sprite sprite = layer->sprite;
    sprite.transform = &(throng_affine){0};
    tg_texel extras[TG_MAX_EXTRAS] = {0};
    tg_record record = tg_record_of(&sprite, extras);
    record.art = tg_extras_length(record.flags & (TG_RECORD_MATRIX - 1));
    record.flags = tg_name_material(record.flags, sprite.material);
    memcpy(rows + TG_LAYER_PLACE, &record, sizeof record);
    memcpy(rows + TG_LAYER_EXTRAS, extras, (TG_LAYER_TEXELS - TG_LAYER_EXTRAS) * sizeof *extras);

    const throng_grid *grid = &layer->grid;
    const throng_vec2 step = tg_grid_step(grid);
    rows[TG_LAYER_STEPS] = grid->kind == THRONG_GRID_ISOMETRIC
                               ? (tg_texel){.floats = {step.x / 2, step.y / 2, -step.x / 2, step.y / 2}}
                               : (tg_texel){.floats = {step.x, 0, 0, step.y}};
    if (tg_grid_is_staggered(grid)) {
        rows[TG_LAYER_STAGGER] = (tg_texel){.words = {0, 0, grid->stagger_columns, grid->stagger_even}};
        rows[TG_LAYER_STAGGER].floats[grid->stagger_columns] = (grid->stagger_columns ? step.y : step.x) / 2;
    }
    return record.flags;
}

static bool reserve_block(tg_flush *flush, tg_map_source *source, uint32_t size) {
    enum { SPARE = 16 };
    tg_tile_cache *cache = source->cache;
    if (source->block_epoch != cache->epoch) {
        source->block_epoch = cache->epoch;
        source->block = (tg_block){0};
    }
    if (size <= source->block.size && size + SPARE > source->block.size / 8) {
        return true;
    }
    tg_heap_give_back(&cache->table, &source->block);
    return tg_heap_take(flush->allocator, &cache->table, size + size / 2 + SPARE, &source->block, &flush->error) ||
           tg_flush_fail_unnamed(flush);
}

/* Only layers whose tiles are in the runs have rows. */
static void write_layers(tg_map_source *source) {
    for (uint32_t i = 0; i < source->layers.count; i++) {
        tg_texel rows[TG_LAYER_TEXELS] = {0};
        if (!source->layers.items[i].on_cpu) {
            source->items.any_flags |= write_layer(&source->layers.items[i], rows);
            tg_heap_write(&source->cache->table, source->block.offset + 1 + i * TG_LAYER_TEXELS, rows, TG_LAYER_TEXELS);
        }
    }
}

static bool write_runs(tg_flush *flush, tg_map_source *source, bool has_depths) {
    const tg_tile_run *runs = source->runs.items;
    const uint32_t count = source->runs.count;
    const uint32_t shift = TG_MIN(tg_bit_width(source->items.quad_count / count), 31);
    const uint32_t entries = (source->items.quad_count >> shift) + 2;
    const uint32_t first = 1 + TG_MIN(source->layers.count, TG_MAX_TABLED_LAYERS) * TG_LAYER_TEXELS;
    const uint32_t depths = THRONG_WITH_MOVEMENT && has_depths ? count / 4 + 1 : 0;
    const uint32_t size = depths + 1 + count + (entries + 3) / 4;
    if (!(TG_RESERVE(flush->allocator, &source->rows, size) || tg_flush_out_of_memory(flush)) ||
        !reserve_block(flush, source, first + size)) {
        return false;
    }
    tg_tile_cache *cache = source->cache;
    tg_texel *rows = (tg_texel *)memset(source->rows.items, 0, size * sizeof *rows) + depths;
    for (uint32_t i = 0; i < count; i++) {
        const tg_tile_run *run = &runs[i];
        if (depths) {
            (rows - 1 - i / 4)->floats[i % 4] = run->depth;
        }
        const uint32_t cells =
            run->first | (uint32_t)run->count << TG_CELLS_COUNT_SHIFT | run->layer << TG_CELLS_LAYER_SHIFT;
        rows[1 + i] = (tg_texel){
            .words = {run->place, cache->chunks.items[run->chunk].block.offset, cells, run->tiles_before + run->count}};
    }
    for (uint32_t entry = 0, started = 0; entry < entries; entry++) {
        while (started < count && runs[started].place <= (uint64_t)entry << shift) {
            started++;
        }
        rows[1 + count + entry / 4].words[entry % 4] = started;
    }
    source->header = (tg_texel){
        .words = {0, source->block.offset + first + depths, source->block.offset + first + depths + 1 + count, shift}};
    tg_heap_write(&cache->table, source->block.offset + first, rows - depths, size);
    return true;
}

bool tg_retain_tiles(tg_flush *flush, tg_map_source *source, tg_visible_set *visible) {
    const bool unchanged = source->kept_runs && !source->actors && !visible->retained;
    tg_retained_items *items = &source->items;
    source->actors = visible->retained;
    source->next_run = 0;
    if (!source->runs.count && !source->actors) {
        return true;
    }
    visible->retained = items;
    if (!unchanged) {
        *items = (tg_retained_items){.part_shift = source->actors ? source->actors->part_shift : 0,
                                     .tiles = source->runs.count ? &source->cache->table.table : NULL,
                                     .quads_behind = quads_behind,
                                     .art_of = art_of,
                                     .upload = upload};
        if (!(source->kept_runs || sort_runs(flush, source)) ||
            !(merge_runs(flush->allocator, source) || tg_flush_out_of_memory(flush)) ||
            (items->tiles && !write_runs(flush, source, visible->depth))) {
            return false;
        }
    }
    items->any_flags = 0;
    if (items->tiles) {
        items->tile_runs = source->block.offset;
        source->header.words[0] = source->cache->variant_rows.offset;
        tg_heap_write(&source->cache->table, items->tile_runs, &source->header, 1);
        write_layers(source);
    }
    return true;
}
