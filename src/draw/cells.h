/* How a shape divides its box among an image's pixels, one axis at a time. */
#ifndef TG_DRAW_CELLS_H
#define TG_DRAW_CELLS_H

#include "draw/record.h"

typedef struct tg_shape_axis {
    float from, to;    /* the pixels shown */
    float start, size; /* the box that they fill */
    float scroll, density;
    const tg_stretch *runs;
    uint32_t run_count; /* 0 where it stretches whole */
    float stretchy;     /* pixels in all the runs */
    bool tiled;
} tg_shape_axis;

/* `which` is 0 for across, and 1 for down. */
tg_shape_axis tg_shape_axis_of(const tg_texel *shape, const tg_sheet *sheet, const tg_image *image, int which);

/* Cells alternate between fixed and stretching. */
typedef struct tg_cell {
    float from, to, start, size;
    bool stretches;
    uint32_t number;
} tg_cell;

tg_cell tg_first_cell(const tg_shape_axis *along);

/* False, with the cell unchanged, after the last. */
bool tg_next_cell(const tg_shape_axis *along, tg_cell *cell);

#endif
