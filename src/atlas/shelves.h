/* Hands out rectangles of one page and takes them back, one at a time, with no allocation. The page is a grid of
 * cells, cut into shelves that each hold rectangles of about one height. */
#ifndef TG_ATLAS_SHELVES_H
#define TG_ATLAS_SHELVES_H

#include "base/maths.h"

enum { TG_MOST_CELLS = 512 };

typedef struct tg_shelf {
    uint64_t taken[TG_MOST_CELLS / 64];
    uint32_t cells_taken;
    uint16_t height;
    uint16_t widest_gap; /* the whole side in an empty shelf */
} tg_shelf;

typedef struct tg_shelves {
    tg_shelf at_row[TG_MOST_CELLS]; /* only those where a shelf starts mean anything */
    int32_t side;
    uint32_t cells_taken;
} tg_shelves;

void tg_shelves_init(tg_shelves *shelves, int32_t side);

/* Finds x and y for the area's size, in cells. With `snug`, it refuses a shelf that would waste much height. */
bool tg_shelves_take(tg_shelves *shelves, tg_area *area, bool snug);
void tg_shelves_give_back(tg_shelves *shelves, tg_area area);

/* Neighbouring shelves, in rows. */
typedef struct tg_shelf_band {
    int32_t top, height;
    uint32_t cells_taken; /* 0 where there is no such band */
} tg_shelf_band;

static inline bool tg_is_sparser(tg_shelf_band band, tg_shelf_band other) {
    return band.cells_taken && (!other.cells_taken || (uint64_t)band.cells_taken * (uint64_t)other.height <
                                                          (uint64_t)other.cells_taken * (uint64_t)band.height);
}

/* Of the bands that are just enough for `height` and not empty. */
tg_shelf_band tg_sparsest_band(const tg_shelves *shelves, int32_t height);

#endif
