/* The life of a crowd, and getting one ready to draw. */
#include "crowd/crowd.h"

typedef struct crowds {
    tg_handles handles;
    TG_ARRAY(tg_crowd *) slots;
} crowds;

static crowds *crowds_of(const throng_context *context) {
    return context->extensions[TG_EXTENSION_CROWDS].state;
}

tg_crowd *tg_crowd_at(const throng_context *context, uint32_t id) {
    const crowds *all = crowds_of(context);
    return all && tg_handle_is_live(&all->handles, id) ? all->slots.items[tg_handle_index(id)] : NULL;
}

tg_crowd *tg_crowd_for(throng_context *context, throng_crowd crowd, const char *function) {
    tg_crowd *found = tg_crowd_at(context, crowd.id);
    if (!found) {
        tg_report_bad_handle(context, function, "crowd", crowd.id);
    }
    return found;
}

static void leave_gpu(tg_gpu *gpu, tg_crowd *crowd) {
    for (size_t i = 0; i < TG_RECORD_COUNT; i++) {
        tg_gpu_destroy_texture(gpu, &crowd->tables[i]);
    }
    for (size_t i = 0; i < TG_ROSTERS; i++) {
        tg_gpu_destroy_buffer(gpu, &crowd->rosters[i].buffer);
    }
}

static void free_crowd(throng_context *context, tg_crowd *crowd) {
    const throng_allocator *allocator = &context->allocator;
    crowds *all = crowds_of(context);
    all->slots.items[tg_handle_index(crowd->id)] = NULL;
    tg_handle_give_back(&all->handles, crowd->id);
    leave_gpu(&context->gpu, crowd);
    tg_patches_release(allocator, &crowd->patches);
    tg_handles_release(allocator, &crowd->handles);
    TG_RELEASE(allocator, &crowd->scratch);
    TG_RELEASE(allocator, &crowd->individuals);
    TG_RELEASE(allocator, &crowd->seats);
    TG_RELEASE(allocator, &crowd->extents);
    TG_RELEASE(allocator, &crowd->marked);
    TG_RELEASE(allocator, &crowd->order);
    TG_RELEASE(allocator, &crowd->chunks);
    TG_RELEASE(allocator, &crowd->levels);
    TG_RELEASE(allocator, &crowd->roster);
    tg_free(allocator, crowd);
}

static void release_crowds(throng_context *context) {
    crowds *all = crowds_of(context);
    for (uint32_t i = 0; i < all->slots.count; i++) {
        if (all->slots.items[i]) {
            free_crowd(context, all->slots.items[i]);
        }
    }
    tg_handles_release(&context->allocator, &all->handles);
    TG_RELEASE(&context->allocator, &all->slots);
    tg_free(&context->allocator, all);
}

static void end_frame(throng_context *context) {
    crowds *all = crowds_of(context);
    for (uint32_t i = 0; i < all->slots.count; i++) {
        tg_crowd *crowd = all->slots.items[i];
        if (!crowd) {
            continue;
        }
        crowd->draws_this_frame = 0;
        if (context->frame - crowd->last_drawn > context->desc.budgets.decay_frames) {
            leave_gpu(&context->gpu, crowd);
        }
    }
}

static void shed_crowds(throng_context *context, tg_urgency urgency) {
    crowds *all = crowds_of(context);
    for (uint32_t i = 0; i < all->slots.count; i++) {
        if (all->slots.items[i] && tg_may_shed(context, all->slots.items[i]->last_drawn, urgency)) {
            leave_gpu(&context->gpu, all->slots.items[i]);
        }
    }
}

throng_crowd throng_create_crowd(throng_context *context, throng_model model) {
    const throng_allocator *allocator = &context->allocator;
    if (!tg_model_for(context, model, __func__)) {
        return (throng_crowd){0};
    }
    tg_error error;
    if (!tg_require_crowd_programs(context, &error)) {
        tg_report_error(context, error.code, "%s: %s", __func__, error.message);
        return (throng_crowd){0};
    }
    crowds *all = TG_OR(crowds_of(context), tg_alloc_zeroed(allocator, 1, sizeof *all));
    if (all) {
        context->extensions[TG_EXTENSION_CROWDS] = (tg_extension){all, end_frame, release_crowds, shed_crowds};
    }
    tg_crowd *crowd = all ? tg_alloc(allocator, 1, sizeof *crowd) : NULL;
    uint32_t id = crowd && TG_RESERVE(allocator, &all->slots, all->handles.slots.count + 1)
                      ? tg_handle_take(allocator, &all->handles)
                      : 0;
    if (!id) {
        tg_free(allocator, crowd);
        tg_report_error(context, THRONG_ERROR_MEMORY, "%s: out of memory", __func__);
        return (throng_crowd){0};
    }
    *crowd = (tg_crowd){.id = id, .model = model};
    all->slots.count = all->handles.slots.count;
    all->slots.items[tg_handle_index(id)] = crowd;
    return (throng_crowd){id};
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

/* After a reload, or a new rule for falling back, any clip handle may mean another clip. */
static void settle_members(throng_context *context, tg_crowd *crowd, const tg_model_slot *slot,
                           const tg_loaded_model *loaded, throng_result *result) {
    if (crowd->settled_for != loaded || crowd->settled_revision != slot->sheet->revision) {
        crowd->settled_for = loaded;
        crowd->settled_revision = slot->sheet->revision;
        for (uint32_t i = 0; i < crowd->seats.count; i++) {
            tg_mark_member(crowd, i, 1 << TG_RECORD_MOTION | TG_MARK_BOX);
        }
    }
    for (uint32_t i = 0; i < crowd->marked.count; i++) {
        uint32_t member = crowd->marked.items[i];
        tg_seat *seat = &crowd->seats.items[member];
        const throng_individual *individual = &crowd->individuals.items[member];
        throng_result problem = THRONG_OK;
        if (seat->marks & 1 << TG_RECORD_MOTION) {
            tg_find_clips(context, slot, &individual->motion, seat->clips, &problem);
        }
        crowd->extents.items[member] = tg_extent_of(&loaded->model, individual, seat->clips);
        *result = TG_OR(*result, problem);
    }
}

tg_loaded_model *tg_crowd_prepare(throng_context *context, tg_crowd *crowd, const char *function,
                                  throng_result *result) {
    const tg_model_slot *slot;
    tg_error error = {THRONG_ERROR_MEMORY, "out of memory"};
    if (!tg_gpu_runs_shaders(&context->gpu, "a crowd", &error)) {
        *result = tg_report_error(context, error.code, "%s: %s", function, error.message);
        return NULL;
    }
    *result = tg_require_model(context, crowd->model, function, &slot);
    if (!slot || *result == THRONG_ERROR_PENDING) {
        *result = slot ? THRONG_OK : *result;
        return NULL;
    }
    tg_loaded_model *loaded = TG_OR(slot->loaded, tg_placeholder_model(context));
    crowd->last_drawn = context->frame;
    if (loaded) {
        settle_members(context, crowd, slot, loaded, result);
    }
    if (loaded && tg_settle_chunks(&context->allocator, crowd) && tg_model_prepare(context, loaded, &error) &&
        tg_send_records(&context->gpu, crowd, &loaded->model, &error)) {
        return loaded;
    }
    tg_prefix_error(&error, "%s", slot->asset.path);
    *result = tg_report(context, &error);
    return NULL;
}
