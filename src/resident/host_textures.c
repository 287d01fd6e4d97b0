/* The host's textures as images, and a target's texture for the host. */
#include "gpu/borrowed.h"
#include "resident/targets.h"

bool tg_target_convert(tg_gpu *gpu, tg_target *target, tg_error *error) {
    const bool exists = tg_gpu_has(gpu, &target->converted.object);
    if (!tg_needs_converting(&target->texture) || (exists && target->converted_in == gpu->visit)) {
        return true;
    }
    if (!exists) {
        target->converted = (tg_texture){
            .format = target->texture.format, .width = target->texture.width, .height = target->texture.height};
        if (!tg_gpu_create_texture(gpu, &target->converted, error)) {
            return false;
        }
    }
    target->converted_in = gpu->visit;
    tg_gpu_convert_texture(gpu, &target->texture, &target->converted);
    return true;
}

throng_result throng_get_target_texture(throng_context *context, throng_image target, throng_host_texture *texture) {
    tg_resident *resident = tg_resident_of(context);
    tg_error error;
    *texture = (throng_host_texture){0};
    if (!tg_gpu_runs_shaders(resident->gpu, __func__, &error)) {
        return tg_report(resident->core, &error);
    }
    const tg_target *found = tg_live_target(resident, target, __func__);
    if (found) {
        *texture = tg_gpu_lend_texture(resident->gpu, &found->texture);
    }
    tg_gpu_leave(resident->gpu);
    return found ? THRONG_OK : resident->core->error.code;
}

static bool borrow(tg_resident *resident, const throng_host_texture *from, tg_texture *texture, const char *function) {
    tg_gpu *gpu = resident->gpu;
    tg_error error;
    const bool borrowed = tg_gpu_runs_shaders(gpu, TG_HOST_TEXTURE_NAME, &error) &&
                          tg_check_target_size(from->width, from->height, gpu->caps.max_texture_size, &error) &&
                          tg_gpu_borrow_texture(gpu, from, texture, &error);
    tg_gpu_leave(gpu);
    if (!borrowed) {
        tg_report_in(resident->core, function, &error);
    }
    return borrowed;
}

throng_image throng_create_host_image(throng_context *context, const throng_host_texture *texture) {
    tg_resident *resident = tg_resident_of(context);
    tg_texture borrowed;
    return borrow(resident, texture, &borrowed, __func__)
               ? tg_add_target_image(resident, TG_HOST_TEXTURE_NAME, &borrowed, false, __func__)
               : (throng_image){0};
}

/* As a reload does, so that actors and what culls by the image's size follow. */
static bool resize(tg_sheet_registry *registry, tg_sheet_slot *slot, int32_t width, int32_t height, tg_error *error) {
    tg_sheet sheet;
    tg_sheet_init(&sheet, registry->allocator, &registry->core->desc.limits);
    tg_image *image = tg_sheet_add_image(&sheet, TG_HOST_TEXTURE_NAME, width, height, (tg_pixel_view){0}, error);
    if (image) {
        image->stored = image->opaque = (tg_area){0, 0, width, height};
        image->pivot = (throng_vec2){0, 0};
    }
    if (!image || !tg_sheet_finish(&sheet, error)) {
        tg_sheet_release(&sheet);
        return false;
    }
    return tg_sheet_install(registry, slot, &sheet, error);
}

throng_result throng_update_host_image(throng_context *context, throng_image image,
                                       const throng_host_texture *texture) {
    tg_resident *resident = tg_resident_of(context);
    tg_texture borrowed;
    tg_target *found =
        borrow(resident, texture, &borrowed, __func__) ? tg_find_target(resident, image, true, __func__) : NULL;
    if (!found) {
        return resident->core->error.code;
    }
    tg_error error;
    const bool same_size = borrowed.width == found->texture.width && borrowed.height == found->texture.height;
    if (!same_size || !tg_needs_converting(&borrowed)) {
        tg_gpu_destroy_texture(resident->gpu, &found->converted);
    }
    const bool fits = same_size || resize(resident->registry, resident->images.items[found->slot].sheet, texture->width,
                                          texture->height, &error);
    found->texture = fits ? borrowed : found->texture;
    tg_gpu_leave(resident->gpu);
    return fits ? THRONG_OK : tg_report_in(resident->core, __func__, &error);
}
