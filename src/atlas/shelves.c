#include "atlas/shelves.h"

static tg_shelf empty_shelf(const tg_shelves *shelves, int32_t height) {
    return (tg_shelf){.height = (uint16_t)height, .widest_gap = (uint16_t)shelves->side};
}

void tg_shelves_init(tg_shelves *shelves, int32_t side) {
    shelves->side = side;
    shelves->cells_taken = 0;
    shelves->at_row[0] = empty_shelf(shelves, side);
}

static bool is_empty(const tg_shelves *shelves, int32_t row) {
    return shelves->at_row[row].widest_gap == shelves->side;
}

/* Where the run of equal cells that starts at `x` ends. */
static int32_t end_of_run(const tg_shelf *shelf, int32_t x, int32_t side) {
    uint64_t same = shelf->taken[x / 64] >> x % 64 & 1 ? UINT64_MAX : 0;
    while (x < side) {
        uint64_t different = (shelf->taken[x / 64] ^ same) >> x % 64;
        if (different) {
            return TG_MIN(x + (int32_t)tg_lowest_bit(different), side);
        }
        x = (x / 64 + 1) * 64;
    }
    return side;
}

/* The narrowest gap of at least `width`. Also measures the widest. */
static int32_t survey_gaps(tg_shelf *shelf, int32_t side, int32_t width) {
    int32_t best = 0;
    int32_t best_width = side + 1;
    shelf->widest_gap = 0;
    for (int32_t x = 0, end = 0; x < side; x = end) {
        end = end_of_run(shelf, x, side);
        if (shelf->taken[x / 64] >> x % 64 & 1) {
            continue;
        }
        shelf->widest_gap = (uint16_t)TG_MAX(shelf->widest_gap, end - x);
        if (end - x >= width && end - x < best_width) {
            best = x;
            best_width = end - x;
        }
    }
    return best;
}

static void toggle(tg_shelves *shelves, tg_area area) {
    tg_shelf *shelf = &shelves->at_row[area.y];
    for (int32_t x = area.x; x < area.x + area.width; x++) {
        shelf->taken[x / 64] ^= UINT64_C(1) << x % 64;
    }
    survey_gaps(shelf, shelves->side, 0);
}

/* Heights round up to eight steps an octave, so that a freed place suits many later rectangles. */
static int32_t shelf_height(int32_t height) {
    int32_t step = 1;
    while (height > 16 * step) {
        step *= 2;
    }
    return (height + step - 1) / step * step;
}

static int32_t choose_shelf(const tg_shelves *shelves, tg_area area, bool snug) {
    int32_t used = -1;
    int32_t empty = -1;
    for (int32_t row = 0; row < shelves->side; row += shelves->at_row[row].height) {
        const tg_shelf *shelf = &shelves->at_row[row];
        int32_t *best = is_empty(shelves, row) ? &empty : &used;
        if (shelf->height >= area.height && shelf->widest_gap >= area.width &&
            (*best < 0 || shelf->height < shelves->at_row[*best].height)) {
            *best = row;
        }
    }
    if (used >= 0 && shelves->at_row[used].height <= area.height + area.height / 4 + 1) {
        return used;
    }
    return empty >= 0 || snug ? empty : used;
}

bool tg_shelves_take(tg_shelves *shelves, tg_area *area, bool snug) {
    int32_t row = choose_shelf(shelves, *area, snug);
    if (row < 0) {
        return false;
    }
    tg_shelf *shelf = &shelves->at_row[row];
    int32_t height = shelf_height(area->height);
    if (is_empty(shelves, row) && height < shelf->height) {
        shelves->at_row[row + height] = empty_shelf(shelves, shelf->height - height);
        shelf->height = (uint16_t)height;
    }
    area->x = survey_gaps(shelf, shelves->side, area->width);
    area->y = row;
    toggle(shelves, *area);
    shelf->cells_taken += (uint32_t)(area->width * area->height);
    shelves->cells_taken += (uint32_t)(area->width * area->height);
    return true;
}

void tg_shelves_give_back(tg_shelves *shelves, tg_area area) {
    toggle(shelves, area);
    shelves->at_row[area.y].cells_taken -= (uint32_t)(area.width * area.height);
    shelves->cells_taken -= (uint32_t)(area.width * area.height);
    if (!is_empty(shelves, area.y)) {
        return;
    }
    for (int32_t row = 0; row < shelves->side;) {
        tg_shelf *shelf = &shelves->at_row[row];
        int32_t next = row + shelf->height;
        if (next < shelves->side && is_empty(shelves, row) && is_empty(shelves, next)) {
            shelf->height = (uint16_t)(shelf->height + shelves->at_row[next].height);
        } else {
            row = next;
        }
    }
}

tg_shelf_band tg_sparsest_band(const tg_shelves *shelves, int32_t height) {
    tg_shelf_band sparsest = {0};
    for (int32_t top = 0; top + height <= shelves->side; top += shelves->at_row[top].height) {
        tg_shelf_band band = {.top = top};
        while (band.height < height) {
            const tg_shelf *shelf = &shelves->at_row[top + band.height];
            band.height += shelf->height;
            band.cells_taken += shelf->cells_taken;
        }
        sparsest = tg_is_sparser(band, sparsest) ? band : sparsest;
    }
    return sparsest;
}
