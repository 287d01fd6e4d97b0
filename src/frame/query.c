/* Markers, bounds and hit tests. These work out on the CPU where the shaders put a sprite. */
#include "assets/pixels.h"
#include "frame/pipeline.h"
#include "sprite/queue.h"
#include "visible/mesh.h"
#include "visible/shape.h"

#include <throng/query.h>

/* A sprite at one time. */
typedef struct pose {
    const tg_sheet_registry *registry;
    const tg_bound_sheet *content;
    const tg_part *parts; /* `single` for a plain image, which alone can have a shape */
    uint32_t part_count;
    tg_part single;
    tg_span markers;
    throng_affine to_world;
    const throng_mesh *mesh;
    bool has_shape;
    tg_shape_axis axes[2]; /* of the shape: across, and down */
} pose;

static bool has_mesh(const pose *found) {
    return THRONG_WITH_MESHES && found->mesh;
}

static bool find_frame(throng_context *context, const throng_sprite *sprite, throng_time now, const char *function,
                       pose *found, tg_box *box) {
    const tg_sheet_registry *art = &context->registry;
    uint32_t slot = 0;
    if (!sprite->playback.clip.id) {
        if (tg_require_art(&context->registry, TG_IMAGE, sprite->image.id, function, &slot) != THRONG_OK) {
            return false;
        }
        const tg_named_slot *named = &art->images.items[slot];
        found->content = named->sheet->content;
        found->single = tg_plain_part(&found->content->sheet, named->index);
        found->part_count = 1;
        found->markers = tg_slot_image(art, slot)->markers;
        *box = tg_image_box(tg_slot_image(art, slot));
        return true;
    }
    if (tg_require_art(&context->registry, TG_CLIP, sprite->playback.clip.id, function, &slot) != THRONG_OK) {
        return false;
    }
    tg_moment moment = tg_moment_of(&sprite->playback, now);
    tg_shown shown = tg_frame_shown(art, slot, &moment);
    if (shown.stored == TG_NONE) {
        return false;
    }
    const tg_sheet *sheet = &shown.content->sheet;
    const tg_frame *frame = &sheet->frames.items[shown.stored];
    found->content = shown.content;
    found->part_count = frame->parts.count;
    found->markers = frame->markers;
    if (shown.content->frame_images[shown.stored]) {
        found->single = sheet->parts.items[frame->parts.first];
    } else if (frame->parts.count) {
        found->parts = sheet->parts.items + frame->parts.first;
    }
    *box = tg_slot_clip(art, shown.clip_slot)->bounds;
    return true;
}

static const tg_image *image_of(const pose *found, uint32_t index) {
    return tg_slot_image(found->registry, found->content->image_slots[found->parts[index].image]);
}

static bool pose_sprite(throng_context *context, const throng_sprite *sprite, throng_time now, const char *function,
                        pose *found) {
    tg_box box;
    tg_texel extras[TG_MAX_EXTRAS];
    tg_record record = tg_record_of(sprite, extras);
    *found = (pose){.registry = &context->registry, .parts = &found->single};
    if (!tg_record_is_valid(&record, extras) || sprite->blend > TG_LAST_BLEND) {
        const char *fault = sprite->mesh ? tg_measure_mesh(sprite->mesh, &box) : NULL;
        tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", function, fault ? fault : TG_INVALID_SPRITE);
        return false;
    }
    if (!find_frame(context, sprite, now, function, found, &box)) {
        return false;
    }
    found->mesh = sprite->mesh;
    if (has_mesh(found) && (found->parts != &found->single || !found->part_count)) {
        return false;
    }
    found->has_shape = record.flags & TG_RECORD_SHAPE && found->parts == &found->single && found->part_count;
    record.flags &= found->has_shape ? UINT32_MAX : ~(uint32_t)TG_RECORD_SHAPE;
    for (int i = 0; found->has_shape && i < 2; i++) {
        const tg_named_slot *named = &context->registry.images.items[found->content->image_slots[found->single.image]];
        found->axes[i] = tg_shape_axis_of(record.flags, extras, &named->sheet->content->sheet, image_of(found, 0), i);
    }
    found->to_world = tg_record_matrix(&record, extras, box);
    return tg_affine_is_finite(found->to_world);
}

/* ---- Shapes, one axis at a time ---- */

/* The cell that holds a place in the box or, with `by_pixel`, a pixel. */
static tg_cell find_cell(const tg_shape_axis *along, float wanted, bool by_pixel) {
    tg_cell found = tg_first_cell(along);
    while (wanted >= (by_pixel ? found.to : found.start + found.size) && tg_next_cell(along, &found)) {
    }
    return found;
}

static float pixel_at(const tg_shape_axis *along, float place) {
    tg_cell found = find_cell(along, place, false);
    float length = found.to - found.from;
    if (length <= 0 || found.size <= 0) {
        return found.from;
    }
    if (along->tiled && found.stretches) {
        float travelled = (place - found.start + along->scroll) * along->density;
        return found.from + travelled - floorf(travelled / length) * length;
    }
    return found.from + (place - found.start) / found.size * length;
}

static float place_of(const tg_shape_axis *along, float pixel) {
    tg_cell found = find_cell(along, pixel, true);
    return found.start + (found.to > found.from ? (pixel - found.from) / (found.to - found.from) * found.size : 0);
}

/* ---- Meshes ---- */

/* Transforms from a triangle's barycentric coordinates, in which its corners are (0, 0), (1, 0) and (0, 1). */
typedef struct triangle {
    throng_affine to_place, to_pixels;
} triangle;

static triangle triangle_from(const pose *found, uint32_t first_index) {
    const throng_vertex *a = &found->mesh->vertices[tg_mesh_index(found->mesh, first_index)];
    const throng_vertex *b = &found->mesh->vertices[tg_mesh_index(found->mesh, first_index + 1)];
    const throng_vertex *c = &found->mesh->vertices[tg_mesh_index(found->mesh, first_index + 2)];
    const throng_affine size = {(float)image_of(found, 0)->width, 0, 0, (float)image_of(found, 0)->height, 0, 0};
    return (triangle){
        {b->x - a->x, b->y - a->y, c->x - a->x, c->y - a->y, a->x, a->y},
        tg_affine_multiply(size, (throng_affine){b->u - a->u, b->v - a->v, c->u - a->u, c->v - a->v, a->u, a->v})};
}

/* Converts a point to barycentric coordinates. Returns how far outside the triangle it is: 0 or less is inside. */
static float to_barycentric(throng_affine from_triangle, throng_vec2 *point) {
    throng_affine inverse;
    if (!tg_affine_invert(from_triangle, &inverse)) {
        return INFINITY;
    }
    *point = tg_affine_apply(inverse, *point);
    return TG_MAX(TG_MAX(-point->x, -point->y), point->x + point->y - 1);
}

/* From the art to the mesh's places, by the triangle that shows a point of the art, or else the nearest. */
static throng_affine mesh_map_at(const pose *found, throng_vec2 point) {
    const tg_image *image = image_of(found, 0);
    const throng_affine to_pixels = {image->density, 0, 0, image->density, image->pivot.x, image->pivot.y};
    throng_affine best = tg_translation(0, 0);
    float least = INFINITY;
    for (uint32_t i = 0; i < tg_mesh_index_count(found->mesh) && least > 0; i += 3) {
        const triangle maps = triangle_from(found, i);
        throng_vec2 own = tg_affine_apply(to_pixels, point);
        const float outside = to_barycentric(maps.to_pixels, &own);
        if (outside < least && tg_affine_invert(maps.to_pixels, &best)) {
            least = outside;
            best = tg_affine_multiply(maps.to_place, tg_affine_multiply(best, to_pixels));
        }
    }
    return best;
}

/* ---- The queries ---- */

static throng_affine art_to_world(const pose *found, throng_vec2 point) {
    return has_mesh(found) ? tg_affine_multiply(found->to_world, mesh_map_at(found, point)) : found->to_world;
}

/* A marker on a stretched or bent image moves with the pixel under it. */
static throng_vec2 marker_to_world(const pose *found, throng_vec2 point) {
    if (found->has_shape) {
        const tg_image *image = image_of(found, 0);
        point = (throng_vec2){place_of(&found->axes[0], point.x * image->density + image->pivot.x),
                              place_of(&found->axes[1], point.y * image->density + image->pivot.y)};
    }
    return tg_affine_apply(art_to_world(found, point), point);
}

static throng_marker place_marker(const pose *found, throng_rect box) {
    throng_affine m = art_to_world(found, (throng_vec2){box.x, box.y});
    throng_marker marker = {.rotation = atan2f(m.b, m.a), .mirrored = m.a * m.d < m.b * m.c};
    tg_box bounds = tg_empty_box();
    for (int i = 0; i < 4; i++) {
        throng_vec2 corner = {box.x + (i == 1 || i == 2 ? box.width : 0), box.y + (i >= 2 ? box.height : 0)};
        marker.corners[i] = marker_to_world(found, corner);
        bounds = tg_box_with(bounds, marker.corners[i]);
    }
    marker.position = marker.corners[0];
    marker.bounds = tg_rect_of_box(bounds);
    return marker;
}

uint32_t throng_get_markers(throng_context *context, const throng_sprite *sprite, throng_time now, throng_name name,
                            throng_marker *markers, uint32_t capacity) {
    pose found;
    uint32_t count = 0;
    if (!pose_sprite(context, sprite, now, __func__, &found)) {
        return 0;
    }
    for (uint32_t i = found.markers.first; i < found.markers.first + found.markers.count; i++) {
        if (found.content->marker_names[i].id == name.id && count++ < capacity) {
            markers[count - 1] = place_marker(&found, found.content->sheet.markers.items[i].box);
        }
    }
    return count;
}

throng_name tg_marker_by_index(throng_context *context, const throng_sprite *sprite, throng_time now, uint32_t index,
                               const char *function, throng_marker *marker) {
    pose found;
    if (!pose_sprite(context, sprite, now, function, &found) || index >= found.markers.count) {
        return (throng_name){0};
    }
    *marker = place_marker(&found, found.content->sheet.markers.items[found.markers.first + index].box);
    return found.content->marker_names[found.markers.first + index];
}

/* The box of a part, and the transform that takes it to the world. A mesh has none. */
static tg_box part_box(const pose *found, uint32_t index, throng_affine *to_world) {
    const tg_image *image = image_of(found, index);
    *to_world = found->to_world;
    if (has_mesh(found)) {
        return tg_empty_box();
    }
    if (found->has_shape) {
        const tg_shape_axis *axes = found->axes;
        bool drawn = axes[0].to > axes[0].from && axes[1].to > axes[1].from && axes[0].size > 0 && axes[1].size > 0;
        return drawn ? tg_shape_box(&axes[0], &axes[1]) : tg_empty_box();
    }
    *to_world = tg_affine_multiply(found->to_world, found->parts[index].matrix);
    return image->opaque.width ? tg_box_of_area(image->opaque) : tg_empty_box();
}

bool throng_get_bounds(throng_context *context, const throng_sprite *sprite, throng_time now, throng_rect *bounds) {
    pose found;
    tg_box all = tg_empty_box();
    bool posed = pose_sprite(context, sprite, now, __func__, &found);
    for (uint32_t i = 0; posed && has_mesh(&found) && i < tg_mesh_index_count(found.mesh); i++) {
        const throng_vertex *vertex = &found.mesh->vertices[tg_mesh_index(found.mesh, i)];
        all = tg_box_with(all, tg_affine_apply(found.to_world, (throng_vec2){vertex->x, vertex->y}));
    }
    for (uint32_t i = 0; posed && i < found.part_count; i++) {
        throng_affine to_world;
        tg_box box = part_box(&found, i, &to_world);
        all = tg_box_union(all, tg_affine_box(to_world, box));
    }
    *bounds = tg_rect_of_box(all);
    return !tg_box_is_empty(all);
}

static bool is_solid(throng_context *context, const pose *found, uint32_t index, throng_vec2 point) {
    const tg_part *part = &found->parts[index];
    const tg_image *image = image_of(found, index);
    if (found->has_shape) {
        point = (throng_vec2){TG_MIN(pixel_at(&found->axes[0], point.x), (float)image->width - 1),
                              TG_MIN(pixel_at(&found->axes[1], point.y), (float)image->height - 1)};
    }
    int32_t x = (int32_t)floorf(point.x) - image->stored.x;
    int32_t y = (int32_t)floorf(point.y) - image->stored.y;
    if (x < 0 || y < 0 || x >= image->stored.width || y >= image->stored.height) {
        return false;
    }
    const uint8_t *pixels = NULL;
    uint32_t slot = found->content->image_slots[part->image];
    /* It waits even when streaming, since any guess would be a wrong answer. */
    if (tg_pixels_get(&context->registry, slot, false, TG_PRIORITY_DRAWN, &pixels) != TG_READY) {
        return true;
    }
    uint8_t alpha = pixels[((size_t)y * (size_t)image->stored.width + (size_t)x) * 4 + 3];
    return alpha && (float)alpha / 255 * part->multiply[3] + part->add[3] > 0;
}

static bool hits_mesh(throng_context *context, const pose *found, throng_vec2 place, throng_hit_test test) {
    const tg_image *image = image_of(found, 0);
    for (uint32_t i = 0; i < tg_mesh_index_count(found->mesh); i += 3) {
        const triangle maps = triangle_from(found, i);
        throng_vec2 own = place;
        if (to_barycentric(maps.to_place, &own) <= 1e-5F) {
            const throng_vec2 pixel = tg_affine_apply(maps.to_pixels, own);
            if (test != THRONG_HIT_PIXELS || is_solid(context, found, 0,
                                                      (throng_vec2){TG_CLAMP(pixel.x, 0, (float)image->width - 1),
                                                                    TG_CLAMP(pixel.y, 0, (float)image->height - 1)})) {
                return true;
            }
        }
    }
    return false;
}

bool throng_hit(throng_context *context, const throng_sprite *sprite, throng_time now, throng_vec2 point,
                throng_hit_test test) {
    pose found;
    bool posed = pose_sprite(context, sprite, now, __func__, &found);
    for (uint32_t i = 0; posed && i < found.part_count; i++) {
        throng_affine to_world;
        throng_affine to_part;
        tg_box box = part_box(&found, i, &to_world);
        /* Measured from the part's own origin, which keeps a far world exact. A point on an edge between pixels goes to
         * the one to its right and below, as in drawing. */
        throng_vec2 offset = {point.x - to_world.tx + 1.0F / 4096, point.y - to_world.ty + 1.0F / 4096};
        to_world.tx = to_world.ty = 0;
        if (!tg_affine_invert(to_world, &to_part)) {
            continue;
        }
        throng_vec2 at = tg_affine_apply(to_part, offset);
        if (has_mesh(&found)) {
            return hits_mesh(context, &found, at, test);
        }
        if (at.x >= box.left && at.x < box.right && at.y >= box.top && at.y < box.bottom &&
            (test != THRONG_HIT_PIXELS || is_solid(context, &found, i, at))) {
            return true;
        }
    }
    return false;
}
