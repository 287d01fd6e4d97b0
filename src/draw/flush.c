/* A flush, step by step: follow the stages, cull, sort, size the tables, supply the images, draw. */
#include "draw/host/paint.h"
#include "draw/renderer.h"
#include "draw/stage/view.h"

/* The shared tables are given back when they have been mostly idle this long. */
enum { SHRINK_FRAMES = 256 };

bool tg_renderer_create(throng_context *context, tg_error *error) {
    context->renderer = tg_alloc_zeroed(&context->allocator, 1, sizeof *context->renderer);
    if (!context->renderer) {
        return TG_FAIL_MEMORY(error);
    }
    context->renderer->combined.allocator = &context->allocator;
    return tg_require_variants(context, &tg_sprite_family, &tg_trial_features, 1, error);
}

void tg_renderer_destroy(throng_context *context) {
    tg_renderer *renderer = context->renderer;
    const throng_allocator *allocator = &context->allocator;
    if (!renderer) {
        return;
    }
    while (renderer->lists.count) {
        throng_destroy_list(renderer->lists.items[renderer->lists.count - 1]);
    }
    if (TG_HOSTED(&context->gpu)) {
        tg_easel_destroy(allocator, renderer->easel);
    }
    tg_cast_release(context);
    tg_gpu_destroy_texture(&context->gpu, &renderer->records);
    tg_gpu_destroy_buffer(&context->gpu, &renderer->order);
    tg_kept_storage_release(allocator, &renderer->kept_storage);
    tg_sorter_release(allocator, &renderer->sorter);
    tg_arrivals_release(allocator, &renderer->arrivals);
    tg_recording_release(&renderer->combined);
    TG_RELEASE(allocator, &renderer->lists);
    TG_RELEASE(allocator, &renderer->page_images);
    TG_RELEASE(allocator, &renderer->seen);
    TG_RELEASE(allocator, &renderer->piece_seen);
    TG_RELEASE(allocator, &renderer->states);
    TG_RELEASE(allocator, &renderer->absentees);
    TG_RELEASE(allocator, &renderer->materials);
    TG_RELEASE(allocator, &renderer->indices);
    TG_RELEASE(allocator, &renderer->gathered);
    TG_RELEASE(allocator, &renderer->serials);
    tg_free(allocator, renderer);
}

void tg_renderer_end_frame(throng_context *context) {
    tg_renderer *renderer = context->renderer;
    tg_gpu *gpu = &context->gpu;
    if (context->frame % SHRINK_FRAMES != SHRINK_FRAMES - 1) {
        return;
    }
    if (renderer->most_records + TG_TABLE_WIDTH < tg_table_capacity(gpu, &renderer->records) / 4) {
        tg_gpu_destroy_texture(gpu, &renderer->records);
    }
    if (renderer->most_order + TG_TABLE_WIDTH < tg_gpu_bytes_of(gpu, &renderer->order.object) / sizeof(uint32_t) / 4) {
        tg_gpu_destroy_buffer(gpu, &renderer->order);
    }
    renderer->most_records = renderer->most_order = 0;
}

bool tg_flush_fail(tg_flush *flush, const tg_error *error) {
    /* Thousands of sprites may have the same fault, and the first is the one to leave as the last error. */
    tg_error first = flush->context->error;
    tg_report_error(flush->context, error->code, "%s%s",
                    strstr(error->message, ": ") ? "" : "throng_flush: ", error->message);
    if (flush->result) {
        flush->context->error = first;
    }
    flush->result = TG_OR(flush->result, error->code);
    return false;
}

bool tg_flush_out_of_memory(tg_flush *flush) {
    tg_error error;
    tg_set_error(&error, THRONG_ERROR_MEMORY, "throng_flush: out of memory");
    return tg_flush_fail(flush, &error);
}

bool tg_flush_lacks_room(tg_flush *flush, uint32_t image_slot) {
    const throng_context *context = flush->context;
    tg_error error;
    tg_set_error(&error, THRONG_ERROR_LIMIT,
                 "%s: image '%s': there is no room for it in the GPU budget of %zu bytes (the limit is "
                 "throng_budgets.gpu_bytes)",
                 context->art.images.items[image_slot].named.sheet->path,
                 tg_slot_image(&context->art, image_slot)->name, context->gpu.budget);
    return tg_flush_fail(flush, &error);
}

void tg_flush_check_gpu(tg_flush *flush) {
    tg_error error;
    if (!tg_gpu_check(&flush->context->gpu, &error)) {
        tg_prefix_error(&error, "throng_flush");
        tg_flush_fail(flush, &error);
    }
}

tg_checked_state tg_flush_check_state(tg_flush *flush, const tg_state *state) {
    tg_checked_state checked = {.checked = true, .style = {.material = state->material, .blend = state->blend}};
    const tg_material *material = tg_material_at(flush->context, state->material);
    tg_error error;
    if (!material) {
        tg_set_error(&error, THRONG_ERROR_HANDLE, "throng_flush: a sprite's material handle is stale");
    } else if (flush->target_slot && tg_material_samples(flush->context, material, flush->target_slot)) {
        tg_set_error(&error, THRONG_ERROR_ARGUMENT,
                     "throng_flush: %s samples the render target that it is drawn into, and a target cannot be drawn "
                     "into itself",
                     material->name);
    } else {
        checked.valid = true;
        checked.margin = material->text.margin;
    }
    if (!checked.valid) {
        tg_flush_fail(flush, &error);
    }
    if (state->has_scissor) {
        checked.style.has_scissor = true;
        checked.style.scissor =
            tg_camera_rows(&flush->camera, tg_pixels_within(state->scissor, flush->camera.display_scale));
    }
    return checked;
}

void tg_flush_use_style(tg_flush *flush, const tg_style *style) {
    tg_indices *materials = &flush->renderer->materials;
    if (flush->has_style && tg_same_style(style, &flush->style)) {
        return;
    }
    flush->mixed_styles |= flush->has_style;
    flush->has_style = true;
    flush->style = *style;
    uint32_t i = 0;
    while (i < materials->count && materials->items[i] != style->material.id) {
        i++;
    }
    /* Unlisted, its textures are still found quad by quad. */
    if (style->material.id && i == materials->count &&
        !TG_PUSH(&flush->context->allocator, materials, style->material.id)) {
        flush->own_textures = true;
    }
}

bool tg_flush_track_slots(tg_flush *flush) {
    tg_renderer *renderer = flush->renderer;
    uint32_t count = (flush->context->art.images.count + 7) / 8 * 8;
    if (count <= renderer->seen.count) {
        return true;
    }
    if (!TG_RESERVE(&flush->context->allocator, &renderer->seen, count)) {
        return tg_flush_out_of_memory(flush);
    }
    memset(renderer->seen.items + renderer->seen.count, 0, count - renderer->seen.count);
    renderer->seen.count = count;
    return true;
}

static void report_lost_sprites(tg_flush *flush) {
    tg_error error;
    if (flush->recording->failure == THRONG_ERROR_MEMORY) {
        tg_set_error(&error, THRONG_ERROR_MEMORY, "throng_flush: sprites were lost, for lack of memory to record them");
    } else {
        tg_set_error(&error, THRONG_ERROR_LIMIT,
                     "throng_flush: sprites were lost: a list holds 2^30 sprites, 256 MiB of their shapes and custom "
                     "data, and %d different sets of material, blend mode, pivot and scissor",
                     TG_TAG_STATE);
    }
    tg_flush_fail(flush, &error);
}

static bool draw_all(tg_flush *flush) {
    throng_context *context = flush->context;
    tg_renderer *renderer = flush->renderer;
    renderer->seen.count = renderer->states.count = renderer->materials.count = renderer->serials.count = 0;
    if (!tg_flush_track_slots(flush) || !tg_follow_stages(flush) || !tg_cull(flush)) {
        return false;
    }
    if (flush->recording->failure) {
        report_lost_sprites(flush);
    }
    tg_ranks ranks = {flush->kept.depths, flush->kept.layers, flush->kept.count};
    if (ranks.depths && !tg_sort(&context->allocator, context->jobs, &renderer->sorter, ranks, &flush->order)) {
        return tg_flush_out_of_memory(flush);
    }
    if (TG_HOSTED(&context->gpu)) {
        return tg_supply_images(flush) && tg_paint_for_host(flush);
    }
    tg_emit_plan plan;
    return tg_plan_emit(flush, &plan) && tg_supply_images(flush) && tg_emit(flush, &plan);
}

throng_result throng_flush(throng_list *list) {
    throng_context *context = list->context;
    tg_flush flush = {.context = context,
                      .renderer = context->renderer,
                      .list = list,
                      .recording = &list->recording,
                      .all_flags = UINT32_MAX};
    context->counts.sprites += tg_recorded(&list->recording);
    list->batches.count = list->explained.count = 0;
    flush.result = list->begun
                       ? tg_camera_prepare(context, &list->view, __func__, &flush.camera)
                       : tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: throng_begin was never called", __func__);
    if (flush.result == THRONG_OK && flush.camera.viewport.width && flush.camera.viewport.height) {
        flush.target_slot = flush.camera.target ? flush.camera.target->content->image_slots[0] : 0;
        if (list->view.clear) {
            tg_camera_begin_pass(context, &flush.camera, &list->view.clear_color);
            tg_gpu_end_pass(&context->gpu);
            tg_flush_check_gpu(&flush);
        }
        context->upload_failure = THRONG_OK;
        draw_all(&flush);
        flush.result = TG_OR(flush.result, context->upload_failure);
    }
    tg_atlas_end_pass(&context->atlas);
    tg_gpu_leave(&context->gpu);
    tg_recording_clear(&list->recording);
    list->stages.count = 0;
    return flush.result;
}
