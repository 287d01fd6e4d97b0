/* Inside the atlas: the pages, and the array texture that holds them. */
#ifndef TG_ATLAS_PAGES_H
#define TG_ATLAS_PAGES_H

#include "atlas/atlas.h"

/* From the most recently used to the least. The tile in hand must stay. */
#define TG_EACH_TILE(number, atlas) \
    for (uint32_t number = (atlas)->tiles.items[0].older; number; number = (atlas)->tiles.items[number].older)

static inline uint32_t tg_page_cells(const tg_atlas *atlas) {
    uint32_t side = (uint32_t)(atlas->page_size / atlas->cell_size);
    return side * side;
}

/* Shelves fill a page to about four fifths. */
static inline uint32_t tg_pages_for(const tg_atlas *atlas, uint64_t cells) {
    return (uint32_t)TG_MIN(cells * 5 / 4 / tg_page_cells(atlas) + 1, UINT16_MAX);
}

/* Finds a place on one page for an area of pixels. */
bool tg_page_take(tg_atlas *atlas, uint32_t page, tg_area *area, bool snug);
void tg_page_give_back(tg_atlas *atlas, uint32_t page, tg_area area);

void tg_page_init(const tg_atlas *atlas, tg_page *page);

/* Gives a page another number, and tells the owners of its tiles. */
void tg_page_renumber(tg_atlas *atlas, uint32_t from, uint32_t to);

/* What all the pages take of the GPU. */
size_t tg_pages_bytes(const tg_atlas *atlas);

/* The most pages that the budget has room for, beside everything else on the GPU. */
uint32_t tg_pages_limit(const tg_atlas *atlas);

/* Whether an array of this many pages can exist beside the present one. */
bool tg_pages_can_copy(const tg_atlas *atlas, uint32_t count);

/* How many pages an array should have that must hold `needed`, where `beside` pages stay alive during the copy. */
uint32_t tg_pages_plan(const tg_atlas *atlas, uint32_t needed, uint32_t beside);

/* Replaces the array with one of `count` pages, which must hold those in use and fit beside the old. Empty pages are
 * left out of the copy. */
bool tg_pages_resize(tg_atlas *atlas, uint32_t count, tg_error *error);

/* Evicts every tile on the pages, and frees the array. */
void tg_pages_drop(tg_atlas *atlas);

/* Copies every level of an area from one place to another. */
void tg_pages_copy(const tg_atlas *atlas, const tg_texture *from, tg_texture_region source, tg_texture_region place);

void tg_atlas_evict(tg_atlas *atlas, uint32_t number);

#endif
