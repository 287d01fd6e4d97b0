/* Making and destroying the pipeline, and what draws through it. */
#include "frame/pipeline.h"

static bool link_moving_programs(throng_context *context, tg_error *error) {
    const bool linked = tg_require_sprite_programs(context, TG_WITH_MOVERS, error);
    tg_gpu_leave(&context->gpu);
    context->actors->movement.link_programs = linked ? NULL : link_moving_programs;
    return linked;
}

bool tg_frame_pipeline_create(throng_context *context, tg_error *error) {
    context->pipeline = tg_alloc_zeroed(&context->core.allocator, 1, sizeof *context->pipeline);
    if (!context->pipeline) {
        return TG_FAIL_MEMORY(error);
    }
    context->actors = &context->pipeline->actors;
    *context->actors = (tg_actor_pool){&context->core.allocator, &context->resident, &context->registry,
                                       .materials = &context->materials, .context = context};
    context->actors->movement.link_programs = THRONG_WITH_MOVEMENT ? link_moving_programs : NULL;
    return tg_require_sprite_programs(context, 0, error);
}

void tg_destroy_lists(throng_context *context) {
    while (context->pipeline && context->pipeline->lists.count) {
        throng_destroy_list(context->pipeline->lists.items[context->pipeline->lists.count - 1]);
    }
}

void tg_frame_pipeline_destroy(throng_context *context) {
    tg_frame_pipeline *pipeline = context->pipeline;
    const throng_allocator *allocator = &context->core.allocator;
    if (pipeline) {
        if (TG_HOSTED(&context->gpu)) {
            tg_tess_scratch_destroy(allocator, pipeline->tess_scratch);
        }
        tg_actor_pool_release(context->actors);
        tg_visible_release(allocator, &pipeline->visible);
        tg_draw_order_release(allocator, &pipeline->order);
        tg_draw_order_release(allocator, &pipeline->slice.order);
        tg_gpu_destroy_buffer(&context->gpu, &pipeline->quad_indices);
        tg_gpu_destroy_texture(&context->gpu, &pipeline->backdrop.texture);
        tg_gpu_destroy_texture(&context->gpu, &pipeline->mask.texture);
        tg_ring_shed(&context->gpu, &pipeline->ring);
        TG_FREE_ALL(allocator, pipeline->ring.spares.items, pipeline->lists.items, pipeline->pending.items,
                    pipeline->page_images.items, pipeline->slice.records.items, pipeline->slice.extras.items,
                    pipeline->slice.extras_offsets.items, pipeline->slice.mesh_words.items,
                    pipeline->slice.depths.items, pipeline);
    }
    context->pipeline = NULL;
}

/* A list that draws a stage again builds its view anew. */
static void shed_stage_views(throng_context *context, uint32_t idle_frames) {
    for (uint32_t i = 0; i < context->pipeline->lists.count; i++) {
        tg_stage_source *source = &context->pipeline->lists.items[i]->stages;
        if (context->core.frame - source->last_frame >= idle_frames) {
            tg_stage_view_destroy(&context->gpu, source->view);
            source->view = NULL;
        }
    }
}

void tg_frame_pipeline_shed(throng_context *context) {
    tg_ring_shed(&context->gpu, &context->pipeline->ring);
    /* A list that drew a stage in the last frame will probably do so in this one. */
    shed_stage_views(context, 2);
}

static void shed_if_idle(throng_context *context, tg_screen_texture *screen) {
    if (context->core.frame - screen->frame > TG_LATELY_FRAMES) {
        tg_gpu_destroy_texture(&context->gpu, &screen->texture);
    }
}

void tg_frame_pipeline_end_frame(throng_context *context) {
    enum { MAX_IDLE_FRAMES = 600 };
    tg_ring_end_frame(&context->gpu, &context->pipeline->ring);
    shed_stage_views(context, MAX_IDLE_FRAMES);
    shed_if_idle(context, &context->pipeline->backdrop);
    shed_if_idle(context, &context->pipeline->mask);
}

throng_list *throng_create_list(throng_context *context) {
    throng_list *list = tg_alloc_zeroed(&context->core.allocator, 1, sizeof *list);
    if (!list || !TG_PUSH(&context->core.allocator, &context->pipeline->lists, list)) {
        tg_free(&context->core.allocator, list);
        tg_report_memory(&context->core, __func__);
        return NULL;
    }
    list->context = context;
    list->stages.pool = context->actors;
    tg_queue_init(&list->stages.streamed, &context->core.allocator, &context->registry.radii);
    tg_queue_init(&list->sprites, &context->core.allocator, &context->registry.radii);
    return list;
}

void throng_destroy_list(throng_list *list) {
    if (!list) {
        return;
    }
    throng_context *context = list->context;
    tg_frame_pipeline *pipeline = context->pipeline;
    for (uint32_t i = pipeline->lists.count; i-- > 0;) {
        if (pipeline->lists.items[i] == list) {
            pipeline->lists.items[i] = pipeline->lists.items[--pipeline->lists.count];
            break;
        }
    }
    tg_stage_source_release(&context->core.allocator, &context->gpu, &list->stages);
    tg_queue_release(&list->sprites);
    for (size_t i = 0; i < TG_OPTIONAL_SOURCES; i++) {
        if (list->sources[i]) {
            list->sources[i]->destroy(context, list->sources[i]);
        }
    }
    TG_FREE_ALL(&context->core.allocator, list->draws.items, list);
}

throng_stage throng_create_stage(throng_context *context, const throng_stage_desc *desc) {
    tg_error error;
    bool linked = tg_require_sprite_programs(context, TG_WITH_ACTORS, &error) &&
                  (!THRONG_WITH_MOVEMENT || !desc || !(desc->tweened || desc->depth_sorted) ||
                   link_moving_programs(context, &error));
    tg_gpu_leave(&context->gpu);
    if (!linked) {
        tg_report_in(&context->core, __func__, &error);
        return (throng_stage){0};
    }
    return tg_add_stage(context, desc, __func__);
}

throng_image tg_page_image(throng_context *context, uint32_t page) {
    tg_indices *slots = &context->pipeline->page_images;
    int32_t side = context->atlas.page_size;
    while (slots->count <= page) {
        tg_error error;
        uint32_t slot =
            TG_RESERVE(&context->core.allocator, slots, slots->count + 1)
                ? tg_add_gpu_only_image(&context->registry, TG_SHEET_PAGE, "an atlas page", side, side, &error)
                : TG_NONE;
        if (slot == TG_NONE) {
            return (throng_image){0};
        }
        context->registry.images.items[slot].sheet->page = slots->count;
        slots->items[slots->count++] = slot;
    }
    return (throng_image){tg_handle_at(&context->registry.images.handles, slots->items[page])};
}
