#include "shape/builder.h"

#include <float.h>

enum { MAX_VERTICES = 1 << 16 };

/* Further out than this, in pixels, a sweep's sums could overflow. */
#define FURTHEST 1e30

static const char too_large[] = "a shape is too large to draw at this scale";

static void destroy(throng_context *context, tg_list_source *scratch) {
    const throng_allocator *allocator = &context->core.allocator;
    tg_shape_builder *builder = (tg_shape_builder *)(void *)scratch;
    tg_cover *cover = &builder->cover;
    tg_sweep_release(allocator, &cover->sweep);
    TG_FREE_ALL(allocator, builder->path.items, builder->outline.items, builder->pixels.items, cover->inner.items,
                cover->outer.items, cover->boundary.items, cover->triangles.items, builder->vertices.items,
                builder->indices.items, cover->edges.items, builder);
}

static tg_shape_builder *builder_of(throng_list *list) {
    const throng_allocator *allocator = list->sprites.allocator;
    tg_shape_builder *made = list->sources[TG_SOURCE_SHAPES] ? NULL : tg_alloc_zeroed(allocator, 1, sizeof *made);
    if (made) {
        made->header.destroy = destroy;
        made->list = list;
        made->path.allocator = made->outline.allocator = made->pixels.allocator = allocator;
        made->cover.inner.allocator = made->cover.outer.allocator = made->cover.boundary.allocator = allocator;
        list->sources[TG_SOURCE_SHAPES] = &made->header;
    }
    list->sprites.failure = list->sources[TG_SOURCE_SHAPES] ? list->sprites.failure : THRONG_ERROR_MEMORY;
    return (tg_shape_builder *)(void *)list->sources[TG_SOURCE_SHAPES];
}

/* The frustum has a few pixels to spare, which is enough for a fringe. */
static bool is_in_view(const tg_sprite_queue *queue, const throng_sprite *style, throng_affine to_world, tg_box box) {
    const bool has_material = style->material.id || queue->material.id;
    if (!queue->has_frustum || (has_material && !tg_queue_can_cull(queue))) {
        return true;
    }
    box = tg_box_grown(box, has_material ? queue->radii.margin : 0);
    if (!queue->frustum.has_planes) {
        return !(tg_frustum_distance(&queue->frustum, tg_affine_box(to_world, box), 0, 0) > 0);
    }
    const float radius =
        tg_box_radius(tg_affine_box(tg_affine_multiply(tg_translation(-style->x, -style->y), to_world), box));
    return !(tg_frustum_distance(&queue->frustum, (tg_box){style->x, style->y, style->x, style->y}, style->z,
                                 style->z) > radius);
}

tg_shape_builder *tg_begin_shape(throng_list *list, const throng_sprite *style, tg_box box,
                                 const throng_stroke *stroke) {
    throng_sprite sprite = *style;
    sprite.image = tg_built_in_image(TG_SLOT_SOLID);
    sprite.playback = (throng_playback){0};
    sprite.shape = NULL;
    sprite.mesh = NULL;
    if (sprite.pivot != THRONG_PIVOT_ART && sprite.pivot <= THRONG_PIVOT_BOTTOM_RIGHT) {
        const throng_vec2 fraction = tg_preset_fraction(sprite.pivot);
        sprite.pivot_offset.x += box.left + (box.right - box.left) * fraction.x;
        sprite.pivot_offset.y += box.top + (box.bottom - box.top) * fraction.y;
        sprite.pivot = THRONG_PIVOT_ART;
    }
    tg_texel extras[TG_MAX_EXTRAS];
    const tg_record record = tg_record_of(&sprite, extras);
    if (!tg_record_is_valid(&record, extras)) {
        tg_queue_reject(&list->sprites, TG_INVALID_SPRITE);
        return NULL;
    }
    /* A mitre reaches up to two widths from its point. */
    const float width = stroke && !stroke->hairline ? stroke->width : 0;
    const tg_box reach = tg_box_grown(box, 2 * width);
    if (!isfinite((reach.right - reach.left) + (reach.bottom - reach.top))) {
        tg_queue_reject(&list->sprites, too_large);
        return NULL;
    }
    const throng_affine to_world = tg_record_matrix(&record, extras, box);
    tg_projection projection;
    if (!is_in_view(&list->sprites, &sprite, to_world, reach) ||
        !tg_projection_init(&projection, list, &sprite, to_world, reach)) {
        list->sprites.culled++;
        return NULL;
    }
    tg_shape_builder *builder = builder_of(list);
    if (builder) {
        builder->sprite = sprite;
        box = tg_box_grown(box, width / 2);
        const throng_vec2 size = {box.right - box.left, box.bottom - box.top};
        builder->center = (throng_vec2){box.left + size.x / 2, box.top + size.y / 2};
        builder->uv_per_unit = (throng_vec2){size.x >= FLT_MIN ? 1 / size.x : 0, size.y >= FLT_MIN ? 1 / size.y : 0};
        builder->is_even = !projection.has_perspective && projection.least_scale > 0.999 * projection.scale &&
                           projection.scale > 1 / FURTHEST && (double)(size.x + size.y) * projection.scale < 1e9;
        builder->projection = projection;
        tg_contours_clear(&builder->path);
        tg_contours_clear(&builder->outline);
    }
    return builder;
}

void tg_end_shape(tg_shape_builder *builder, throng_result result) {
    tg_sprite_queue *queue = &builder->list->sprites;
    if (result == THRONG_ERROR_MEMORY) {
        queue->failure = result;
    } else if (result != THRONG_OK) {
        tg_queue_reject(queue, result == THRONG_ERROR_LIMIT
                                   ? "a shape's edges cross more than 131,072 times, or it needs over 524,288 of them"
                                   : too_large);
    }
}

/* ---- The mesh ---- */

static throng_vertex vertex_of(const tg_shape_builder *builder, const tg_contour_point *point) {
    return tg_shape_vertex(builder, tg_unproject(&builder->projection, point->at), point->weight);
}

void tg_draw_shape_mesh(tg_shape_builder *builder, throng_mesh mesh) {
    builder->sprite.mesh = &mesh;
    throng_draw(builder->list, &builder->sprite);
    builder->sprite.mesh = NULL;
}

/* What 16-bit indices cannot reach goes as several meshes in a row, which the sort keeps together. */
static void draw_in_parts(tg_shape_builder *builder) {
    const tg_cover *cover = &builder->cover;
    int count = 0;
    for (uint32_t i = 0; i < cover->triangles.count; i++) {
        const uint32_t index = cover->triangles.items[i];
        const tg_contours *side = index & TG_OUTER_POINT ? &cover->outer : &cover->inner;
        builder->vertices.items[count++] = vertex_of(builder, &side->items[index & ~TG_OUTER_POINT]);
        if (count == MAX_VERTICES / 3 * 3 || i + 1 == cover->triangles.count) {
            tg_draw_shape_mesh(builder, (throng_mesh){builder->vertices.items, .vertex_count = count});
            count = 0;
        }
    }
}

static throng_result draw_cover(tg_shape_builder *builder) {
    const throng_allocator *allocator = builder->path.allocator;
    const tg_cover *cover = &builder->cover;
    const uint32_t inner = cover->inner.count;
    const uint32_t count = cover->triangles.count ? inner + cover->outer.count : 0;
    if (!TG_RESERVE(allocator, &builder->vertices, TG_MIN(count, MAX_VERTICES)) ||
        (count <= MAX_VERTICES && !TG_RESERVE(allocator, &builder->indices, cover->triangles.count))) {
        return THRONG_ERROR_MEMORY;
    }
    if (count > MAX_VERTICES) {
        draw_in_parts(builder);
        return THRONG_OK;
    }
    for (uint32_t i = 0; i < count; i++) {
        builder->vertices.items[i] =
            vertex_of(builder, i < inner ? &cover->inner.items[i] : &cover->outer.items[i - inner]);
    }
    for (uint32_t i = 0; i < cover->triangles.count; i++) {
        const uint32_t index = cover->triangles.items[i];
        builder->indices.items[i] = (uint16_t)(index & TG_OUTER_POINT ? (index & ~TG_OUTER_POINT) + inner : index);
    }
    tg_draw_shape_mesh(builder, (throng_mesh){builder->vertices.items, builder->indices.items, (int)count,
                                              (int)cover->triangles.count});
    return THRONG_OK;
}

/* ---- Fills and thin strokes ---- */

static throng_result check_pixels(const tg_shape_builder *builder) {
    const tg_contours *pixels = &builder->pixels;
    if (builder->path.failed || builder->outline.failed || pixels->failed) {
        return THRONG_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < pixels->count; i++) {
        if (!(fabs(pixels->items[i].at.x) + fabs(pixels->items[i].at.y) < FURTHEST)) {
            return THRONG_ERROR_ARGUMENT;
        }
    }
    return THRONG_OK;
}

throng_result tg_fill_outline(tg_shape_builder *builder, double width, bool is_ring) {
    const tg_contours *outline = &builder->outline;
    tg_contours *pixels = &builder->pixels;
    tg_contours_clear(pixels);
    for (uint32_t first = 0; first < outline->count; first = outline->items[first].previous + 1) {
        tg_project_path(&builder->projection, outline->items + first, outline->items[first].previous + 1 - first, true,
                        pixels);
        if (TG_MAX(outline->count, pixels->count) > TG_MAX_PROJECTED_POINTS) {
            return THRONG_ERROR_LIMIT;
        }
        is_ring &= pixels->count == outline->items[first].previous + 1;
        tg_contours_close_simplified(pixels, 3);
        is_ring &= pixels->count == outline->items[first].previous + 1;
    }
    throng_result result = check_pixels(builder);
    if (result == THRONG_OK && width * builder->projection.least_scale < 1 && width > 0) {
        tg_weigh_stroke(&builder->projection, width, pixels);
    }
    result = result == THRONG_OK ? tg_cover_inside(&builder->cover, pixels, is_ring) : result;
    return result == THRONG_OK ? draw_cover(builder) : result;
}

/* A hairline's fringe goes on for a pixel past its ends, so they are drawn back. Returns its length. */
static double shorten(tg_contours *path, double by) {
    tg_contour_point *ends[2] = {path->items, path->items + path->count - 1};
    const tg_edge edges[2] = {tg_edge_between(ends[0]->at, ends[0][1].at),
                              tg_edge_between(ends[1]->at, ends[1][-1].at)};
    for (size_t i = 0; i < 2; i++) {
        ends[i]->at = tg_xy_moved(ends[i]->at, edges[i].along, TG_MIN(by, edges[i].length * 0.49));
    }
    return path->count > 2 ? HUGE_VAL : edges[0].length + 1 - 2 * by;
}

throng_result tg_draw_thin_path(tg_shape_builder *builder, bool closed, const throng_stroke *stroke) {
    tg_contours *pixels = &builder->pixels;
    const double width = stroke->hairline ? 1 : (double)stroke->width * builder->projection.scale;
    const double cap = stroke->cap == THRONG_CAP_BUTT ? 0 : width / 2;
    double length = HUGE_VAL;
    tg_contours_clear(pixels);
    tg_project_path(&builder->projection, builder->path.items, builder->path.count, closed, pixels);
    if (pixels->count > TG_MAX_PROJECTED_POINTS) {
        return THRONG_ERROR_LIMIT;
    }
    if (closed) {
        tg_contours_close_simplified(pixels, 1);
    } else {
        tg_simplify_path(pixels);
    }
    if (pixels->count == 1) {
        /* A dot is a line of almost no length. */
        tg_contours_add(pixels, tg_xy_moved(pixels->items->at, (tg_xy){1, 0}, 1e-3), 1);
        pixels->open = 0;
    }
    closed &= pixels->count > 2;
    pixels->open = closed ? pixels->open : 0;
    const uint32_t count = pixels->count;
    if (!closed && count > 1) {
        length = shorten(pixels, 0.5 - cap);
    }
    for (uint32_t i = !closed; i + !closed < count; i++) {
        tg_contours_add(pixels, pixels->items[count - 1 - i].at, 1);
    }
    tg_contours_close(pixels);

    throng_result result = check_pixels(builder);
    if (result == THRONG_OK && !stroke->hairline) {
        tg_weigh_stroke(&builder->projection, (double)stroke->width, pixels);
    }
    for (uint32_t i = 0; length < 1 && i < pixels->count; i++) {
        pixels->items[i].weight *= (float)length;
    }
    result = result == THRONG_OK ? tg_cover_hairline(&builder->cover, pixels) : result;
    return result == THRONG_OK ? draw_cover(builder) : result;
}
