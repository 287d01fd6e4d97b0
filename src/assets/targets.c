/* Render targets. */
#include "assets/targets.h"

#include "assets/context.h"
#include "base/color.h"

bool tg_target_prepare(throng_context *context, tg_sheet_slot *target, tg_error *error) {
    static const float transparent[4] = {0};
    tg_gpu *gpu = &context->gpu;
    tg_texture *texture = &target->target;
    if (tg_gpu_has(gpu, &texture->object)) {
        return true;
    }
    if (!tg_gpu_create_texture(gpu, texture, error)) {
        return TG_FAIL_IN(error, "%s", target->path);
    }
    tg_gpu_begin_pass(gpu, &(tg_pass){.target = texture, .viewport = tg_texture_area(texture), .clear = transparent});
    tg_gpu_end_pass(gpu);
    if (!tg_gpu_check(gpu, error)) {
        tg_gpu_destroy_texture(gpu, texture);
        return TG_FAIL_IN(error, "%s", target->path);
    }
    return true;
}

throng_image throng_create_target(throng_context *context, int width, int height) {
    uint32_t largest = context->desc.max_texture_size;
    if (width <= 0 || height <= 0 || (uint32_t)TG_MAX(width, height) > largest) {
        tg_report_error(context, width <= 0 || height <= 0 ? THRONG_ERROR_ARGUMENT : THRONG_ERROR_UNSUPPORTED,
                        "%s: the size is %d x %d, but a side must be from 1 to %u", __func__, width, height, largest);
        return (throng_image){0};
    }
    tg_error error;
    uint32_t slot = tg_add_gpu_only_image(context, TG_SHEET_TARGET, "a render target", width, height, &error);
    if (slot != TG_NONE) {
        tg_sheet_slot *sheet = context->art.images.items[slot].named.sheet;
        sheet->target = (tg_texture){.format = tg_gpu_color_format(&context->gpu),
                                     .width = (uint32_t)width,
                                     .height = (uint32_t)height,
                                     .is_target = true};
        if (!tg_target_prepare(context, sheet, &error)) {
            tg_sheet_remove(context, sheet);
            slot = TG_NONE;
        }
    }
    tg_gpu_leave(&context->gpu);
    if (slot == TG_NONE) {
        tg_report(context, &error);
        return (throng_image){0};
    }
    return (throng_image){tg_handle_at(&context->art.image_handles, slot)};
}

tg_sheet_slot *tg_target_for(throng_context *context, throng_image target, const char *function) {
    if (!tg_handle_is_live(&context->art.image_handles, target.id)) {
        tg_report_bad_handle(context, function, "target", target.id);
        return NULL;
    }
    tg_error error;
    tg_sheet_slot *sheet = context->art.images.items[tg_handle_index(target.id)].named.sheet;
    if (sheet->role != TG_SHEET_TARGET) {
        tg_report_error(context, THRONG_ERROR_ARGUMENT, "%s: %s is not a render target", function, sheet->path);
        return NULL;
    }
    if (!tg_target_prepare(context, sheet, &error)) {
        tg_report(context, &error);
        return NULL;
    }
    return sheet;
}

throng_result throng_read_target(throng_context *context, throng_image target, void *pixels) {
    tg_gpu *gpu = &context->gpu;
    const tg_sheet_slot *sheet = tg_target_for(context, target, __func__);
    if (sheet) {
        tg_gpu_read_texture(gpu, &sheet->target, pixels);
    }
    tg_gpu_leave(gpu);
    tg_error error;
    if (!tg_gpu_check(gpu, &error)) {
        return tg_report_error(context, error.code, "%s: %s", __func__, error.message);
    }
    if (sheet) {
        tg_unpremultiply(pixels, (size_t)sheet->target.width * sheet->target.height, gpu->linear_blending);
    }
    return sheet ? THRONG_OK : context->error.code;
}
