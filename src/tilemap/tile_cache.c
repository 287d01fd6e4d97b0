/* Copying chunks into the cache, and letting them go. */
#include "tilemap/tile_cache.h"

enum { SIDE = TG_MAP_CHUNK_SIDE, CHUNK_TEXELS = 1 + TG_MAP_CHUNK_CELLS / 4 };

_Static_assert((int)TG_CELL_BITS == (int)TG_MAP_CHUNK_BITS, "the shader's chunks are the map's");

void tg_tile_cache_empty(tg_tile_cache *cache) {
    throng_context *context = cache->context;
    const throng_allocator *allocator = &context->core.allocator;
    for (uint32_t i = 0; i < cache->chunks.count; i++) {
        tg_free(allocator, cache->chunks.items[i].variants.items);
    }
    TG_RELEASE(allocator, &cache->chunks);
    TG_RELEASE(allocator, &cache->variants);
    tg_map_release(allocator, &cache->chunks_by_key);
    tg_map_release(allocator, &cache->variants_by_value);
    tg_heap_release(&context->gpu, &cache->table);
    cache->variant_rows = (tg_block){0};
    cache->epoch++;
}

/* ---- Building ---- */

/* Each cell of a coarser level is the one at the middle of those that it stands for. */
static void sample_cells(const tg_cell_plane *plane, tg_chunk_key key, uint32_t *cells) {
    const int64_t stride = (int64_t)1 << key.level;
    const int64_t beyond = (int64_t)2 * TG_MAX_CELL;
    const tg_map_chunk *source = NULL;
    uint64_t place = 0;
    for (uint32_t i = 0; i < TG_MAP_CHUNK_CELLS; i++) {
        const int64_t wide_x = ((int64_t)key.x * SIDE + i % SIDE) * stride + stride / 2;
        const int64_t wide_y = ((int64_t)key.y * SIDE + i / SIDE) * stride + stride / 2;
        const int32_t x = (int32_t)TG_CLAMP(wide_x, -beyond, beyond);
        const int32_t y = (int32_t)TG_CLAMP(wide_y, -beyond, beyond);
        const uint64_t wanted = tg_pair((uint32_t)tg_chunk_of_cell(x), (uint32_t)tg_chunk_of_cell(y));
        if (i == 0 || wanted != place) {
            const uint32_t index = tg_plane_find(plane, tg_chunk_of_cell(x), tg_chunk_of_cell(y));
            source = index == TG_NONE ? NULL : plane->chunks.items[index];
            place = wanted;
        }
        cells[i] = source ? source->cells[tg_cell_in_chunk(x, y)] : 0;
    }
}

static bool store_rows(tg_flush *flush, tg_tile_cache *cache, tg_block *block, const tg_texel *rows, uint32_t count) {
    if (count > block->size) {
        /* One that has grown will probably grow again. */
        const uint32_t size = block->offset ? TG_MIN(count + count / 2, CHUNK_TEXELS) : count;
        tg_heap_give_back(&cache->table, block);
        if (!tg_heap_take(flush->allocator, &cache->table, size, block, &flush->error)) {
            return tg_flush_fail_unnamed(flush);
        }
    }
    tg_heap_write(&cache->table, block->offset, rows, count);
    return true;
}

static bool build(tg_flush *flush, tg_tile_cache *cache, const tg_map_slot *map, const throng_grid *grid,
                  const uint32_t *cells, tg_cached_chunk *chunk) {
    tg_texel rows[CHUNK_TEXELS] = {{.words = {(uint32_t)chunk->key.x * SIDE, (uint32_t)chunk->key.y * SIDE}}};
    uint32_t next[TG_MAX_LINES + 1] = {0};
    /* A cell's line is that of its column's first, and so many more for each row. */
    const uint32_t down = (uint32_t)(tg_row_of_cell(grid, 0, 1) - tg_row_of_cell(grid, 0, 0));
    uint32_t tops[SIDE];
    for (int32_t x = 0; x < SIDE; x++) {
        tops[x] = (uint32_t)tg_row_of_cell(grid, x, 0);
        for (uint32_t y = 0; y < SIDE; y++) {
            next[tops[x] + y * down] += cells[y * SIDE + (uint32_t)x] != 0;
        }
    }
    tg_prefix_sum(next, TG_MAX_LINES + 1);
    for (uint32_t line = 0; line <= TG_MAX_LINES; line++) {
        chunk->starts[line] = (uint16_t)next[line];
    }
    chunk->version = ++cache->counter;
    chunk->summed_for = cache->variants_revision - 1;
    chunk->variants.count = 0;
    const uint32_t reverse = grid->kind == THRONG_GRID_ORTHOGONAL && grid->leftward ? SIDE - 1 : 0;
    throng_tile value = 0;
    uint32_t variant = 0;
    for (uint32_t i = 0; i < TG_MAP_CHUNK_CELLS; i++) {
        const uint32_t cell = i % SIDE * SIDE + (i / SIDE ^ reverse);
        if (!cells[cell]) {
            continue;
        }
        if (cells[cell] != value) {
            value = cells[cell];
            if ((variant = tg_find_variant(flush, cache, map, grid, value)) == TG_NONE) {
                return false;
            }
            if (cache->variants.items[variant].stamp != chunk->version &&
                !TG_PUSH(flush->allocator, &chunk->variants, variant)) {
                return tg_flush_out_of_memory(flush);
            }
            cache->variants.items[variant].stamp = chunk->version;
        }
        const uint32_t at = next[tops[cell % SIDE] + cell / SIDE * down]++;
        rows[1 + at / 4].words[at % 4] = variant << TG_CELL_VARIANT_SHIFT | cell;
    }
    return !chunk->variants.count ||
           store_rows(flush, cache, &chunk->block, rows, 1 + (chunk->starts[TG_MAX_LINES] + 3U) / 4);
}

/* Whether any of the map's chunks that it comes from is newer. Beyond some level, looking takes longer than building.
 */
static bool is_outdated(const tg_cell_plane *plane, const tg_cached_chunk *chunk) {
    enum { MAX_LEVEL_CHECKED = 4 };
    if (chunk->key.level > MAX_LEVEL_CHECKED || (chunk->key.level && plane->freed_at > chunk->revision)) {
        return true;
    }
    const int32_t side = 1 << chunk->key.level;
    for (int32_t i = 0; i < side * side; i++) {
        const uint32_t index = tg_plane_find(plane, chunk->key.x * side + i % side, chunk->key.y * side + i / side);
        if (index != TG_NONE && plane->chunks.items[index]->revision > chunk->revision) {
            return true;
        }
    }
    return false;
}

static void sum_variants(const tg_tile_cache *cache, tg_cached_chunk *chunk) {
    chunk->summed_for = cache->variants_revision;
    chunk->reach = tg_empty_box();
    chunk->on_cpu = false;
    for (uint32_t i = 0; i < chunk->variants.count; i++) {
        const tg_tile_variant *variant = &cache->variants.items[chunk->variants.items[i]];
        chunk->reach = tg_box_union(chunk->reach, variant->box);
        chunk->on_cpu |= variant->on_cpu;
    }
}

static uint64_t hash_of(const tg_chunk_key *key) {
    return tg_hash(key, sizeof *key, 0);
}

static void remove_chunk(tg_tile_cache *cache, uint32_t index) {
    const throng_allocator *allocator = &cache->context->core.allocator;
    tg_cached_chunk *chunk = &cache->chunks.items[index];
    tg_heap_give_back(&cache->table, &chunk->block);
    tg_free(allocator, chunk->variants.items);
    tg_map_remove(&cache->chunks_by_key, hash_of(&chunk->key));
    cache->removals++;
    *chunk = cache->chunks.items[--cache->chunks.count];
    if (index < cache->chunks.count) {
        /* The map has just lost a key, so it need not grow. */
        tg_map_put(allocator, &cache->chunks_by_key, hash_of(&chunk->key), index);
    }
}

bool tg_fetch_chunk(tg_flush *flush, tg_tile_cache *cache, const tg_map_slot *map, tg_chunk_key key, uint32_t *index) {
    const tg_map_layer *layer = &map->content->map.layers.items[key.layer];
    const tg_cell_plane *plane = &layer->planes.items[key.plane];
    const uint32_t source = key.level ? 0 : tg_plane_find(plane, key.x, key.y);
    *index = TG_NONE;
    if (source == TG_NONE) {
        return true;
    }
    const uint64_t hash = hash_of(&key);
    uint32_t found = tg_map_get(&cache->chunks_by_key, hash);
    const bool is_new = found == TG_NONE;
    if (is_new) {
        found = cache->chunks.count;
        if (!TG_RESERVE(flush->allocator, &cache->chunks, found + 1) ||
            !tg_map_put(flush->allocator, &cache->chunks_by_key, hash, found)) {
            return tg_flush_out_of_memory(flush);
        }
        cache->chunks.items[cache->chunks.count++] = (tg_cached_chunk){.key = key};
    }
    tg_cached_chunk *chunk = &cache->chunks.items[found];
    if (is_new || (chunk->revision != layer->revision && is_outdated(plane, chunk))) {
        uint32_t sampled[TG_MAP_CHUNK_CELLS];
        if (key.level) {
            sample_cells(plane, key, sampled);
        }
        if (!build(flush, cache, map, &layer->grid, key.level ? sampled : plane->chunks.items[source]->cells, chunk)) {
            remove_chunk(cache, found);
            return false;
        }
    }
    if (chunk->summed_for != cache->variants_revision) {
        sum_variants(cache, chunk);
    }
    chunk->revision = layer->revision;
    chunk->last_drawn = flush->core->frame;
    *index = chunk->variants.count ? found : TG_NONE;
    return true;
}

/* ---- Ageing ---- */

bool tg_tile_cache_has_idle(const tg_tile_cache *cache) {
    for (uint32_t i = 0; i < cache->chunks.count; i++) {
        if (cache->context->core.frame - cache->chunks.items[i].last_drawn > 1) {
            return true;
        }
    }
    return false;
}

void tg_tile_cache_end_frame(tg_tile_cache *cache) {
    enum { PERIOD = 16, MAX_IDLE_FRAMES = 120, SMALL_TABLE = 1 << 16 };
    const uint32_t frame = cache->context->core.frame;
    if (frame % PERIOD || !cache->table.texels.count) {
        return;
    }
    uint32_t held = cache->variant_rows.size;
    for (uint32_t i = cache->chunks.count; i-- > 0;) {
        if (frame - cache->chunks.items[i].last_drawn > MAX_IDLE_FRAMES) {
            remove_chunk(cache, i);
        } else {
            held += cache->chunks.items[i].block.size;
        }
    }
    /* The table cannot shrink, so one that has become mostly empty starts again. */
    const uint32_t size = cache->table.texels.count;
    if (frame - cache->last_drawn > MAX_IDLE_FRAMES || (size > SMALL_TABLE && held < size / 16)) {
        tg_tile_cache_empty(cache);
    }
}
