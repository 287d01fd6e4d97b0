/* How large a picture of a whole map is. */
#include "tilemap/maps.h"

#include <throng/map_draw.h>

/* A picture that cannot be loaded counts as a point. */
static throng_result size_of_picture(throng_context *context, const tg_map_tile *tile, throng_vec2 *size) {
    uint32_t slot;
    *size = tile->size;
    if (size->x > 0) {
        return THRONG_OK;
    }
    const tg_availability availability =
        tg_resolve_art(&context->registry, TG_IMAGE, tile->image.id, TG_PRIORITY_DRAWN, &slot);
    if (availability == TG_READY) {
        const throng_rect box = tg_rect_of_box(tg_image_box(tg_slot_image(&context->registry, slot)));
        *size = (throng_vec2){box.width, box.height};
    }
    return availability == TG_PENDING ? tg_require_art(&context->registry, TG_IMAGE, tile->image.id, "", &slot)
                                      : THRONG_OK;
}

throng_result throng_get_map_extent(throng_context *context, throng_map map, throng_rect *extent) {
    const tg_map_content *content = tg_require_map(context, map, __func__);
    *extent = (throng_rect){0};
    if (!content) {
        return tg_map_failure(context);
    }
    const tg_tilemap *data = &content->map;
    tg_box box = tg_box_of_rect(tg_tilemap_bounds(data));
    tg_box offsets = {0};
    for (uint32_t i = 0; i < data->layers.count && !data->levels.count; i++) {
        const tg_map_layer *layer = &data->layers.items[i];
        const throng_vec2 at = layer->offset;
        throng_vec2 size;
        if (layer->kind == THRONG_LAYER_TILES) {
            offsets = (tg_box){fminf(offsets.left, at.x), fminf(offsets.top, at.y), fmaxf(offsets.right, at.x),
                               fmaxf(offsets.bottom, at.y)};
        }
        if (layer->kind == THRONG_LAYER_PICTURE && layer->picture) {
            const throng_result result = size_of_picture(context, tg_tilemap_tile(data, layer->picture), &size);
            if (result != THRONG_OK) {
                return result;
            }
            box = tg_box_union(box, (tg_box){layer->repeat_x ? box.left : at.x, layer->repeat_y ? box.top : at.y,
                                             layer->repeat_x ? box.right : at.x + size.x,
                                             layer->repeat_y ? box.bottom : at.y + size.y});
        }
    }
    *extent =
        tg_rect_of_box((tg_box){floorf(box.left) + floorf(offsets.left), floorf(box.top) + floorf(offsets.top),
                                ceilf(box.right) + ceilf(offsets.right), ceilf(box.bottom) + ceilf(offsets.bottom)});
    return THRONG_OK;
}
