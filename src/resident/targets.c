/* Images that are one texture and have no pixels elsewhere: render targets, and textures of the host's. */
#include "resident/targets.h"

#include "base/color.h"

static const char target_name[] = "a render target";

bool tg_target_prepare(tg_resident *resident, tg_target *target, tg_error *error) {
    static const float transparent[4] = {0};
    tg_gpu *gpu = resident->gpu;
    tg_texture *texture = &target->texture;
    if (tg_gpu_has(gpu, &texture->object)) {
        return true;
    }
    if (texture->borrowed) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "it was lost with the GPU's context; call throng_update_host_image");
    }
    target->depth_cleared = false;
    if (tg_gpu_create_texture(gpu, texture, error) &&
        (!target->depth.width || tg_gpu_create_texture(gpu, &target->depth, error))) {
        tg_pass pass = tg_target_pass(target);
        pass.clear = transparent;
        tg_gpu_begin_pass(gpu, &pass);
        tg_gpu_end_pass(gpu);
        if (tg_gpu_check(gpu, error)) {
            return true;
        }
    }
    tg_gpu_destroy_texture(gpu, texture);
    tg_gpu_destroy_texture(gpu, &target->depth);
    return TG_FAIL_IN(error, "%s", resident->images.items[target->slot].sheet->path);
}

tg_pass tg_target_pass(const tg_target *target) {
    return target ? (tg_pass){.target = &target->texture,
                              .depth = target->depth.width ? &target->depth : NULL,
                              .viewport = tg_texture_area(&target->texture)}
                  : (tg_pass){0};
}

bool tg_check_target_size(int width, int height, uint32_t largest, tg_error *error) {
    return (width > 0 && height > 0 && (uint32_t)TG_MAX(width, height) <= largest) ||
           TG_FAIL(error, width <= 0 || height <= 0 ? THRONG_ERROR_ARGUMENT : THRONG_ERROR_UNSUPPORTED,
                   "the size is %d x %d, but a side must be from 1 to %u", width, height, largest);
}

throng_image tg_add_target_image(tg_resident *resident, const char *name, const tg_texture *texture, bool has_depth,
                                 const char *function) {
    tg_error error;
    uint32_t slot = tg_add_gpu_only_image(resident->registry, TG_SHEET_TARGET, name, (int32_t)texture->width,
                                          (int32_t)texture->height, &error);
    if (slot != TG_NONE) {
        tg_target *target = resident->images.items[slot].target = tg_alloc(resident->allocator, 1, sizeof *target);
        if (target) {
            *target = (tg_target){.texture = *texture, .slot = slot};
            if (has_depth) {
                target->depth = (tg_texture){.format = TG_DEPTH24, .width = texture->width, .height = texture->height};
            }
        }
        if (target ? !tg_target_prepare(resident, target, &error)
                   : !TG_FAIL(&error, THRONG_ERROR_MEMORY, "%s: out of memory", function)) {
            tg_sheet_remove(resident->registry, resident->registry->images.items[slot].sheet);
            slot = TG_NONE;
        }
    }
    tg_gpu_leave(resident->gpu);
    if (slot == TG_NONE) {
        tg_report(resident->core, &error);
        return (throng_image){0};
    }
    return (throng_image){tg_handle_at(&resident->registry->images.handles, slot)};
}

tg_target *tg_find_target(tg_resident *resident, throng_image image, bool borrowed, const char *function) {
    if (!tg_handle_is_live(&resident->registry->images.handles, image.id)) {
        tg_report_bad_handle(resident->core, function, borrowed ? "image" : "target", image.id);
        return NULL;
    }
    const tg_sheet_slot *sheet = resident->registry->images.items[tg_handle_index(image.id)].sheet;
    tg_target *found =
        sheet->role == TG_SHEET_TARGET ? resident->images.items[sheet->content->image_slots[0]].target : NULL;
    if (!found || found->texture.borrowed != borrowed) {
        tg_report_error(resident->core, THRONG_ERROR_ARGUMENT, "%s: %s is not %s", function, sheet->path,
                        borrowed ? TG_HOST_TEXTURE_NAME : target_name);
        return NULL;
    }
    return found;
}

static throng_image create_target(throng_context *context, int width, int height, bool has_depth,
                                  const char *function) {
    tg_resident *resident = tg_resident_of(context);
    tg_error error;
    if (!tg_check_target_size(width, height, resident->core->desc.max_texture_size, &error) ||
        (has_depth && !tg_gpu_runs_shaders(resident->gpu, "a depth buffer", &error))) {
        tg_report_in(resident->core, function, &error);
        return (throng_image){0};
    }
    const tg_texture texture = {.format = tg_gpu_color_format(resident->gpu),
                                .width = (uint32_t)width,
                                .height = (uint32_t)height,
                                .is_target = true};
    return tg_add_target_image(resident, target_name, &texture, has_depth, function);
}

throng_image throng_create_target(throng_context *context, int width, int height) {
    return create_target(context, width, height, false, __func__);
}

throng_image throng_create_target_with_depth(throng_context *context, int width, int height) {
    return create_target(context, width, height, true, __func__);
}

tg_target *tg_live_target(tg_resident *resident, throng_image target, const char *function) {
    tg_error error;
    tg_target *found = tg_find_target(resident, target, false, function);
    if (found && !tg_target_prepare(resident, found, &error)) {
        tg_report(resident->core, &error);
        return NULL;
    }
    return found;
}

tg_target *tg_view_target(tg_resident *resident, const throng_view *view, bool needs_depth, const char *function) {
    tg_target *target = tg_live_target(resident, view->target, function);
    if (target && needs_depth && !target->depth.width) {
        tg_report_error(resident->core, THRONG_ERROR_ARGUMENT,
                        "%s: the target has no depth buffer; use throng_create_target_with_depth", function);
        return NULL;
    }
    if (target && needs_depth && !target->depth_cleared) {
        tg_pass pass = tg_target_pass(target);
        pass.clear_depth = target->depth_cleared = true;
        pass.rules = tg_view_rules(view);
        tg_gpu_begin_pass(resident->gpu, &pass);
        tg_gpu_end_pass(resident->gpu);
    }
    return target;
}

static throng_result read_target(tg_resident *resident, throng_image target, void *pixels, bool straight,
                                 const char *function) {
    tg_gpu *gpu = resident->gpu;
    const tg_target *found = tg_live_target(resident, target, function);
    if (found) {
        tg_gpu_read_texture(gpu, &found->texture, pixels);
    }
    tg_gpu_leave(gpu);
    tg_error error;
    if (!tg_gpu_check(gpu, &error)) {
        return tg_report_in(resident->core, function, &error);
    }
    if (found && straight) {
        tg_unpremultiply(pixels, (size_t)found->texture.width * found->texture.height, gpu->linear_blending);
    }
    return found ? THRONG_OK : resident->core->error.code;
}

throng_result throng_read_target(throng_context *context, throng_image target, void *pixels) {
    return read_target(tg_resident_of(context), target, pixels, true, __func__);
}

throng_result throng_read_target_premultiplied(throng_context *context, throng_image target, void *pixels) {
    return read_target(tg_resident_of(context), target, pixels, false, __func__);
}
