/* What the atlas does for itself between frames: decay, repair by GPU copies, and giving pages back. */
#include "atlas/host/apart.h"

enum { MOVES_PER_FRAME = 8, REST_FRAMES = 30, LONGEST_WAIT_TO_SHRINK = 120 };

typedef struct page_totals {
    uint64_t cells_taken, cells_drawn;
    uint32_t pages_used, pages_drawn;
    uint32_t emptiest, least_drawn; /* among those used, and those drawn */
} page_totals;

static page_totals survey_pages(const tg_atlas *atlas) {
    page_totals found = {0};
    const tg_page *pages = atlas->pages.items;
    for (uint32_t page = 0; page < atlas->pages.count; page++) {
        uint32_t taken = pages[page].shelves.cells_taken;
        uint32_t drawn = taken ? pages[page].cells_drawn : 0;
        if (taken && (found.pages_used++ == 0 || taken <= pages[found.emptiest].shelves.cells_taken)) {
            found.emptiest = page;
        }
        if (drawn && (found.pages_drawn++ == 0 || drawn <= pages[found.least_drawn].cells_drawn)) {
            found.least_drawn = page;
        }
        found.cells_taken += taken;
        found.cells_drawn += drawn;
    }
    return found;
}

static void decay(tg_atlas *atlas) {
    for (uint32_t number = atlas->tiles.items[0].newer, newer = 0; number; number = newer) {
        const tg_tile *tile = &atlas->tiles.items[number];
        newer = tile->newer;
        if (atlas->frame - tile->last_frame < atlas->decay_frames) {
            return;
        }
        if (tile->pinned) {
            tg_atlas_use(atlas, number);
        } else {
            tg_atlas_evict(atlas, number);
        }
    }
}

static bool move_to(tg_atlas *atlas, uint32_t number, uint32_t page) {
    tg_tile *tile = &atlas->tiles.items[number];
    tg_area area = tile->area;
    if (page == tile->page || !tg_page_take(atlas, page, &area, false)) {
        return false;
    }
    tg_pages_copy(atlas, &atlas->array, (tg_texture_region){tile->area, tile->page, 0},
                  (tg_texture_region){area, page, 0});
    tg_page_give_back(atlas, tile->page, tile->area);
    tile->page = page;
    tile->area = area;
    atlas->moved++;
    atlas->listener.moved(atlas->listener.user, tile->owner, number);
    return true;
}

/* Empties the emptiest page into the others. */
static uint32_t drain(tg_atlas *atlas, uint32_t from) {
    uint32_t moves = 0;
    TG_EACH_TILE(number, atlas) {
        for (uint32_t page = 0; atlas->tiles.items[number].page == from && page < atlas->pages.count; page++) {
            moves += atlas->pages.items[page].shelves.cells_taken && move_to(atlas, number, page);
        }
        if (moves == MOVES_PER_FRAME) {
            break;
        }
    }
    return moves;
}

/* Makes a place for a tile on a drawn page, by moving out one that has gone undrawn, to a page that is not drawn or to
 * the one being left. */
static bool trade_places(tg_atlas *atlas, uint32_t number) {
    const tg_tile *wanted = &atlas->tiles.items[number];
    uint32_t tries = 0;
    for (uint32_t other = atlas->tiles.items[0].newer; other && tries < MOVES_PER_FRAME;
         other = atlas->tiles.items[other].newer) {
        const tg_tile *cold = &atlas->tiles.items[other];
        uint32_t freed = cold->page;
        if (atlas->frame - cold->last_frame < REST_FRAMES) {
            return false;
        }
        if (freed == TG_NONE || freed == wanted->page || !atlas->pages.items[freed].cells_drawn ||
            cold->area.width < wanted->area.width || cold->area.height < wanted->area.height) {
            continue;
        }
        tries++;
        for (uint32_t page = 0; page < atlas->pages.count; page++) {
            if ((page == wanted->page || !atlas->pages.items[page].cells_drawn) && move_to(atlas, other, page)) {
                return move_to(atlas, number, freed);
            }
        }
    }
    return false;
}

/* Moves what was drawn this frame from the page that had least of it to those that had more. */
static uint32_t regroup(tg_atlas *atlas, uint32_t from) {
    uint32_t moves = 0;
    uint32_t tries = 0;
    TG_EACH_TILE(number, atlas) {
        const tg_tile *tile = &atlas->tiles.items[number];
        if (tile->last_frame != atlas->frame || tries == MOVES_PER_FRAME) {
            break;
        }
        if (tile->page != from) {
            continue;
        }
        tries++;
        for (uint32_t page = 0; tile->page == from && page < atlas->pages.count; page++) {
            moves += atlas->pages.items[page].cells_drawn && move_to(atlas, number, page);
        }
        moves += tile->page == from && trade_places(atlas, number);
    }
    return moves;
}

/* Whether this many cells would lie loosely on one page fewer. */
static bool fit_in_fewer(const tg_atlas *atlas, uint64_t cells, uint32_t pages) {
    return pages > 1 && cells <= (uint64_t)(pages - 1) * tg_page_cells(atlas) * 5 / 8;
}

static void repair(tg_atlas *atlas, const page_totals *found) {
    if (atlas->rest_frames > 0) {
        atlas->rest_frames--;
        return;
    }
    uint32_t moves = 1;
    if (fit_in_fewer(atlas, found->cells_taken, found->pages_used)) {
        moves = drain(atlas, found->emptiest);
    } else if (fit_in_fewer(atlas, 3 * found->cells_drawn / 2, found->pages_drawn)) {
        moves = regroup(atlas, found->least_drawn);
    }
    atlas->rest_frames = moves ? 0 : REST_FRAMES;
}

/* Whether evicting all on the pages would go unseen, and uploading it again would make a smaller array. */
static bool is_worth_refilling(const tg_atlas *atlas, uint64_t cells, size_t cheap_bytes) {
    if (cells * (uint64_t)(atlas->cell_size * atlas->cell_size) * 4 > cheap_bytes ||
        tg_pages_plan(atlas, tg_pages_for(atlas, cells), 0) >= atlas->pages.count) {
        return false;
    }
    TG_EACH_TILE(number, atlas) {
        const tg_tile *tile = &atlas->tiles.items[number];
        if (tile->page != TG_NONE &&
            (tile->pinned || !atlas->listener.is_replaceable(atlas->listener.user, tile->owner))) {
            return false;
        }
    }
    return true;
}

static void shrink(tg_atlas *atlas, size_t cheap_bytes) {
    page_totals found = survey_pages(atlas);
    uint32_t used = found.pages_used;
    bool apart = TG_HOSTED(atlas->gpu);
    bool roomy = apart ? atlas->pages.count > used
                       : atlas->pages.count > used + used / 2 && tg_pages_plan(atlas, used, 0) < atlas->pages.count;
    atlas->roomy_frames = roomy ? atlas->roomy_frames + 1 : 0;
    if (atlas->roomy_frames < TG_MIN(atlas->decay_frames, LONGEST_WAIT_TO_SHRINK)) {
        return;
    }
    tg_error ignored;
    if (apart || tg_pages_can_copy(atlas, used)) {
        tg_pages_resize(atlas, used, &ignored);
    } else if (is_worth_refilling(atlas, found.cells_taken, cheap_bytes)) {
        tg_pages_drop(atlas);
    }
    atlas->roomy_frames = 0;
}

void tg_atlas_end_frame(tg_atlas *atlas, size_t cheap_bytes, size_t spare_bytes) {
    page_totals found = survey_pages(atlas);
    atlas->pages_drawn = found.pages_drawn;
    if (TG_HOSTED(atlas->gpu)) {
        tg_atlas_gather(atlas, spare_bytes);
    } else {
        repair(atlas, &found);
    }
    decay(atlas);
    shrink(atlas, cheap_bytes);
    for (uint32_t page = 0; page < atlas->pages.count; page++) {
        atlas->pages.items[page].cells_drawn = 0;
    }
    atlas->frame++;
    tg_atlas_end_pass(atlas);
}
