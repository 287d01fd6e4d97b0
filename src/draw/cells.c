#include "draw/cells.h"

tg_shape_axis tg_shape_axis_of(const tg_texel *shape, const tg_sheet *sheet, const tg_image *image, int which) {
    tg_box source = tg_shape_source(shape, image);
    tg_box box = tg_shape_box(shape, image);
    tg_span runs = !tg_shape_has_cells(shape, image) ? (tg_span){0} : which ? image->stretch_y : image->stretch_x;
    uint32_t fill = shape[2].words[0];
    tg_shape_axis along = {.from = which ? source.top : source.left,
                           .to = which ? source.bottom : source.right,
                           .start = which ? box.top : box.left,
                           .size = which ? box.bottom - box.top : box.right - box.left,
                           .scroll = shape[0].floats[2 + which],
                           .density = image->density,
                           .runs = runs.count ? sheet->stretches.items + runs.first : NULL,
                           .run_count = runs.count,
                           .tiled = fill == THRONG_FILL_TILE || (fill == THRONG_FILL_ART && image->tiled)};
    for (uint32_t i = 0; i < along.run_count; i++) {
        along.stretchy += (float)along.runs[i].length;
    }
    return along;
}

static tg_cell cell_from(const tg_shape_axis *along, uint32_t number, float pixel, float start) {
    tg_cell cell = {.from = pixel, .to = along->to, .start = start, .stretches = number % 2, .number = number};
    if (number < 2 * along->run_count) {
        const tg_stretch *run = &along->runs[number / 2];
        cell.to = (float)(run->start + (cell.stretches ? run->length : 0));
    }
    float fixed = (along->to - along->stretchy) / along->density;
    float share = along->stretchy > 0 ? (cell.to - cell.from) / along->stretchy : 1 / (float)along->run_count;
    cell.size = cell.stretches
                    ? share * TG_MAX(along->size - fixed, 0)
                    : (cell.to - cell.from) / along->density * (along->size < fixed ? along->size / fixed : 1);
    return cell;
}

tg_cell tg_first_cell(const tg_shape_axis *along) {
    return along->run_count ? cell_from(along, 0, 0, along->start)
                            : (tg_cell){along->from, along->to, along->start, along->size, true, 0};
}

bool tg_next_cell(const tg_shape_axis *along, tg_cell *cell) {
    if (cell->number == 2 * along->run_count) {
        return false;
    }
    *cell = cell_from(along, cell->number + 1, cell->to, cell->start + cell->size);
    return true;
}
