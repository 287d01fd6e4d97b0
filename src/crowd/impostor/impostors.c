/* Turning a crowd's impostors on and off, and baking them ahead. */
#include "crowd/impostor/impostor.h"

void tg_evict_impostors(tg_gpu *gpu, tg_crowd *crowd) {
    tg_impostors *impostors = crowd->impostors;
    if (!impostors) {
        return;
    }
    tg_gpu_destroy_texture(gpu, &impostors->table);
    tg_gpu_destroy_texture(gpu, &impostors->order);
    tg_gpu_destroy_buffer(gpu, &impostors->indices);
    for (size_t i = 0; i < TG_INSTANCE_BUFFERS; i++) {
        tg_gpu_destroy_buffer(gpu, &impostors->run_buffers[i].buffer);
    }
}

void tg_free_impostors(throng_context *context, tg_crowd *crowd) {
    tg_impostors *impostors = crowd->impostors;
    if (impostors) {
        tg_evict_impostors(&context->gpu, crowd);
        tg_forget_strips(&context->gpu, impostors);
        TG_FREE_ALL(&context->core.allocator, impostors->members.items, impostors->runs.items, impostors->zones.items,
                    impostors);
    }
    crowd->impostors = NULL;
}

static const char *desc_error(const throng_impostor_desc *desc) {
    return desc->size < 8 || desc->size > 256               ? "the size must be from 8 to 256"
           : desc->directions < 4 || desc->directions > 128 ? "the directions must be from 4 to 128"
           : desc->fps > 120                                ? "the fps must be at most 120"
           : desc->outfits > 64                             ? "the outfits must be at most 64"
                                                            : NULL;
}

throng_result throng_enable_impostors(throng_context *context, throng_crowd crowd, const throng_impostor_desc *desc) {
    tg_crowd *found = tg_crowd_for(context, crowd, __func__);
    if (!found) {
        return THRONG_ERROR_HANDLE;
    }
    throng_impostor_desc given = desc ? *desc : (throng_impostor_desc){0};
    given = (throng_impostor_desc){TG_OR(given.size, 40),
                                   TG_OR(given.directions, 32),
                                   TG_OR(given.fps, 40),
                                   TG_OR(given.outfits, 4),
                                   TG_OR(given.gpu_bytes, context->gpu.budget / 4),
                                   given.gradual || context->core.desc.streaming};
    const char *problem = found->carriers ? "props have no impostors; end them with max_distance" : desc_error(&given);
    if (problem) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", __func__, problem);
    }
    tg_error error;
    tg_impostors *impostors = tg_alloc(&context->core.allocator, 1, sizeof *impostors);
    bool ready = (impostors || TG_FAIL_MEMORY(&error)) && tg_require_impostor_programs(context, &error);
    if (ready) {
        tg_free_impostors(context, found);
        *impostors = (tg_impostors){.desc = given};
        found->impostors = impostors;
    } else {
        tg_free(&context->core.allocator, impostors);
    }
    tg_gpu_leave(&context->gpu);
    return ready ? THRONG_OK : tg_report_in(&context->core, __func__, &error);
}

static uint32_t rings_between(float lowest, float highest) {
    const float quarter_turn = 1.5707963F;
    return (2U << tg_ring_at(TG_CLAMP(highest, -quarter_turn, quarter_turn))) -
           (1U << tg_ring_at(TG_CLAMP(lowest, -quarter_turn, quarter_turn)));
}

/* A clip that the model lacks is reported, and the rest are baked. */
static throng_result bake_ahead(throng_context *context, tg_crowd *crowd, const throng_clip *clips, size_t clip_count,
                                uint32_t rings, const char *function) {
    throng_result result;
    if (!tg_crowd_prepare(context, crowd, crowd->now, function, &result)) {
        return result;
    }
    const tg_model_slot *slot = tg_model_for(&context->resident, crowd->model, function);
    tg_error error;
    bool baked = true;
    tg_keep_played_sequences(crowd->impostors, rings);
    for (size_t i = 0; baked && i < clip_count; i++) {
        throng_result problem = THRONG_OK;
        uint32_t clip = tg_model_clip(&context->resident, slot, clips[i], &problem);
        baked = problem != THRONG_OK ||
                tg_keep_clip_sequences(&context->core.allocator, crowd->impostors, clip, rings) ||
                TG_FAIL_MEMORY(&error);
        result = TG_OR(result, problem);
    }
    return baked && tg_bake_kept_strips(context, crowd, &error)
               ? result
               : tg_report_error(&context->core, error.code, "%s: %s: %s", function, slot->asset.path, error.message);
}

throng_result throng_bake_impostors(throng_context *context, throng_crowd crowd, const throng_clip *clips,
                                    size_t clip_count, float lowest, float highest) {
    tg_crowd *found = tg_crowd_for(context, crowd, __func__);
    if (!found) {
        return THRONG_ERROR_HANDLE;
    }
    const char *problem = !found->impostors      ? "the crowd has no impostors; call throng_enable_impostors first"
                          : !(lowest <= highest) ? "lowest is above highest, or one is NaN"
                          : clip_count && !clips ? "clips is NULL"
                                                 : NULL;
    if (problem) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: %s", __func__, problem);
    }
    throng_result result = throng_wait_for_sheet(context, throng_model_sheet(found->model));
    if (result == THRONG_OK) {
        result = bake_ahead(context, found, clips, clip_count, rings_between(lowest, highest), __func__);
        tg_gpu_leave(&context->gpu);
    }
    return result;
}

throng_result throng_disable_impostors(throng_context *context, throng_crowd crowd) {
    tg_crowd *found = tg_crowd_for(context, crowd, __func__);
    if (found) {
        tg_free_impostors(context, found);
    }
    return found ? THRONG_OK : THRONG_ERROR_HANDLE;
}
