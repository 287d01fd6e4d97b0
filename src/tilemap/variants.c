/* Tile variants: what the values of cells show, worked out from their tiles' art. */
#include "resident/clip_rows.h"
#include "resident/image_rows.h"
#include "tilemap/tile_cache.h"

enum { MAX_VARIANTS = 1 << (32 - TG_CELL_VARIANT_SHIFT) };

typedef struct tile_art {
    tg_availability availability;
    uint32_t slot;
    tg_box box;
    tg_map_tile tile; /* with a size, where the placeholder stands in */
} tile_art;

static tile_art find_art(tg_sheet_registry *registry, const throng_grid *grid, const tg_map_tile *tile) {
    const uint32_t id = tile->animated ? tile->clip.id : tile->image.id;
    tile_art art = {.tile = *tile};
    art.availability = tg_resolve_art(registry, tile->animated ? TG_CLIP : TG_IMAGE, id, TG_PRIORITY_NEVER, &art.slot);
    if (art.availability == TG_READY) {
        art.box =
            tile->animated ? tg_slot_clip(registry, art.slot)->bounds : tg_image_box(tg_slot_image(registry, art.slot));
        art.box = tg_box_is_empty(art.box) ? (tg_box){0} : art.box;
    } else if (art.availability == TG_PENDING) {
        const tg_radii *radii = tg_cull_radii_get(&registry->radii, id, tile->animated);
        const float side = radii ? radii->of[TG_RADIUS_WHOLE] : TG_GUESSED_RADIUS;
        art.box =
            tile->art_size.x > 0 ? (tg_box){0, 0, tile->art_size.x, tile->art_size.y} : (tg_box){0, 0, side, side};
    } else {
        art.slot = TG_SLOT_PLACEHOLDER;
        art.box = tg_image_box(tg_slot_image(registry, TG_SLOT_PLACEHOLDER));
        art.tile.size = (throng_vec2){grid->cell_width, grid->cell_height};
        art.tile.offset = (throng_vec2){0};
    }
    return art;
}

tg_box tg_tile_reach(tg_sheet_registry *registry, const throng_grid *grid, const tg_map_tile *tile) {
    const tile_art art = find_art(registry, grid, tile);
    tg_box reach = tg_empty_box();
    for (uint32_t turn = 0; turn < 3; turn++) {
        const throng_affine matrix = tg_tile_transform(grid, &art.tile, turn * THRONG_TILE_TURN_120, art.box);
        reach = tg_box_union(reach, tg_affine_box(matrix, art.box));
    }
    return reach;
}

static bool prepare_clip(tg_flush *flush, tg_tile_variant *variant, tg_texel *run) {
    const uint32_t rows = tg_clip_rows_prepare(flush->resident, variant->slot, &flush->error);
    if (!rows) {
        return tg_flush_fail_unnamed(flush);
    }
    const tg_named_slot *named = &flush->registry->clips.items[variant->slot];
    const tg_bound_sheet *content = named->sheet->content;
    for (uint32_t left = tg_chain_length(content->sheet.timings, named->index), index = named->index; left > 0;
         left--, index = content->sheet.timings[index].next) {
        const tg_resident_clip *clip = &flush->resident->clips.items[content->clip_slots[index]];
        variant->on_cpu |= clip->irregular || clip->has_parts;
    }
    variant->art = TG_ART_RUN;
    *run = tg_art_rows(flush)[rows + TG_CLIP_RUN];
    return true;
}

static bool update_variant(tg_flush *flush, tg_tile_cache *cache, uint32_t index) {
    tg_tile_variant *variant = &cache->variants.items[index];
    const tg_map_tile *tile = tg_tilemap_tile(&variant->map->content->map, variant->value);
    const tile_art art = find_art(flush->registry, &variant->grid, tile);
    const throng_affine m = tg_tile_transform(&variant->grid, &art.tile, variant->value, art.box);
    tg_texel rows[TG_VARIANT_ROWS] = {[TG_VARIANT_MATRIX] = {.floats = {m.a, m.b, m.c, m.d}}};
    variant->image = tile->image;
    variant->clip = tile->clip;
    variant->availability = art.availability;
    variant->slot = art.slot;
    variant->matrix = m;
    variant->box = tg_affine_box(m, art.box);
    variant->alpha = tile->alpha;
    variant->art = 0;
    variant->on_cpu = false;
    if (art.availability == TG_READY && tile->animated) {
        if (!prepare_clip(flush, variant, &rows[TG_VARIANT_RUN])) {
            return false;
        }
    } else if (art.availability == TG_READY || art.availability == TG_MISSING) {
        variant->on_cpu = tg_has_own_texture(flush->resident, art.slot);
        variant->art = TG_ART_IMAGE | tg_image_rows_prepare(flush->resident, art.slot, &flush->error);
        if (!variant->art) {
            return tg_flush_fail_unnamed(flush);
        }
    }
    rows[TG_VARIANT_LINK] =
        (tg_texel){.words = {tg_float_bits(m.tx), tg_float_bits(m.ty), variant->art, variant->alpha}};
    tg_heap_write(&cache->table, cache->variant_rows.offset + index * TG_VARIANT_ROWS, rows, TG_VARIANT_ROWS);
    return true;
}

bool tg_refresh_variants(tg_flush *flush, tg_tile_cache *cache) {
    const uint32_t revision = flush->registry->revision;
    if (cache->art_revision == revision) {
        return true;
    }
    cache->variants_revision++;
    for (uint32_t i = 0; i < cache->variants.count; i++) {
        if (!update_variant(flush, cache, i)) {
            return false;
        }
    }
    cache->art_revision = revision;
    return true;
}

static bool reserve_rows(tg_flush *flush, tg_tile_cache *cache) {
    enum { FEWEST = 16 };
    const uint32_t used = cache->variants.count * TG_VARIANT_ROWS;
    tg_block larger;
    if (used < cache->variant_rows.size) {
        return true;
    }
    if (cache->variants.count == MAX_VARIANTS) {
        return tg_flush_fail_with(flush, THRONG_ERROR_LIMIT, "maps have shown more than 4,194,304 different tiles");
    }
    if (!tg_heap_take(flush->allocator, &cache->table, TG_MAX(2 * used, FEWEST * TG_VARIANT_ROWS), &larger,
                      &flush->error)) {
        return tg_flush_fail_unnamed(flush);
    }
    tg_heap_write(&cache->table, larger.offset, cache->table.texels.items + cache->variant_rows.offset, used);
    tg_heap_give_back(&cache->table, &cache->variant_rows);
    cache->variant_rows = larger;
    return true;
}

uint32_t tg_find_variant(tg_flush *flush, tg_tile_cache *cache, const tg_map_slot *map, const throng_grid *grid,
                         throng_tile value) {
    /* Layers of one map may differ in the size of their cells. */
    const uint64_t key = tg_pair(map->id, value) ^ tg_pair(tg_float_bits(grid->cell_height) * 0x9E3779B1U, 0);
    for (uint64_t probe = key;; probe += UINT64_C(1) << 32) {
        const uint32_t found = tg_map_get(&cache->variants_by_value, probe);
        const tg_tile_variant *variant = found == TG_NONE ? NULL : &cache->variants.items[found];
        if (variant && variant->map == map && variant->grid.cell_height == grid->cell_height) {
            return found;
        }
        if (variant) {
            continue;
        }
        const uint32_t index = cache->variants.count;
        if (!reserve_rows(flush, cache) ||
            !(TG_RESERVE(flush->allocator, &cache->variants, index + 1) || tg_flush_out_of_memory(flush))) {
            return TG_NONE;
        }
        cache->variants.items[index] = (tg_tile_variant){map, *grid, .value = value};
        if (!update_variant(flush, cache, index) ||
            !(tg_map_put(flush->allocator, &cache->variants_by_value, probe, index) || tg_flush_out_of_memory(flush))) {
            return TG_NONE;
        }
        return cache->variants.count++;
    }
}
