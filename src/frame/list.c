/* Recording into a draw list, on any thread, and asking what it drew. */
#include "frame/pipeline.h"

void tg_list_clear(throng_list *list) {
    tg_queue_clear(&list->sprites);
    list->stages.draws.count = 0;
    for (size_t i = 0; i < TG_OPTIONAL_SOURCES; i++) {
        if (list->sources[i] && list->sources[i]->clear) {
            list->sources[i]->clear(list->sources[i]);
        }
    }
}

void throng_begin(throng_list *list, const throng_view *view) {
    list->view = *view;
    list->begun = true;
    if (view->scene) {
        list->scene = *view->scene;
        list->view.scene = &list->scene;
    }
    tg_camera camera;
    bool aimed = !view->target.id ? tg_camera_aim(&camera, view, view->width, view->height, false)
                                  : view->target.id == list->known_target.id &&
                                        tg_camera_aim(&camera, view, list->target_width, list->target_height, false);
    tg_queue_begin(&list->sprites, view->now, aimed ? &camera.frustum : NULL, view->material);
    tg_list_clear(list);
}

void throng_draw(throng_list *list, const throng_sprite *sprite) {
    tg_queue_add(&list->sprites, sprite);
}

void throng_draw_many(throng_list *list, const throng_sprites *sprites) {
    tg_queue_add_many(&list->sprites, sprites);
}

void throng_set_scissor(throng_list *list, const throng_rect *rect) {
    tg_draw_state clip = {.mask = list->sprites.clip.mask, .has_scissor = rect != NULL};
    if (rect && isfinite(rect->x + rect->y + rect->width + rect->height)) {
        clip.scissor = *rect;
    }
    tg_queue_set_clip(&list->sprites, clip);
}

void throng_set_mask(throng_list *list, const throng_sprite *mask) {
    tg_queue_set_mask(&list->sprites, mask);
}

void throng_draw_callback(throng_list *list, const throng_sprite *place,
                          void (*draw)(void *user, const throng_callback_info *info), void *user) {
    tg_queue_add_callback(&list->sprites, place, (tg_callback){draw, user});
}

static void add_stage(throng_list *list, tg_stage_draw draw) {
    draw.clip = tg_appended_state(&list->sprites, draw.clip);
    if (!TG_PUSH(list->sprites.allocator, &list->stages.draws, draw)) {
        list->sprites.failure = THRONG_ERROR_MEMORY;
    }
}

void throng_draw_stage(throng_list *list, throng_stage stage) {
    add_stage(list, (tg_stage_draw){.stage = stage});
}

static bool same_frustum(const tg_sprite_queue *a, const tg_sprite_queue *b) {
    return a->has_frustum && b->has_frustum &&
           memcmp((const void *)&a->frustum, (const void *)&b->frustum, sizeof a->frustum) == 0;
}

void throng_draw_list(throng_list *list, const throng_list *other) {
    if (list == other) {
        tg_queue_reject(&list->sprites, "a list cannot be drawn into itself");
        return;
    }
    tg_queue_cull_recent(&list->sprites);
    for (uint32_t i = 0; i < other->stages.draws.count; i++) {
        add_stage(list, other->stages.draws.items[i]);
    }
    for (size_t i = 0; i < TG_OPTIONAL_SOURCES; i++) {
        if (other->sources[i] && other->sources[i]->append) {
            other->sources[i]->append(list, other->sources[i]);
        }
    }
    tg_queue_append(&list->sprites, &other->sprites);
}

void throng_append(throng_list *list, throng_list *other) {
    if (list == other) {
        return;
    }
    throng_draw_list(list, other);
    tg_list_clear(other);

    /* A list that is only ever appended learns here what a flush would teach it, so that it can cull as it records.
     * With another view it would cull the wrong sprites, so then it gets no radii. */
    if (same_frustum(&list->sprites, &other->sprites)) {
        tg_cull_radii_copy(other->sprites.allocator, &other->sprites.radii, &list->sprites.radii);
    } else {
        other->sprites.radii.entries.count = 0;
    }
    other->known_target = list->known_target;
    other->target_width = list->target_width;
    other->target_height = list->target_height;
}

throng_sprite throng_rect_sprite(throng_rect rect, throng_color color) {
    throng_sprite sprite = throng_sprite_at(rect.x, rect.y);
    sprite.image = tg_built_in_image(TG_SLOT_SOLID);
    sprite.scale_x = rect.width;
    sprite.scale_y = rect.height;
    sprite.tint = color;
    return sprite;
}

const throng_batch *throng_get_batches(const throng_list *list, uint32_t *count) {
    *count = list->draws.count;
    return list->draws.items;
}

const char *throng_batch_end_text(throng_batch_end end) {
    static const char *const texts[] = {[THRONG_BATCH_END_OF_LIST] = "the list ends",
                                        [THRONG_BATCH_MATERIAL] = "the material changes",
                                        [THRONG_BATCH_BLEND] = "the blend mode changes",
                                        [THRONG_BATCH_SCISSOR] = "the scissor changes",
                                        [THRONG_BATCH_TEXTURE] =
                                            "the texture changes, or on the game's renderer its filter",
                                        [THRONG_BATCH_BUDGET] = "the frame does not fit the GPU budget, or one pass",
                                        [THRONG_BATCH_MASK] = "the mask changes",
                                        [THRONG_BATCH_CALLBACK] = "a callback draws next",
                                        [THRONG_BATCH_DEPTH] = "a depth-sorted layer starts or ends"};
    return (size_t)end < TG_COUNT(texts) ? texts[end] : "unknown";
}
