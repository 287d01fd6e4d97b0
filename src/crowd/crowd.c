/* Creating and destroying crowds, and evicting idle ones from the GPU. */
#include "crowd/impostor/impostor.h"

static tg_crowds *crowds_of(const throng_context *context) {
    return context->extensions[TG_EXTENSION_CROWDS].state;
}

static void evict_crowd(tg_gpu *gpu, tg_crowd *crowd) {
    for (size_t i = 0; i < TG_CROWD_TABLES; i++) {
        tg_gpu_destroy_texture(gpu, &crowd->tables[i]);
    }
    tg_gpu_destroy_texture(gpu, &crowd->extras.table);
    tg_gpu_destroy_texture(gpu, &crowd->skeleton);
    tg_evict_impostors(gpu, crowd);
    for (size_t i = 0; i < TG_INSTANCE_BUFFERS; i++) {
        tg_gpu_destroy_buffer(gpu, &crowd->instance_buffers[i].buffer);
    }
}

static void free_crowd(throng_context *context, tg_crowd *crowd) {
    const throng_allocator *allocator = &context->core.allocator;
    tg_crowds *all = crowds_of(context);
    for (uint32_t slot = 0; slot < crowd->states.count; slot++) {
        if (tg_handle_at(&crowd->handles, slot)) {
            tg_remove_member(context, crowd, slot);
        }
    }
    all->slots.items[tg_handle_index(crowd->id)] = NULL;
    tg_handle_give_back(&all->handles, crowd->id);
    evict_crowd(&context->gpu, crowd);
    tg_free_impostors(context, crowd);
    tg_patches_release(allocator, &crowd->patches);
    tg_handles_release(allocator, &crowd->handles);
    TG_RELEASE(allocator, &crowd->scratch);
    tg_heap_release(&context->gpu, &crowd->extras);
    TG_RELEASE(allocator, &crowd->places);
    TG_RELEASE(allocator, &crowd->members);
    TG_RELEASE(allocator, &crowd->shapes);
    TG_RELEASE(allocator, &crowd->movers);
    TG_RELEASE(allocator, &crowd->lifetimes);
    TG_RELEASE(allocator, &crowd->lifetime_indices);
    TG_RELEASE(allocator, &crowd->attachments);
    TG_RELEASE(allocator, &crowd->paddings);
    TG_RELEASE(allocator, &crowd->marker_reaches);
    TG_RELEASE(allocator, &crowd->states);
    TG_RELEASE(allocator, &crowd->bounds);
    TG_RELEASE(allocator, &crowd->dirty_slots);
    TG_RELEASE(allocator, &crowd->order);
    TG_RELEASE(allocator, &crowd->chunks);
    TG_RELEASE(allocator, &crowd->levels);
    TG_RELEASE(allocator, &crowd->instances);
    tg_free(allocator, crowd);
}

static void release_crowds(throng_context *context) {
    tg_crowds *all = crowds_of(context);
    for (uint32_t i = 0; i < all->slots.count; i++) {
        if (all->slots.items[i]) {
            free_crowd(context, all->slots.items[i]);
        }
    }
    for (size_t i = 0; i < TG_PREPASS_PROGRAMS; i++) {
        tg_gpu_destroy_program(&context->gpu, &all->prepass.programs[i]);
    }
    tg_gpu_destroy_texture(&context->gpu, &all->prepass.records);
    tg_handles_release(&context->core.allocator, &all->handles);
    TG_RELEASE(&context->core.allocator, &all->slots);
    tg_free(&context->core.allocator, all);
}

static void end_frame(throng_context *context) {
    tg_crowds *all = crowds_of(context);
    tg_error ignored;                                   /* the next draw asks again */
    (void)tg_require_crowd_programs(context, &ignored); /* a model with maps may have arrived */
    for (uint32_t i = 0; i < all->slots.count; i++) {
        tg_crowd *crowd = all->slots.items[i];
        if (!crowd) {
            continue;
        }
        crowd->draws_this_frame = 0;
        tg_decay_strips(context, crowd);
        if (context->core.frame - crowd->last_drawn > context->core.desc.budgets.decay_frames) {
            evict_crowd(&context->gpu, crowd);
        }
    }
    if (context->core.frame - all->prepass.last_drawn > context->core.desc.budgets.decay_frames) {
        tg_gpu_destroy_texture(&context->gpu, &all->prepass.records);
    }
}

static void shed_crowds(throng_context *context, tg_urgency urgency) {
    tg_crowds *all = crowds_of(context);
    for (uint32_t i = 0; i < all->slots.count; i++) {
        if (all->slots.items[i] && tg_may_shed(&context->core, all->slots.items[i]->last_drawn, urgency)) {
            evict_crowd(&context->gpu, all->slots.items[i]);
        } else if (all->slots.items[i]) {
            tg_drop_idle_strips(context, all->slots.items[i], urgency == TG_IF_SPARE ? TG_LATELY_FRAMES : 1);
        }
    }
    /* The next draw makes a table that fits in what is left. */
    if (tg_may_shed(&context->core, all->prepass.last_drawn, urgency) ||
        (urgency == TG_DESPERATE && all->prepass.visit != context->gpu.visit)) {
        tg_gpu_destroy_texture(&context->gpu, &all->prepass.records);
    }
}

static bool relink(throng_context *context, tg_error *error) {
    tg_prepass *prepass = &crowds_of(context)->prepass;
    return tg_link_prepass(&context->gpu, prepass, prepass->programs[TG_PROP_PREPASS].object.name != 0, error);
}

static throng_crowd create(throng_context *context, throng_model model, uint32_t carriers, const char *function) {
    const throng_allocator *allocator = &context->core.allocator;
    if (!tg_model_for(&context->resident, model, function)) {
        return (throng_crowd){0};
    }
    tg_error error;
    if (!tg_require_crowd_programs(context, &error)) {
        tg_report_in(&context->core, function, &error);
        return (throng_crowd){0};
    }
    tg_crowds *all = TG_OR(crowds_of(context), tg_alloc_zeroed(allocator, 1, sizeof *all));
    if (all) {
        context->extensions[TG_EXTENSION_CROWDS] =
            (tg_extension){all, end_frame, release_crowds, .shed = shed_crowds, .restore = relink};
    }
    if (all && !tg_link_prepass(&context->gpu, &all->prepass, carriers != 0, &error)) {
        tg_report_in(&context->core, function, &error);
        return (throng_crowd){0};
    }
    tg_crowd *crowd = all ? tg_alloc(allocator, 1, sizeof *crowd) : NULL;
    uint32_t id = crowd && TG_RESERVE(allocator, &all->slots, all->handles.slots.count + 1)
                      ? tg_handle_take(allocator, &all->handles)
                      : 0;
    if (!id) {
        tg_free(allocator, crowd);
        tg_report_memory(&context->core, function);
        return (throng_crowd){0};
    }
    *crowd = (tg_crowd){.id = id, .context = context, .model = model, .prepass = &all->prepass, .carriers = carriers};
    all->slots.count = all->handles.slots.count;
    all->slots.items[tg_handle_index(id)] = crowd;
    return (throng_crowd){id};
}

throng_crowd throng_create_crowd(throng_context *context, throng_model model) {
    return create(context, model, 0, __func__);
}

throng_crowd throng_create_props(throng_context *context, throng_model model, throng_crowd carriers) {
    const tg_crowd *found = tg_crowd_for(context, carriers, __func__);
    if (found && found->carriers) {
        tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: props cannot carry props", __func__);
    }
    return found && !found->carriers ? create(context, model, carriers.id, __func__) : (throng_crowd){0};
}

throng_result throng_destroy_crowd(throng_context *context, throng_crowd crowd) {
    tg_crowd *found = tg_crowd_for(context, crowd, __func__);
    if (!found) {
        return THRONG_ERROR_HANDLE;
    }
    free_crowd(context, found);
    tg_gpu_leave(&context->gpu);
    return THRONG_OK;
}

throng_crowd_stats throng_get_crowd_stats(const throng_context *context, throng_crowd crowd) {
    const tg_crowd *found = tg_crowd_at(context, crowd.id);
    return found ? found->stats : (throng_crowd_stats){0};
}
