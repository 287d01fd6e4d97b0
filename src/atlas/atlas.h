/* Which pixels live where on the GPU. A tile is a rectangle of pixels: on a page, which is a layer of the one array
 * texture, or in a texture of its own. Tiles come one at a time and go by least recent use, inside the GPU budget.
 * On the game's own renderer the pages are textures too: see host/apart.h. */
#ifndef TG_ATLAS_ATLAS_H
#define TG_ATLAS_ATLAS_H

#include "atlas/shelves.h"
#include "gpu/gpu.h"

/* Tiles are numbered from 1, so that 0 is none. */
typedef struct tg_tile {
    uint32_t owner;
    uint32_t newer, older; /* the ring by last use, through tile 0; `newer` also links the free ones */
    uint32_t last_frame;
    uint32_t last_pass; /* a tile of the present pass has yet to be drawn, and cannot be evicted */
    uint32_t page;      /* TG_NONE for a texture of its own */
    tg_area area;       /* with any gutter, and padded to a whole number of the smallest mip's texels */
    uint32_t cells;     /* that it takes of its page */
    int32_t rows_filled;
    bool pinned;
    tg_texture texture;
} tg_tile;

typedef struct tg_page {
    tg_shelves shelves;
    uint32_t cells_drawn; /* in this frame */
    uint32_t cells_warm;  /* for host/gather.c */
    tg_texture texture;   /* null in an array */
} tg_page;

struct tg_tile_pixels;

/* How a tile's owner learns what became of it. */
typedef struct tg_atlas_listener {
    void (*evicted)(void *user, uint32_t owner, uint32_t tile);
    void (*moved)(void *user, uint32_t owner, uint32_t tile);
    bool (*is_replaceable)(void *user, uint32_t owner); /* its pixels can be had again without reading a file */
    void *user;

    /* Only where pages lie apart. False unless what fills the tile is in RAM. */
    bool (*pixels_at_hand)(void *user, uint32_t owner, struct tg_tile_pixels *pixels);
} tg_atlas_listener;

typedef struct tg_atlas {
    tg_gpu *gpu;
    tg_atlas_listener listener;
    int32_t page_size, cell_size;
    int32_t gutter; /* around each tile on a page, filled with its edge, where no shader holds reads inside it */
    uint32_t mips;
    uint32_t decay_frames;

    tg_texture array;
    TG_ARRAY(tg_page) pages;
    uint32_t favourite_page;
    uint64_t cells_expected; /* still to be placed for this flush; sizes the array when it grows */

    TG_ARRAY(tg_tile) tiles;
    uint32_t first_free, tile_count;
    size_t own_bytes;
    TG_ARRAY(uint8_t) scratch;

    uint32_t frame, pass;
    uint32_t rest_frames, roomy_frames;
    uint32_t pages_drawn;                 /* in the last frame */
    uint64_t evicted, moved, moved_bytes; /* since the frame began */
} tg_atlas;

bool tg_atlas_init(tg_atlas *atlas, tg_gpu *gpu, const throng_desc *desc, tg_atlas_listener listener, tg_error *error);
void tg_atlas_release(tg_atlas *atlas);

typedef struct tg_tile_request {
    uint32_t owner;
    int32_t width, height;
    bool own_texture, no_mips, pinned;
    tg_urgency urgency;
} tg_tile_request;

/* A new, unfilled tile, marked as used; or 0, with THRONG_ERROR_LIMIT where it is room that is lacking. */
uint32_t tg_atlas_place(tg_atlas *atlas, const tg_tile_request *request, tg_error *error);

/* Does not tell the listener. Takes 0. */
void tg_atlas_remove(tg_atlas *atlas, uint32_t number);

/* Marks a tile as used in this frame and this pass. */
void tg_atlas_use(tg_atlas *atlas, uint32_t number);

/* All that was used so far has been drawn. */
static inline void tg_atlas_end_pass(tg_atlas *atlas) {
    atlas->pass++;
}

static inline bool tg_fits_a_page(const tg_atlas *atlas, int32_t width, int32_t height) {
    return TG_MAX(width, height) + 2 * atlas->gutter <= atlas->page_size;
}

/* The cells that a tile of this size takes on a page. */
uint64_t tg_atlas_cells(const tg_atlas *atlas, int32_t width, int32_t height);

/* Whether tiles of this many cells in all might fit the pages that the budget allows. */
bool tg_atlas_could_hold(const tg_atlas *atlas, uint64_t cells);

/* When the tiles of one flush, `cells` in all, did not fit pages that can neither grow nor give up anything else:
 * evicts the tiles of the shelves that waste the most room, so that they and one of `height` can be placed afresh. Does
 * nothing, and returns false, where that would not help. */
bool tg_atlas_thin_out(tg_atlas *atlas, uint64_t cells, int32_t height);

/* When the tiles of one flush, `cells` in all, did not fit: evicts everything on the pages and makes the array as large
 * as the budget lets it be. Does nothing, and returns false, where that would not help. */
bool tg_atlas_start_over(tg_atlas *atlas, uint64_t cells);

/* Evicts everything, as after a lost context. */
void tg_atlas_evict_all(tg_atlas *atlas);

/* What could be given back to make room for something else. */
size_t tg_atlas_bytes(const tg_atlas *atlas);

/* Evicts until the GPU has that much free, if it can. */
bool tg_atlas_make_room(tg_atlas *atlas, size_t bytes, tg_urgency urgency);

/* Decays, repairs and shrinks a little, and begins the next frame. Where a smaller array cannot be filled by a copy, up
 * to `cheap_bytes` of tiles are evicted to be uploaded again. Where tiles move by uploads, those may come to about
 * `spare_bytes`. */
void tg_atlas_end_frame(tg_atlas *atlas, size_t cheap_bytes, size_t spare_bytes);

static inline const tg_texture *tg_tile_texture(const tg_atlas *atlas, const tg_tile *tile) {
    return tile->page == TG_NONE   ? &tile->texture
           : TG_HOSTED(atlas->gpu) ? &atlas->pages.items[tile->page].texture
                                   : &atlas->array;
}

#endif
