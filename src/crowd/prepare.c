/* Brings a crowd up to date on the GPU, for drawing: its model and its tables, and those of a prop's carriers. */
#include "crowd/impostor/impostor.h"

static bool upload_paths(throng_context *context, tg_error *error) {
    if (!tg_heap_reserve(&context->gpu, &context->resident.art_table, error)) {
        return false;
    }
    tg_heap_send(&context->gpu, &context->resident.art_table);
    return true;
}

static throng_result upload(throng_context *context, tg_crowd *crowd, bool carries, const char *function) {
    tg_loaded_model *loaded = crowd->resolved_model;
    tg_error error;
    if ((!loaded->model.stacks.any_mapped || tg_require_crowd_programs(context, &error)) &&
        tg_model_prepare(&context->resident, loaded, &error) && tg_count_impostors(&context->gpu, crowd, &error) &&
        tg_upload_members(&context->gpu, crowd, &loaded->model, &error) &&
        (!crowd->mover_count || upload_paths(context, &error)) &&
        (!(carries || crowd->overlay_count) || tg_upload_skeleton(&context->gpu, crowd, &loaded->model, &error))) {
        return THRONG_OK;
    }
    tg_prefix_error(&error, "%s", tg_model_for(&context->resident, crowd->model, function)->asset.path);
    return tg_report(&context->core, &error);
}

tg_loaded_model *tg_crowd_prepare(throng_context *context, tg_crowd *crowd, throng_time now, const char *function,
                                  throng_result *result) {
    tg_error error;
    if (!tg_gpu_runs_shaders(&context->gpu, "a crowd", &error)) {
        *result = tg_report_in(&context->core, function, &error);
        return NULL;
    }
    tg_loaded_model *loaded = tg_update_crowd(context, crowd, now, function, result);
    if (!loaded) {
        return NULL;
    }
    tg_crowd *carriers = tg_crowd_at(context, crowd->carriers);
    throng_result uploaded = THRONG_OK;
    crowd->last_drawn = loaded->last_drawn = context->core.frame;
    if (carriers) {
        carriers->last_drawn = context->core.frame;
        uploaded = upload(context, carriers, true, function);
    }
    if (uploaded == THRONG_OK) {
        uploaded = upload(context, crowd, false, function);
    }
    *result = TG_OR(uploaded, *result);
    return uploaded == THRONG_OK ? loaded : NULL;
}
