#include "draw/record.h"

#include "assets/image_rows.h"

/* A shape that changes nothing costs nothing. */
static bool has_shape(const throng_sprite *sprite) {
    return sprite->shape && (sprite->shape->fill != THRONG_FILL_NONE || !tg_means_whole(sprite->shape->region));
}

bool tg_side_is_valid(const throng_sprite *sprite) {
    const throng_shape *shape = sprite->shape;
    float sum = sprite->pivot_offset.x + sprite->pivot_offset.y + sprite->z;
    if (shape) {
        sum += shape->size.x + shape->size.y + shape->scroll.x + shape->scroll.y;
        sum += shape->region.x + shape->region.y + shape->region.width + shape->region.height;
    }
    return isfinite(sum) && sprite->pivot <= THRONG_PIVOT_BOTTOM_RIGHT && sprite->blend <= THRONG_BLEND_OPAQUE &&
           (!shape || (uint32_t)shape->fill <= THRONG_FILL_TILE) &&
           (!sprite->transform || tg_affine_is_finite(*sprite->transform));
}

static throng_vec2 preset_place(uint8_t pivot) {
    int column = (pivot + 2) % 3;
    int row = (pivot - 1) / 3;
    return (throng_vec2){(float)column / 2, (float)row / 2};
}

uint32_t tg_write_side(const throng_sprite *sprite, tg_texel side[TG_LONGEST_SIDE]) {
    const throng_custom *custom = sprite->custom;
    uint32_t flags = 0;
    bool moved = sprite->pivot || sprite->pivot_offset.x != 0 || sprite->pivot_offset.y != 0 || sprite->z != 0;
    if (moved || (custom && custom->bits)) {
        flags |= TG_RECORD_PLACED | (moved ? TG_RECORD_MOVED : 0);
        *side = (tg_texel){.floats = {sprite->pivot_offset.x, sprite->pivot_offset.y, sprite->z}};
        side++->words[3] = custom ? custom->bits : 0;
    }
    if (custom) {
        flags |= TG_RECORD_CUSTOM;
        memcpy(side++, custom->values, sizeof *side);
    }
    if (sprite->transform) {
        const throng_affine *m = sprite->transform;
        flags |= TG_RECORD_MATRIX;
        *side++ = (tg_texel){.floats = {m->a, m->b, m->c, m->d}};
        *side++ = (tg_texel){.floats = {m->tx, m->ty}};
    }
    if (has_shape(sprite)) {
        const throng_shape *shape = sprite->shape;
        throng_rect region = shape->region;
        throng_vec2 place = preset_place(sprite->pivot);
        flags |= TG_RECORD_SHAPE;
        side[0] = (tg_texel){
            .floats = {TG_MAX(shape->size.x, 0), TG_MAX(shape->size.y, 0), shape->scroll.x, shape->scroll.y}};
        side[1] = (tg_texel){.floats = {region.x, region.y, region.width, region.height}};
        side[2] =
            (tg_texel){.words = {shape->fill, sprite->pivot != 0, tg_float_bits(place.x), tg_float_bits(place.y)}};
    }
    return flags;
}

void tg_apply_preset(tg_texel *side, uint8_t pivot, tg_box box) {
    if (pivot != THRONG_PIVOT_ART && !tg_box_is_empty(box)) {
        throng_vec2 place = preset_place(pivot);
        side->floats[0] += box.left + (box.right - box.left) * place.x;
        side->floats[1] += box.top + (box.bottom - box.top) * place.y;
    }
}

tg_box tg_image_box(const tg_image *image) {
    return tg_affine_box(tg_image_matrix(image), (tg_box){0, 0, (float)image->width, (float)image->height});
}

tg_box tg_shape_source(const tg_texel *shape, const tg_image *image) {
    const float *region = shape[1].floats;
    float width = (float)image->width;
    float height = (float)image->height;
    if (!tg_shape_has_region(shape)) {
        return (tg_box){0, 0, width, height};
    }
    float left = TG_CLAMP(region[0], 0, width);
    float top = TG_CLAMP(region[1], 0, height);
    return (tg_box){left, top, TG_CLAMP(region[0] + region[2], left, width),
                    TG_CLAMP(region[1] + region[3], top, height)};
}

tg_box tg_shape_box(const tg_texel *shape, const tg_image *image) {
    throng_vec2 size = {shape[0].floats[0], shape[0].floats[1]};
    throng_vec2 place = {shape[2].floats[2], shape[2].floats[3]};
    if (shape[2].words[0] == THRONG_FILL_NONE) {
        tg_box source = tg_shape_source(shape, image);
        size =
            (throng_vec2){(source.right - source.left) / image->density, (source.bottom - source.top) / image->density};
    }
    if (!shape[2].words[1]) {
        place = (throng_vec2){image->pivot.x / (float)TG_OR(image->width, 1),
                              image->pivot.y / (float)TG_OR(image->height, 1)};
    }
    return (tg_box){-place.x * size.x, -place.y * size.y, (1 - place.x) * size.x, (1 - place.y) * size.y};
}

uint32_t tg_image_quads(uint32_t extra, const tg_texel *side, const tg_image *image) {
    return extra & TG_RECORD_SHAPE && tg_shape_has_cells(tg_side_shape(extra, side), image) ? tg_image_cells(image) : 1;
}

throng_affine tg_side_matrix(uint32_t extra, const tg_texel *side) {
    throng_affine offset =
        extra & TG_RECORD_PLACED ? tg_translation(-side->floats[0], -side->floats[1]) : tg_translation(0, 0);
    if (!(extra & TG_RECORD_MATRIX)) {
        return offset;
    }
    const tg_texel *m = side + tg_side_length(extra & (TG_RECORD_PLACED | TG_RECORD_CUSTOM));
    throng_affine matrix = {m->floats[0], m->floats[1], m->floats[2], m->floats[3], m[1].floats[0], m[1].floats[1]};
    return tg_affine_multiply(matrix, offset);
}

float tg_affine_stretch(throng_affine m) {
    float columns = TG_MAX(fabsf(m.a) + fabsf(m.b), fabsf(m.c) + fabsf(m.d));
    float rows = TG_MAX(fabsf(m.a) + fabsf(m.c), fabsf(m.b) + fabsf(m.d));
    return sqrtf(columns * rows);
}

throng_affine tg_record_matrix(const tg_record *record, const tg_texel *side) {
    float cosine = cosf(record->rotation);
    float sine = sinf(record->rotation);
    throng_affine placement = {cosine * record->scale_x,
                               sine * record->scale_x,
                               -sine * record->scale_y,
                               cosine * record->scale_y,
                               record->x,
                               record->y};
    return tg_affine_multiply(placement, tg_side_matrix(record->extra, side));
}
