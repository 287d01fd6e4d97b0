/* The general case of tessellating an image: each nine-slice cell of each piece, read from the image or from a copy. */
#include "frame/host/tessellator.h"

/* A small tile is repeated to this length in a copy, where that saves many quads. */
enum { REPEATED_LENGTH = 128, MANY_TILES = 64, MAX_TILES = 1 << 22 };

/* With the nearest filter, an edge is kept this far from the pixel beyond it. */
#define CLEARANCE (1.0 / 1024)

static const tg_range everywhere = {-HUGE_VAL, HUGE_VAL};

/* One axis of a source. */
typedef struct axis {
    tg_shape_axis shape;
    double trim, stored; /* where the stored pixels start among the shape's, and how many they are */
    tg_range outline, in_view;
    double softness;
} axis;

typedef struct image_layout {
    tg_tessellator *tess;
    const tg_quad_source *source;
    uint32_t slot, pieces;
    bool can_copy;
    axis axes[2];
} image_layout;

/* ---- The image as a whole ---- */

throng_vec2 tg_snapping_spill(const tg_camera *camera, throng_affine to_world, tg_box box) {
    const float along[2] = {to_world.a + to_world.b, to_world.c + to_world.d};
    const float sizes[2] = {box.right - box.left, box.bottom - box.top};
    float spill[2] = {0, 0};
    bool upright = fabsf(to_world.a * to_world.b) < 1e-5F * along[0] * along[0] &&
                   fabsf(to_world.c * to_world.d) < 1e-5F * along[1] * along[1];
    for (int i = 0; camera->snap && upright && i < 2; i++) {
        float span = sizes[i] * fabsf(along[i]) * camera->pixels_per_unit;
        float lacking = ceilf(span - 0.001F) - span;
        spill[i] = lacking > 0.001F ? lacking / (along[i] * camera->pixels_per_unit) : 0;
    }
    return (throng_vec2){spill[0], spill[1]};
}

static tg_range range_of(tg_box box, int which) {
    return which ? (tg_range){(double)box.top, (double)box.bottom} : (tg_range){(double)box.left, (double)box.right};
}

/* While an old version stands in for a reloaded image, only its rows know its outline. */
static void lay_out(image_layout *d) {
    const tg_flush *flush = d->tess->flush;
    const tg_resident_image *owner = &flush->resident->images.items[d->slot];
    const tg_image *image = tg_slot_image(flush->registry, d->slot);
    const uint32_t flags = d->source->record->flags;
    tg_area stored = image->stored;
    tg_box box = tg_affine_box(tg_image_matrix(image), tg_box_of_area(stored));
    if (owner->old_tile && !d->source->recoloring) {
        const tg_texel *rows = tg_art_rows(flush) + d->source->row;
        stored = tg_stored_in_rows(rows);
        box = tg_box_in_row(rows + TG_IMAGE_QUAD);
        d->can_copy = false;
    }
    for (int i = 0; i < 2; i++) {
        axis *along = &d->axes[i];
        tg_range pixels = range_of(tg_box_of_area(stored), i);
        tg_range places = range_of(box, i);
        along->trim = pixels.low;
        along->stored = pixels.high - pixels.low;
        along->shape = flags & TG_RECORD_SHAPE
                           ? tg_shape_axis_of(flags, d->source->extras, &owner->sheet->content->sheet, image, i)
                           : (tg_shape_axis){.from = (float)pixels.low,
                                             .to = (float)pixels.high,
                                             .start = (float)places.low,
                                             .size = (float)(places.high - places.low)};
    }
}

/* False where the image has no area on the target. */
static bool fit_to_view(image_layout *d) {
    const tg_tessellator *tess = d->tess;
    throng_affine m = tg_affine_multiply(tess->cameras[1], d->source->to_world);
    throng_affine back;
    if (!tg_affine_invert(m, &back)) {
        return false;
    }
    throng_pixel_rect clip = tess->call.clip;
    tg_box in_view =
        tg_affine_box(back, tg_box_grown(tg_box_of_area((tg_area){clip.x, clip.y, clip.width, clip.height}), 1));
    tg_box box = tg_shape_box(&d->axes[0].shape, &d->axes[1].shape);
    throng_vec2 spill = tg_snapping_spill(tess->camera, d->source->to_world, box);
    box = (tg_box){box.left + TG_MIN(spill.x, 0), box.top + TG_MIN(spill.y, 0), box.right + TG_MAX(spill.x, 0),
                   box.bottom + TG_MAX(spill.y, 0)};
    for (int i = 0; i < 2; i++) {
        d->axes[i].outline = range_of(box, i);
        d->axes[i].in_view = range_of(in_view, i);
        if (d->source->record->flags & THRONG_SOFT_EDGES) {
            d->axes[i].softness = (double)(i ? hypotf(back.b, back.d) : hypotf(back.a, back.c));
        }
    }
    return true;
}

/* ---- One cell ---- */

/* The stored pixels that a cell may read. One of no width shows the pixel after the cut. */
static tg_range pixels_of(const axis *along, const tg_cell *cell) {
    double first = (double)cell->from - along->trim;
    return (tg_range){first, cell->to > cell->from ? (double)cell->to - along->trim : first + 1};
}

static tg_band band_of(const image_layout *d, int which, const tg_cell *cell) {
    const axis *along = &d->axes[which];
    const tg_shape_axis *shape = &along->shape;
    tg_range own = pixels_of(along, cell);
    tg_band band = {.places = {(double)cell->start, (double)(cell->start + cell->size)},
                    .pixels = own,
                    .in_view = along->in_view,
                    .outline = along->outline,
                    .softness = along->softness};
    if (shape->tiled && cell->stretches && ceil(own.high) - floor(own.low) > 1) {
        double period = own.high - own.low;
        double scrolled = (double)shape->scroll * (double)shape->density;
        band.repeated = own;
        band.pixels.low = own.low + scrolled - floor(scrolled / period) * period;
        band.pixels.high = band.pixels.low + (double)cell->size * (double)shape->density;
    }
    /* The outermost cells reach to the outline, and half way through its fading. */
    double step = (band.pixels.high - band.pixels.low) / (band.places.high - band.places.low);
    double before = cell->start == shape->start ? band.places.low - along->outline.low + along->softness / 2 : 0;
    double after = cell->start + cell->size > shape->start + shape->size * 0.99999F
                       ? along->outline.high - band.places.high + along->softness / 2
                       : 0;
    band.places = (tg_range){band.places.low - before, band.places.high + after};
    band.pixels = (tg_range){band.pixels.low - before * step, band.pixels.high + after * step};

    /* Beyond a trimmed side there is nothing to draw. At the image's edge, a gutter or the sampler clamps the read. */
    double inset = d->tess->call.linear ? 0.5 : CLEARANCE;
    band.window =
        (tg_range){own.low < 0 ? 0 : everywhere.low, own.high > along->stored ? along->stored : everywhere.high};
    band.readable = (tg_range){own.low < 1 ? 0 : floor(own.low) + inset,
                               own.high > along->stored - 1 ? along->stored : ceil(own.high) - inset};
    return band;
}

/* Whether the cell is better drawn from a copy that repeats: one lets the filter cross the seams. */
static bool plan_repeats(const image_layout *d, const tg_band bands[2], tg_copy_request *copy) {
    int32_t *starts[2] = {&copy->area.x, &copy->area.y};
    int32_t *sides[2] = {&copy->area.width, &copy->area.height};
    bool many = tg_band_repeats(&bands[0]) * tg_band_repeats(&bands[1]) > MANY_TILES;
    bool worth_it = false;
    for (int i = 0; i < 2 && d->can_copy && d->pieces == 1; i++) {
        tg_range own = bands[i].repeated;
        int32_t side = (int32_t)(own.high - own.low);
        int32_t longest = TG_MIN(REPEATED_LENGTH, d->tess->flush->atlas->page_size / 2);
        if (side > 0 && own.low == floor(own.low) && own.high == floor(own.high) &&
            (uint32_t)side + 2 <= d->tess->flush->core->desc.max_texture_size &&
            (d->tess->call.linear || (many && 2 * side <= longest))) {
            *starts[i] = (int32_t)own.low;
            *sides[i] = side;
            copy->repeats[i] = TG_MAX(longest / side, 1);
            worth_it = true;
        }
    }
    return worth_it;
}

static bool read_from_copy(const image_layout *d, const tg_copy_request *copy, tg_band bands[2],
                           tg_texel_source *from) {
    if (!tg_tess_find_copy(d->tess, copy, from)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        tg_range *repeated = &bands[i].repeated;
        if (copy->repeats[i]) {
            repeated->high = repeated->low + (repeated->high - repeated->low) * copy->repeats[i];
            bands[i].window = bands[i].readable = everywhere;
        }
    }
    return true;
}

static bool cut_strips(const image_layout *d, const tg_band bands[2]) {
    tg_tessellator *tess = d->tess;
    const tg_flush *flush = tess->flush;
    tg_strips *strips = tess->scratch->strips;
    double tiles = tg_band_repeats(&bands[0]) * tg_band_repeats(&bands[1]);
    if (!(tiles <= MAX_TILES)) {
        tg_set_error(&tess->flush->error, THRONG_ERROR_LIMIT,
                     "%s: image '%s': it is tiled so finely that the game's renderer would need more than %d quads",
                     flush->registry->images.items[d->slot].sheet->path, tg_slot_image(flush->registry, d->slot)->name,
                     MAX_TILES);
        return tg_flush_fail(tess->flush);
    }
    if (tiles > 0 && (!tg_cut_band(flush->allocator, &bands[0], &strips[0]) ||
                      !tg_cut_band(flush->allocator, &bands[1], &strips[1]))) {
        tess->failed = true;
        return tg_flush_out_of_memory(tess->flush);
    }
    return tiles > 0 && strips[0].count && strips[1].count;
}

static throng_color faded(throng_color color, float coverage) {
    return (throng_color){tg_nearest_byte((float)color.r * coverage), tg_nearest_byte((float)color.g * coverage),
                          tg_nearest_byte((float)color.b * coverage), tg_nearest_byte((float)color.a * coverage)};
}

static void to_texture(tg_strips *strips, double origin, uint32_t size) {
    for (uint32_t i = 0; i < 2 * strips->count; i++) {
        float *pixel = &strips->items[i / 2].pixel[i % 2];
        *pixel = (float)TG_CLAMP(((double)*pixel + origin) / size, 0, 1);
    }
}

static void write_quads(const image_layout *d, const tg_texel_source *from) {
    tg_tessellator *tess = d->tess;
    tg_strips *strips = tess->scratch->strips;
    const throng_affine *camera = &tess->cameras[tess->call.linear];
    to_texture(&strips[0], from->origin[0], from->texture->width);
    to_texture(&strips[1], from->origin[1], from->texture->height);
    for (const tg_host_strip *down = strips[1].items; down < strips[1].items + strips[1].count; down++) {
        for (const tg_host_strip *across = strips[0].items; across < strips[0].items + strips[0].count; across++) {
            throng_vertex *corners = tg_tess_next_quad(tess, from->texture, from->slot);
            if (!corners) {
                return;
            }
            tg_box to = {across->place[0], down->place[0], across->place[1], down->place[1]};
            tg_box pixels = {across->pixel[0], down->pixel[0], across->pixel[1], down->pixel[1]};
            tg_write_quad(corners, camera, d->source->to_world, to, pixels, d->source->color);
            /* A fade would not follow its corners. */
            if (!tess->call.linear && d->axes[0].softness == 0) {
                tg_align_to_subpixels(corners, from->texture);
            }
            for (int i = 0; d->axes[0].softness > 0 && i < 4; i++) {
                corners[i].color = faded(d->source->color, across->coverage[i == 1 || i == 2] * down->coverage[i >= 2]);
            }
        }
    }
}

static void emit_piece(const image_layout *d, const tg_band whole[2], uint32_t number) {
    const tg_recoloring *recoloring = d->source->recoloring;
    tg_piece piece = tg_piece_of(d->tess->flush->resident, d->slot, number);
    tg_band bands[2] = {whole[0], whole[1]};
    for (int i = 0; d->pieces > 1 && i < 2; i++) {
        tg_range window = range_of(piece.window, i);
        tg_band *band = &bands[i];
        band->window = (tg_range){TG_MAX(band->window.low, window.low), TG_MIN(band->window.high, window.high)};
    }
    /* A huge picture is usually seen a corner at a time. */
    if (d->pieces > 1 && !cut_strips(d, bands)) {
        return;
    }
    tg_copy_request copy = {d->slot, piece.area, {0, 0}, recoloring ? *recoloring : tg_plain_colors()};
    tg_texel_source from;
    bool copied = (plan_repeats(d, bands, &copy) || recoloring) && read_from_copy(d, &copy, bands, &from);
    if ((copied || (!recoloring && tg_tess_find_image(d->tess, d->source->row, number, piece.area, &from))) &&
        cut_strips(d, bands)) {
        write_quads(d, &from);
    }
}

static void emit_row(const image_layout *d, const tg_cell *row) {
    tg_cell column = tg_first_cell(&d->axes[0].shape);
    do {
        if (column.start + column.size > column.start) {
            const tg_band bands[2] = {band_of(d, 0, &column), band_of(d, 1, row)};
            for (uint32_t piece = 0; piece < d->pieces && !d->tess->failed; piece++) {
                emit_piece(d, bands, piece);
            }
        }
    } while (tg_next_cell(&d->axes[0].shape, &column));
}

void tg_tessellate_cells(tg_tessellator *tess, const tg_quad_source *source) {
    const tg_flush *flush = tess->flush;
    uint32_t slot = tg_image_slot_in_rows(tg_art_rows(flush), source->row);
    bool gpu_only = tg_is_gpu_only(&flush->resident->images.items[slot]);
    image_layout d = {tess, source, slot, tg_piece_count(flush->resident, slot), .can_copy = !gpu_only};
    if (!tg_tess_can_draw(tess, slot, source->recoloring)) {
        return;
    }
    lay_out(&d);
    if (d.axes[0].shape.to <= d.axes[0].shape.from || d.axes[1].shape.to <= d.axes[1].shape.from || !fit_to_view(&d)) {
        return;
    }
    tg_cell row = tg_first_cell(&d.axes[1].shape);
    do {
        if (row.start + row.size > row.start) {
            emit_row(&d, &row);
        }
    } while (tg_next_cell(&d.axes[1].shape, &row));
}
