#include "visible/shape.h"

tg_sprite_shape tg_shape_of_record(uint32_t flags, const tg_texel *extras) {
    const tg_texel *rows = tg_extra(flags, extras, TG_RECORD_SHAPE);
    const float *box = rows[0].floats;
    const float *region = rows[1].floats;
    return (tg_sprite_shape){{(throng_fill)(flags >> TG_RECORD_FILL_SHIFT & 3),
                              {TG_MAX(box[0], 0), TG_MAX(box[1], 0)},
                              {box[2], box[3]},
                              {region[0], region[1], region[2], region[3]}},
                             tg_record_pivot(flags)};
}

tg_box tg_shape_source(const tg_sprite_shape *shape, const tg_image *image) {
    throng_rect region = shape->shape.region;
    float width = (float)image->width;
    float height = (float)image->height;
    if (tg_means_whole(region)) {
        return (tg_box){0, 0, width, height};
    }
    float left = TG_CLAMP(region.x, 0, width);
    float top = TG_CLAMP(region.y, 0, height);
    return (tg_box){left, top, TG_CLAMP(region.x + region.width, left, width),
                    TG_CLAMP(region.y + region.height, top, height)};
}

tg_box tg_shape_box(const tg_sprite_shape *shape, const tg_image *image) {
    throng_vec2 size = shape->shape.size;
    throng_vec2 pivot = shape->pivot ? tg_preset_fraction(shape->pivot)
                                     : (throng_vec2){image->pivot.x / (float)TG_OR(image->width, 1),
                                                     image->pivot.y / (float)TG_OR(image->height, 1)};
    if (shape->shape.fill == THRONG_FILL_NONE) {
        tg_box source = tg_shape_source(shape, image);
        size =
            (throng_vec2){(source.right - source.left) / image->density, (source.bottom - source.top) / image->density};
    }
    return (tg_box){-pivot.x * size.x, -pivot.y * size.y, (1 - pivot.x) * size.x, (1 - pivot.y) * size.y};
}

tg_shape_axis tg_shape_axis_of(const tg_sprite_shape *shape, const tg_sheet *sheet, const tg_image *image, int which) {
    tg_box source = tg_shape_source(shape, image);
    tg_box box = tg_shape_box(shape, image);
    bool has_cells = image->nine_slice && tg_means_whole(shape->shape.region);
    tg_span runs = !has_cells ? (tg_span){0} : which ? image->stretch_y : image->stretch_x;
    throng_fill fill = shape->shape.fill;
    tg_shape_axis along = {.from = which ? source.top : source.left,
                           .to = which ? source.bottom : source.right,
                           .start = which ? box.top : box.left,
                           .size = which ? box.bottom - box.top : box.right - box.left,
                           .scroll = which ? shape->shape.scroll.y : shape->shape.scroll.x,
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
