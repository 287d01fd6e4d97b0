/* The warm tiles are those drawn lately. A few pages are chosen as their homes, and those that lie elsewhere move in.
 * A page that is clogged with cold tiles is passed over for a new one, and empties as they decay. */
#include "atlas/fill.h"
#include "atlas/host/apart.h"

#include <stdlib.h>

enum { WARM_FRAMES = 60, REST_FRAMES = 60, MOST_HOMES = 16 };

/* In hundredths: how full shelves can be counted on to get. */
enum { PACKING = 88 };

typedef struct stray {
    uint32_t tile;
    int32_t height;
} stray;

typedef struct gather_plan {
    tg_atlas *atlas;
    uint64_t warm_cells;
    uint32_t warm_tiles;
    uint32_t homes[MOST_HOMES];
    uint32_t home_count, homes_needed;
} gather_plan;

static bool is_warm(const tg_atlas *atlas, uint32_t number) {
    return atlas->frame - atlas->tiles.items[number].last_frame < WARM_FRAMES;
}

static uint64_t usable_cells(const tg_atlas *atlas) {
    return (uint64_t)tg_page_cells(atlas) * PACKING / 100;
}

static gather_plan survey(tg_atlas *atlas) {
    gather_plan work = {.atlas = atlas};
    for (uint32_t page = 0; page < atlas->pages.count; page++) {
        atlas->pages.items[page].cells_warm = 0;
    }
    TG_EACH_TILE(number, atlas) {
        const tg_tile *tile = &atlas->tiles.items[number];
        if (!is_warm(atlas, number)) {
            break;
        }
        if (tile->page != TG_NONE) {
            atlas->pages.items[tile->page].cells_warm += tile->cells;
            work.warm_cells += tile->cells;
            work.warm_tiles++;
        }
    }
    work.homes_needed = (uint32_t)((work.warm_cells + usable_cells(atlas) - 1) / usable_cells(atlas));
    return work;
}

static bool is_home(const gather_plan *work, uint32_t page) {
    for (uint32_t i = 0; i < work->home_count; i++) {
        if (work->homes[i] == page) {
            return true;
        }
    }
    return false;
}

/* The warmest page whose cold tiles leave room for its share, or else a new one. */
static uint32_t next_home(const gather_plan *work) {
    tg_atlas *atlas = work->atlas;
    const tg_page *pages = atlas->pages.items;
    uint64_t most_cold = usable_cells(atlas) - work->warm_cells / work->homes_needed;
    uint32_t best = TG_NONE;
    for (uint32_t page = 0; page < atlas->pages.count; page++) {
        if (!is_home(work, page) && pages[page].shelves.cells_taken - pages[page].cells_warm <= most_cold &&
            (best == TG_NONE || pages[page].cells_warm > pages[best].cells_warm)) {
            best = page;
        }
    }
    tg_error ignored;
    if (best == TG_NONE && atlas->pages.count < tg_pages_limit(atlas) &&
        tg_pages_resize_apart(atlas, atlas->pages.count + 1, &ignored)) {
        best = atlas->pages.count - 1;
    }
    return best;
}

/* The old place is kept until the new one is filled. Returns the bytes that it sent. */
static size_t move_to(tg_atlas *atlas, uint32_t number, uint32_t page) {
    tg_tile *tile = &atlas->tiles.items[number];
    tg_tile old = *tile;
    if (!tg_page_take(atlas, page, &tile->area, false)) {
        return 0;
    }
    tile->page = page;
    tile->rows_filled = 0;
    tg_tile_pixels pixels;
    tg_error ignored;
    size_t sent = 0;
    if (!atlas->listener.pixels_at_hand(atlas->listener.user, tile->owner, &pixels) ||
        !tg_atlas_fill(atlas, number, &pixels, SIZE_MAX, true, &sent, &ignored)) {
        tg_page_give_back(atlas, page, tile->area);
        *tile = old;
        return 0;
    }
    tg_page_give_back(atlas, old.page, old.area);
    atlas->moved++;
    atlas->moved_bytes += sent;
    atlas->listener.moved(atlas->listener.user, tile->owner, number);
    return sent;
}

static int tallest_first(const void *left, const void *right) {
    const stray *a = left;
    const stray *b = right;
    return a->height != b->height ? TG_COMPARE(b->height, a->height) : TG_COMPARE(a->tile, b->tile);
}

static size_t bring_strays_home(const gather_plan *work, size_t allowance) {
    tg_atlas *atlas = work->atlas;
    stray *strays = tg_alloc(atlas->gpu->allocator, work->warm_tiles, sizeof *strays);
    if (!strays) {
        return 0;
    }
    uint32_t count = 0;
    TG_EACH_TILE(number, atlas) {
        const tg_tile *tile = &atlas->tiles.items[number];
        if (!is_warm(atlas, number)) {
            break;
        }
        if (tile->page != TG_NONE && !is_home(work, tile->page) && tg_tile_is_filled(tile)) {
            strays[count++] = (stray){number, tile->area.height};
        }
    }
    qsort(strays, count, sizeof *strays, tallest_first);
    size_t spent = 0;
    for (uint32_t i = 0; i < count && spent < allowance; i++) {
        size_t sent = 0;
        for (uint32_t home = 0; !sent && home < work->home_count; home++) {
            sent = move_to(atlas, strays[i].tile, work->homes[home]);
        }
        spent += sent;
    }
    tg_free(atlas->gpu->allocator, strays);
    return spent;
}

void tg_atlas_gather(tg_atlas *atlas, size_t allowance) {
    if (atlas->rest_frames > 0) {
        atlas->rest_frames--;
        return;
    }
    if (atlas->pages_drawn < 2 || allowance == 0) {
        return;
    }
    gather_plan work = survey(atlas);
    if (work.homes_needed >= atlas->pages_drawn || work.homes_needed > MOST_HOMES) {
        atlas->rest_frames = REST_FRAMES / 4;
        return;
    }
    for (uint32_t home; work.home_count < work.homes_needed && (home = next_home(&work)) != TG_NONE;) {
        work.homes[work.home_count++] = home;
    }
    if (work.home_count < work.homes_needed || bring_strays_home(&work, allowance) == 0) {
        atlas->rest_frames = REST_FRAMES;
    } else {
        atlas->favourite_page = work.homes[0];
    }
}
