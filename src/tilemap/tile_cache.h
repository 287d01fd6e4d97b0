/* The chunks of maps that are near some view, and the variants that their cells have, as the shader reads them. All the
 * lists of a context share it, and the CPU draws from the same copy in RAM. */
#ifndef TG_TILEMAP_TILE_CACHE_H
#define TG_TILEMAP_TILE_CACHE_H

#include "tilemap/maps.h"
#include "visible/tile_rows.h"
#include "visible/visible.h"

/* A line is the cells of a chunk that are level on the screen. */
enum { TG_MAX_LINES = 2 * TG_MAP_CHUNK_SIDE };

/* What a cell's value shows. All but the first four follow from the art, and are a guess until that is loaded. */
typedef struct tg_tile_variant {
    const tg_map_slot *map;
    throng_grid grid;
    throng_tile value;
    uint32_t stamp; /* for listing each once */

    throng_image image;
    throng_clip clip;
    tg_availability availability;
    uint32_t slot;        /* of its art, if that is ready */
    uint32_t art;         /* as in TG_VARIANT_LINK */
    throng_affine matrix; /* from its cell's place */
    tg_box box;           /* likewise */
    uint8_t alpha;
    bool on_cpu; /* it is other than one quad from the atlas */
} tg_tile_variant;

/* At each level above 0, a cell stands for two by two of the level below. Hashed as bytes, so it has no padding. */
typedef struct tg_chunk_key {
    uint32_t map, layer, plane, level;
    int32_t x, y;
} tg_chunk_key;

typedef struct tg_cached_chunk {
    tg_chunk_key key;
    uint32_t revision; /* its layer's, when it was last found to be up to date */
    uint32_t version;  /* no other chunk or content has had it */
    uint32_t last_drawn;
    tg_block block;
    uint16_t starts[TG_MAX_LINES + 1]; /* of its lines, among its cells */
    tg_indices variants;               /* each once */

    /* What its variants come to. */
    uint32_t summed_for;
    tg_box reach;
    bool on_cpu;
} tg_cached_chunk;

typedef struct tg_tile_cache {
    throng_context *context;
    tg_heap table;
    uint32_t epoch;    /* changes when it is emptied, which ends every block */
    uint32_t removals; /* of chunks, which moves others */
    uint32_t last_drawn;
    uint32_t counter; /* for stamps and versions */
    bool warned_of_cpu, warned_of_level;

    TG_ARRAY(tg_tile_variant) variants;
    tg_map variants_by_value;
    tg_block variant_rows;
    uint32_t art_revision;      /* the registry's, which the variants follow */
    uint32_t variants_revision; /* changes when one of them does */

    TG_ARRAY(tg_cached_chunk) chunks;
    tg_map chunks_by_key;
} tg_tile_cache;

/* Rows of the screen, in which lines lie, are this far apart. */
static inline float tg_row_pitch(const throng_grid *grid) {
    const bool halves = grid->kind == THRONG_GRID_ISOMETRIC || (tg_grid_is_staggered(grid) && grid->stagger_columns);
    return tg_grid_step(grid).y / (halves ? 2.0F : 1.0F);
}

static inline int32_t tg_row_of_cell(const throng_grid *grid, int32_t x, int32_t y) {
    return grid->kind == THRONG_GRID_ISOMETRIC                   ? x + y
           : tg_grid_is_staggered(grid) && grid->stagger_columns ? 2 * y + tg_cell_is_shifted(grid, x, y)
                                                                 : y;
}

/* That of a chunk's first line. */
static inline int32_t tg_row_of_chunk(const throng_grid *grid, int32_t x, int32_t y) {
    const int32_t cell_x = x * TG_MAP_CHUNK_SIDE;
    const int32_t cell_y = y * TG_MAP_CHUNK_SIDE;
    return TG_MIN(tg_row_of_cell(grid, cell_x, cell_y), tg_row_of_cell(grid, cell_x + 1, cell_y));
}

/* The cell that a coarser level has in place of this one. */
static inline int32_t tg_cell_at_level(int32_t cell, uint32_t level) {
    return cell >= 0 ? cell >> level : -1 - ((-1 - cell) >> level);
}

static inline uint32_t tg_cached_cell(const tg_tile_cache *cache, const tg_cached_chunk *chunk, uint32_t index) {
    return cache->table.texels.items[chunk->block.offset + 1 + index / 4].words[index % 4];
}

/* Every function that takes the flush and can fail has reported why. */

/* ---- variants.c ---- */

/* The variant of a cell's value, which it adds if need be. TG_NONE on failure. */
uint32_t tg_find_variant(tg_flush *flush, tg_tile_cache *cache, const tg_map_slot *map, const throng_grid *grid,
                         throng_tile value);

/* Brings every variant up to date with the registry. Loads nothing. */
bool tg_refresh_variants(tg_flush *flush, tg_tile_cache *cache);

/* Around all that a tile could cover, from its cell's place, under any flips. Loads nothing. */
tg_box tg_tile_reach(tg_sheet_registry *registry, const throng_grid *grid, const tg_map_tile *tile);

/* ---- tile_cache.c ---- */

void tg_tile_cache_empty(tg_tile_cache *cache);

/* Sets *index to a chunk that is up to date, or to TG_NONE where it has no tiles. */
bool tg_fetch_chunk(tg_flush *flush, tg_tile_cache *cache, const tg_map_slot *map, tg_chunk_key key, uint32_t *index);

/* Whether it holds chunks that neither this frame nor the last has drawn. */
bool tg_tile_cache_has_idle(const tg_tile_cache *cache);

/* Frees the chunks that have gone unused. */
void tg_tile_cache_end_frame(tg_tile_cache *cache);

#endif
