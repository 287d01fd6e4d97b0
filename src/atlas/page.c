/* One page: the places on it, and its number. */
#include "atlas/pages.h"

static tg_area in_cells(const tg_atlas *atlas, tg_area area) {
    int32_t cell = atlas->cell_size;
    return (tg_area){area.x / cell, area.y / cell, (area.width + cell - 1) / cell, (area.height + cell - 1) / cell};
}

uint64_t tg_atlas_cells(const tg_atlas *atlas, int32_t width, int32_t height) {
    tg_area cells = in_cells(atlas, (tg_area){0, 0, width, height});
    return (uint64_t)cells.width * (uint64_t)cells.height;
}

bool tg_page_take(tg_atlas *atlas, uint32_t page, tg_area *area, bool snug) {
    tg_area cells = in_cells(atlas, *area);
    if (!tg_shelves_take(&atlas->pages.items[page].shelves, &cells, snug)) {
        return false;
    }
    area->x = cells.x * atlas->cell_size;
    area->y = cells.y * atlas->cell_size;
    return true;
}

void tg_page_give_back(tg_atlas *atlas, uint32_t page, tg_area area) {
    tg_shelves_give_back(&atlas->pages.items[page].shelves, in_cells(atlas, area));
}

void tg_page_init(const tg_atlas *atlas, tg_page *page) {
    tg_shelves_init(&page->shelves, atlas->page_size / atlas->cell_size);
    page->cells_drawn = page->cells_warm = 0;
    page->texture = (tg_texture){0};
}

void tg_page_renumber(tg_atlas *atlas, uint32_t from, uint32_t to) {
    atlas->pages.items[to] = atlas->pages.items[from];
    TG_EACH_TILE(number, atlas) {
        tg_tile *tile = &atlas->tiles.items[number];
        if (tile->page == from) {
            tile->page = to;
            atlas->listener.moved(atlas->listener.user, tile->owner, number);
        }
    }
}
