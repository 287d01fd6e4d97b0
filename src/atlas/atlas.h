/* Which pixels live where on the GPU. A tile is a rectangle of pixels: on a page, which is a layer of an array texture,
 * or in a texture of its own. Tiles are placed and evicted one at a time, inside the GPU budget. On the game's own
 * renderer each page is a texture: see host/separate_pages.h. */
#ifndef TG_ATLAS_ATLAS_H
#define TG_ATLAS_ATLAS_H

#include "atlas/maxrects.h"
#include "atlas/schedule.h"
#include "gpu/table_ring.h"

/* A material's texture is a tile of its own, with no padding. It has no mips, or all of them, which the GPU makes. */
enum { TG_TILE_MATERIAL = 1 << 0, TG_TILE_ALL_MIPS = 1 << 1, TG_TILE_DATA = 1 << 2 /* its bytes go up as they are */ };

/* Tiles are numbered from 1, so that 0 is none. A free one has no width, and its `owner` is the next free one. */
typedef struct tg_tile {
    uint32_t last_frame;
    uint32_t last_pass; /* a tile of the present pass has yet to be drawn, and cannot be evicted */
    uint32_t page;      /* TG_NONE for a texture of its own */
    int32_t rows_filled;
    tg_area area;   /* with any gutter, and padded to a whole number of the smallest mip's texels */
    uint8_t period; /* the most frames that have passed between two uses, up to TG_LATELY_FRAMES */
    uint8_t flags;  /* TG_TILE_ */
    bool pinned;
    uint32_t owner;
    uint32_t index_on_page; /* in its page's `used` */
    tg_texture texture;
} tg_tile;

typedef struct tg_page {
    uint32_t texels_drawn; /* in this frame */
    uint32_t texels_warm;  /* for host/gather.c */
    bool is_copy_source;   /* displace.c has yet to copy tiles out of places that look free */
    tg_maxrects space;
    tg_texture texture; /* null in an array */
} tg_page;

struct tg_tile_pixels;

/* How a tile's owner learns what became of it. */
typedef struct tg_atlas_listener {
    void (*evicted)(void *user, uint32_t owner, uint32_t tile);
    void (*moved)(void *user, uint32_t owner, uint32_t tile);
    bool (*is_replaceable)(void *user, uint32_t owner); /* its pixels can be had again without reading a file */
    void *user;

    /* Only on the game's own renderer. False unless what fills the tile is in RAM. */
    bool (*get_pixels)(void *user, uint32_t owner, struct tg_tile_pixels *pixels);
} tg_atlas_listener;

typedef struct tg_atlas {
    tg_gpu *gpu;
    tg_atlas_listener listener;
    int32_t page_size;
    int32_t gutter; /* around each tile on a page, filled with its edge, where no shader holds reads inside it */
    uint32_t mips;
    uint32_t decay_frames;
    size_t copy_budget; /* the bytes that resizing may copy in a frame */

    /* An array texture cannot be resized, so there may be two. The pages below `old_pages` are layers of `old_array`,
     * and each of the others is layer `page - first_page` of `array`. Where `first_page` is 0, the old pages are being
     * copied to `array`, last first, and `rows_migrated` of the last have been. Otherwise both arrays stay. */
    tg_texture array, old_array;
    uint32_t old_pages, first_page;
    int32_t rows_migrated;
    TG_ARRAY(tg_page) pages;
    uint32_t last_page;       /* that took a tile */
    uint64_t texels_used;     /* on all pages */
    uint64_t texels_expected; /* still to be placed for this flush; sizes the array when it grows */

    TG_ARRAY(tg_tile) tiles;
    uint32_t first_free, tile_count;
    size_t own_bytes;
    TG_ARRAY(uint8_t) scratch;

    /* Set while nothing of the present pass has been emitted. Its tiles may then be displaced, and even evicted, which
     * sets `evicted_in_use`. */
    bool may_rearrange, evicted_in_use;
    bool out_of_memory; /* during the present placement */

    tg_schedule schedule;
    TG_ARRAY(uint64_t) victims; /* a max-heap of rank << 32 | tile, made once for each pass that evicts */
    uint32_t victims_pass;
    int64_t victim_quota; /* the texels that a scheduled pass may still evict */

    uint32_t frame, pass;
    uint32_t first_pass[2];                                              /* of this frame and of the last */
    uint32_t decay_wait, defragment_wait, repack_wait, underused_frames; /* in frames */
    uint32_t pages_drawn;                                                /* in the last frame */
    uint64_t evicted, moved, reuploaded_bytes, copied_bytes;             /* since the frame began */
} tg_atlas;

bool tg_atlas_init(tg_atlas *atlas, tg_gpu *gpu, const throng_desc *desc, tg_atlas_listener listener, tg_error *error);
void tg_atlas_release(tg_atlas *atlas);

typedef struct tg_tile_request {
    uint32_t owner;
    int32_t width, height;
    uint8_t flags; /* TG_TILE_ */
    bool own_texture, pinned;
    bool can_wait; /* for the array to finish growing */
    tg_urgency urgency;
} tg_tile_request;

/* A new, unfilled tile, marked as used. Otherwise 0, with THRONG_ERROR_LIMIT where there is no room, and
 * THRONG_ERROR_PENDING where it should wait. It may move other tiles. */
uint32_t tg_atlas_place(tg_atlas *atlas, const tg_tile_request *request, tg_error *error);

/* Does not tell the listener. Takes 0. */
void tg_atlas_remove(tg_atlas *atlas, uint32_t number);

static inline uint32_t tg_tile_texels(const tg_tile *tile) {
    return (uint32_t)tile->area.width * (uint32_t)tile->area.height;
}

/* Marks a tile as used in this frame and this pass. */
static inline void tg_atlas_use(tg_atlas *atlas, uint32_t number) {
    tg_tile *tile = &atlas->tiles.items[number];
    uint32_t age = atlas->frame - tile->last_frame;
    tile->last_frame = atlas->frame;
    tile->last_pass = atlas->pass;
    /* Branchless, as whether a tile was used in the last frame is unpredictable. */
    const uint32_t gap = age * (uint32_t)(age > 1 && age <= TG_LATELY_FRAMES);
    tile->period = (uint8_t)TG_MAX(gap, tile->period);
    if (age > 0 && tile->page != TG_NONE) {
        atlas->pages.items[tile->page].texels_drawn += tg_tile_texels(tile);
    }
}

/* All that was used so far has been drawn. */
static inline void tg_atlas_end_pass(tg_atlas *atlas) {
    atlas->pass++;
}

static inline bool tg_fits_a_page(const tg_atlas *atlas, int32_t width, int32_t height) {
    return TG_MAX(width, height) + 2 * atlas->gutter <= atlas->page_size;
}

/* The texels that an image of this size takes on a page. */
uint32_t tg_atlas_texels(const tg_atlas *atlas, int32_t width, int32_t height);

/* Whether tiles of this many texels in all might fit the pages that the budget allows. */
bool tg_atlas_could_hold(const tg_atlas *atlas, uint64_t texels);

/* The last resort when the tiles of one flush, `texels` in all, did not fit: evicts everything on the pages and makes
 * one array as large as the budget allows. Does nothing, and returns false, where that would not help, or was tried a
 * short while ago. */
bool tg_atlas_repack(tg_atlas *atlas, uint64_t texels);

/* Evicts everything, as after a lost context. */
void tg_atlas_evict_all(tg_atlas *atlas);

/* The GPU bytes that are free, or that evicting every tile and freeing the ring's spare tables would free. */
size_t tg_atlas_room_for_tables(const tg_atlas *atlas, const tg_table_ring *ring);

/* Evicts until the GPU has that much free, if it can. */
bool tg_atlas_make_room(tg_atlas *atlas, size_t bytes, tg_urgency urgency);

/* Decays, defragments and resizes a little, and begins the next frame. Where a smaller array cannot be filled by a
 * copy, up to `cheap_bytes` of tiles are evicted to be uploaded again. Where tiles move by uploads, those may come to
 * about `spare_bytes`. */
void tg_atlas_end_frame(tg_atlas *atlas, size_t cheap_bytes, size_t spare_bytes);

/* Visits the tiles that exist. The body may remove any. */
#define TG_EACH_TILE(number, atlas) \
    for (uint32_t number = 1; number < (atlas)->tiles.count; number++) \
        if ((atlas)->tiles.items[number].area.width)

static inline const tg_texture *tg_page_texture(const tg_atlas *atlas, uint32_t page) {
    return TG_HOSTED(atlas->gpu)     ? &atlas->pages.items[page].texture
           : page < atlas->old_pages ? &atlas->old_array
                                     : &atlas->array;
}

static inline const tg_texture *tg_tile_texture(const tg_atlas *atlas, const tg_tile *tile) {
    return tile->page == TG_NONE ? &tile->texture : tg_page_texture(atlas, tile->page);
}

#endif
