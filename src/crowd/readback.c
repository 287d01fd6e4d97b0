#include "crowd/readback.h"

#include "crowd/crowd.h"

/* Each vertex is drawn three times, as a point on a texel of its own: for its position, normal and tangent. */
enum { PARTS = 3 };

static bool draw_points(throng_context *context, tg_crowd *crowd, const tg_loaded_model *loaded,
                        const tg_buffer *instance_buffer, const tg_texture *target, throng_time now) {
    tg_gpu *gpu = &context->gpu;
    tg_material *plain = tg_material_at(&context->materials, (throng_material){0});
    tg_crowd_uniforms uniforms;
    tg_draw draw;
    tg_pose_next_batch(context, crowd, instance_buffer, 1, now, &(tg_span){0});
    if (!tg_init_crowd_draw(context, crowd, loaded, plain, TG_CROWD_READ_BACK, now, &uniforms, &draw)) {
        return false;
    }
    uniforms.screen[0] = (float)target->width;
    uniforms.screen[1] = (float)target->height;
    draw.pipeline.primitive = TG_POINTS;
    draw.count = loaded->model.vertices.count;
    draw.instances = PARTS;
    tg_gpu_begin_pass(gpu, &(tg_pass){.target = target, .viewport = tg_texture_area(target)});
    tg_gpu_draw(gpu, &draw);
    tg_gpu_end_pass(gpu);
    return true;
}

static bool fetch_points(tg_gpu *gpu, const tg_texture *target, uint32_t count, tg_point *points) {
    tg_texel *texels = tg_alloc_zeroed(gpu->allocator, tg_table_capacity(gpu, target), sizeof *texels);
    if (!texels) {
        return false;
    }
    tg_gpu_read_texture(gpu, target, texels);
    for (size_t i = 0; i < count; i++) {
        const tg_texel *parts = &texels[i * PARTS];
        points[i] = (tg_point){tg_vec3(parts[0].floats), tg_vec3(parts[1].floats), tg_vec3(parts[2].floats)};
    }
    tg_free(gpu->allocator, texels);
    return true;
}

throng_result tg_read_back_member(throng_context *context, throng_member member, throng_time now, tg_point *points) {
    tg_gpu *gpu = &context->gpu;
    uint32_t slot = 0;
    throng_result result = THRONG_ERROR_HANDLE;
    tg_crowd *crowd = tg_member_for(context, member, __func__, &slot);
    const tg_loaded_model *loaded = crowd ? tg_crowd_prepare(context, crowd, now, __func__, &result) : NULL;
    tg_texture target = {0};
    tg_buffer instance_buffer = {0};
    tg_error error;
    if (loaded && result == THRONG_OK) {
        uint32_t count = loaded->model.vertices.count;
        if (!tg_table_create_texture(gpu, &target, count * PARTS, &error) ||
            !tg_gpu_upload_buffer(gpu, &instance_buffer, &slot, sizeof slot, &error) ||
            !tg_reserve_records(context, crowd, 1, &error)) {
            result = tg_report(&context->core, &error);
        } else {
            result = !draw_points(context, crowd, loaded, &instance_buffer, &target, now) ? THRONG_ERROR_GPU
                     : fetch_points(gpu, &target, count, points)
                         ? THRONG_OK
                         : tg_report_error(&context->core, THRONG_ERROR_MEMORY, "out of memory");
        }
    }
    tg_gpu_destroy_texture(gpu, &target);
    tg_gpu_destroy_buffer(gpu, &instance_buffer);
    tg_gpu_leave(gpu);
    return !loaded && result == THRONG_OK ? THRONG_ERROR_PENDING : result;
}
