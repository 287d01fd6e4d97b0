/* The public functions of a draw list, but for the flush. */
#include "draw/list.h"

#include "draw/renderer.h"
#include "draw/stage/view.h"

throng_list *throng_create_list(throng_context *context) {
    throng_list *list = tg_alloc_zeroed(&context->allocator, 1, sizeof *list);
    if (!list || !TG_PUSH(&context->allocator, &context->renderer->lists, list)) {
        tg_free(&context->allocator, list);
        tg_report_error(context, THRONG_ERROR_MEMORY, "%s: out of memory", __func__);
        return NULL;
    }
    list->context = context;
    list->recording.allocator = &context->allocator;
    return list;
}

void throng_destroy_list(throng_list *list) {
    if (!list) {
        return;
    }
    throng_context *context = list->context;
    tg_renderer *renderer = context->renderer;
    for (uint32_t i = renderer->lists.count; i-- > 0;) {
        if (renderer->lists.items[i] == list) {
            renderer->lists.items[i] = renderer->lists.items[--renderer->lists.count];
            break;
        }
    }
    tg_stage_view_destroy(context, list->stage_view);
    tg_gpu_leave(&context->gpu);
    tg_recording_release(&list->recording);
    TG_RELEASE(&context->allocator, &list->stages);
    TG_RELEASE(&context->allocator, &list->batches);
    TG_RELEASE(&context->allocator, &list->explained);
    tg_free(&context->allocator, list);
}

void throng_begin(throng_list *list, const throng_view *view) {
    tg_recording_clear(&list->recording);
    list->stages.count = 0;
    list->recording.open.now = view->now;
    list->view = *view;
    list->begun = true;
    if (view->scene) {
        list->scene = *view->scene;
        list->view.scene = &list->scene;
    }
}

void throng_draw(throng_list *list, const throng_sprite *sprite) {
    tg_record_sprite(&list->recording, sprite);
}

void throng_draw_many(throng_list *list, const throng_sprites *sprites) {
    tg_record_many(&list->recording, sprites);
}

void throng_set_scissor(throng_list *list, const throng_rect *rect) {
    tg_record_scissor(&list->recording, rect);
}

static void add_stage(throng_list *list, tg_stage_draw draw) {
    draw.scissor = draw.scissor.has_scissor ? draw.scissor : list->recording.scissor;
    if (!TG_PUSH(list->recording.allocator, &list->stages, draw)) {
        list->recording.failure = THRONG_ERROR_MEMORY;
    }
}

void throng_draw_stage(throng_list *list, throng_stage stage) {
    add_stage(list, (tg_stage_draw){.stage = stage});
}

void throng_append(throng_list *list, throng_list *other) {
    if (list == other) {
        return;
    }
    tg_record_all(&list->recording, &other->recording);
    for (uint32_t i = 0; i < other->stages.count; i++) {
        add_stage(list, other->stages.items[i]);
    }
    tg_recording_clear(&other->recording);
    other->stages.count = 0;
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
    *count = list->explained.count;
    return list->explained.items;
}

const char *throng_batch_end_text(throng_batch_end end) {
    static const char *const texts[] = {[THRONG_BATCH_END_OF_LIST] = "the list ends",
                                        [THRONG_BATCH_MATERIAL] = "the material changes",
                                        [THRONG_BATCH_BLEND] = "the blend mode changes",
                                        [THRONG_BATCH_SCISSOR] = "the scissor changes",
                                        [THRONG_BATCH_TEXTURE] = "the texture, or how it is filtered, changes",
                                        [THRONG_BATCH_BUDGET] = "the frame does not fit the GPU budget, or one pass"};
    return (size_t)end < TG_COUNT(texts) ? texts[end] : "unknown";
}
