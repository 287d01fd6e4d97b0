#include "gpu/gpu.h"

bool tg_gpu_start(tg_gpu *gpu, tg_error *error) {
    gpu->epoch++;
    gpu->bytes = 0;
    return gpu->backend->start(gpu, error);
}

void tg_gpu_stop(tg_gpu *gpu) {
    tg_gpu_destroy_program(gpu, &gpu->scatter_program);
    tg_gpu_destroy_buffer(gpu, &gpu->scatter_buffer);
    gpu->backend->stop(gpu);
}

bool tg_gpu_check(tg_gpu *gpu, tg_error *error) {
    if (gpu->failure.code == THRONG_OK) {
        return true;
    }
    *error = gpu->failure;
    gpu->failure.code = THRONG_OK;
    return false;
}

bool tg_gpu_runs_shaders(const tg_gpu *gpu, const char *what, tg_error *error) {
    return !TG_HOSTED(gpu) ||
           TG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                   "%s needs Throng's shaders, so it works with throng_desc.gl_loader, and not with a renderer", what);
}

static size_t texel_bytes(tg_texel_format format) {
    return format == TG_RGBA32UI ? 16 : format == TG_RGBA16UI ? 8 : 4;
}

size_t tg_texture_bytes(const tg_texture *texture) {
    uint64_t texels = 0;
    for (uint32_t level = 0; level <= texture->mips; level++) {
        texels += (uint64_t)TG_OR(texture->width >> level, 1) * TG_OR(texture->height >> level, 1);
    }
    uint64_t bytes = texels * TG_OR(texture->layers, 1) * texel_bytes(texture->format);
    return (size_t)TG_MIN(bytes, SIZE_MAX);
}

static bool make_room(tg_gpu *gpu, size_t bytes, tg_error *error) {
    if (bytes > tg_gpu_room(gpu) && bytes <= gpu->budget) {
        tg_gpu_shed(gpu, TG_NEEDED);
    }
    if (bytes > tg_gpu_room(gpu) && bytes <= gpu->budget && gpu->reclaim) {
        gpu->reclaim(gpu->reclaim_user, bytes - tg_gpu_room(gpu));
    }
    if (bytes > tg_gpu_room(gpu) && bytes <= gpu->budget) {
        tg_gpu_shed(gpu, TG_DESPERATE);
    }
    return bytes <= tg_gpu_room(gpu) ||
           TG_FAIL(error, THRONG_ERROR_LIMIT,
                   "%zu more bytes do not fit the GPU budget of %zu (the limit is throng_budgets.gpu_bytes)", bytes,
                   gpu->budget);
}

static bool adopt(tg_gpu *gpu, tg_gpu_object *object, uint32_t name, tg_error *error) {
    if (!name) {
        return tg_gpu_check(gpu, error) &&
               TG_FAIL(error, THRONG_ERROR_GPU, "the driver could not allocate %zu bytes", object->bytes);
    }
    object->name = name;
    object->epoch = gpu->epoch;
    gpu->bytes += object->bytes;
    gpu->peak_bytes = TG_MAX(gpu->peak_bytes, gpu->bytes);
    return true;
}

bool tg_gpu_create_texture(tg_gpu *gpu, tg_texture *texture, tg_error *error) {
    texture->object = (tg_gpu_object){.bytes = tg_texture_bytes(texture)};
    if (texture->width > gpu->max_texture_size || texture->height > gpu->max_texture_size) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%u x %u is beyond the largest texture, %u x %u",
                       texture->width, texture->height, gpu->max_texture_size, gpu->max_texture_size);
    }
    return make_room(gpu, texture->object.bytes, error) &&
           adopt(gpu, &texture->object, gpu->backend->create_texture(gpu, texture), error);
}

bool tg_gpu_create_buffer(tg_gpu *gpu, tg_buffer *buffer, size_t size, tg_error *error) {
    buffer->object = (tg_gpu_object){.bytes = size};
    return make_room(gpu, size, error) && adopt(gpu, &buffer->object, gpu->backend->create_buffer(gpu, buffer), error);
}

bool tg_gpu_create_program(tg_gpu *gpu, tg_program *program, const tg_program_source *source, tg_error *error) {
    program->object = (tg_gpu_object){.name = gpu->backend->create_program(gpu, source, error), .epoch = gpu->epoch};
    return program->object.name != 0;
}

static void destroy(tg_gpu *gpu, tg_gpu_object *object, void (*by_name)(tg_gpu *gpu, uint32_t name)) {
    if (tg_gpu_has(gpu, object)) {
        by_name(gpu, object->name);
        gpu->bytes -= object->bytes;
    }
    *object = (tg_gpu_object){0};
}

void tg_gpu_destroy_texture(tg_gpu *gpu, tg_texture *texture) {
    destroy(gpu, &texture->object, gpu->backend->destroy_texture);
}

void tg_gpu_destroy_buffer(tg_gpu *gpu, tg_buffer *buffer) {
    destroy(gpu, &buffer->object, gpu->backend->destroy_buffer);
}

void tg_gpu_destroy_program(tg_gpu *gpu, tg_program *program) {
    destroy(gpu, &program->object, gpu->backend->destroy_program);
}

void tg_gpu_write_texture(tg_gpu *gpu, const tg_texture *texture, tg_region region, const void *texels) {
    gpu->bytes_uploaded += (uint64_t)region.area.width * (uint64_t)region.area.height * texel_bytes(texture->format);
    gpu->backend->write_texture(gpu, texture, region, texels);
}

void tg_gpu_write_buffer(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size) {
    gpu->bytes_uploaded += size;
    gpu->backend->write_buffer(gpu, buffer, bytes, size);
}
