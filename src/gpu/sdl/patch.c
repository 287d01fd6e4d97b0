/* Applies scattered changes to a table, in the GPU's command stream. */
#include "gpu/sdl/device.h"

/* SDL puts a barrier on each side of every upload, so beyond this many runs of texels one dispatch scatters them. */
enum { MOST_UPLOADED_RUNS = 8, GROUP_SIZE = 64, PATCH_BYTES = sizeof(tg_texel) + sizeof(uint32_t) };

_Static_assert(TG_MOST_PATCHES *PATCH_BYTES <= TG_SDL_STAGING_BYTES, "they are staged at once");

bool tg_sdl_link_scatter(tg_sdl *sdl, tg_error *error) {
    tg_compiled_stage stage;
    if (!tg_get_scatter_shader(sdl->gpu->allocator, sdl->shader_format, &stage, error)) {
        return false;
    }
    const SDL_GPUComputePipelineCreateInfo info = {.code_size = stage.size,
                                                   .code = stage.code,
                                                   .entrypoint = tg_entry_point(sdl->shader_format),
                                                   .format = tg_sdl_shader_format(sdl),
                                                   .num_readonly_storage_buffers = 1,
                                                   .num_readwrite_storage_buffers = 1,
                                                   .num_uniform_buffers = 1,
                                                   .threadcount_x = GROUP_SIZE,
                                                   .threadcount_y = 1,
                                                   .threadcount_z = 1};
    sdl->scatter = sdl->api.CreateGPUComputePipeline(sdl->device, &info);
    tg_free(sdl->gpu->allocator, stage.code);
    if (!sdl->scatter) {
        tg_sdl_fail(sdl, "make a compute pipeline");
    }
    sdl->patches =
        tg_sdl_new_buffer(sdl, SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ, (size_t)TG_MOST_PATCHES * PATCH_BYTES);
    return tg_gpu_check(sdl->gpu, error);
}

/* The threads run in no order, so a patch that a later one replaces gets no index. */
static void write_last_indices(tg_bits *patched, const tg_patches *patches, uint32_t *indices) {
    for (uint32_t i = patches->count; i-- > 0;) {
        const uint32_t index = patches->indices[i];
        indices[i] = tg_bits_has(patched, index) ? TG_NONE : index;
        tg_bits_add(patched, index);
    }
    for (uint32_t i = 0; i < patches->count; i++) {
        patched->words.items[patches->indices[i] / 64] = 0;
    }
}

static void scatter(tg_sdl *sdl, SDL_GPUBuffer *table, const tg_patches *patches) {
    const uint32_t size = patches->count * PATCH_BYTES;
    tg_texel *staged = tg_sdl_copy_pass(sdl) ? tg_sdl_begin_staging(sdl, size) : NULL;
    if (!staged) {
        return;
    }
    memcpy(staged, patches->texels, patches->count * sizeof *staged);
    write_last_indices(&sdl->patched, patches, (uint32_t *)(void *)(staged + patches->count));
    const SDL_GPUTransferBufferLocation source = tg_sdl_end_staging(sdl, size);
    sdl->api.UploadToGPUBuffer(sdl->copy_pass, &source, &(SDL_GPUBufferRegion){sdl->patches, 0, size}, false);
    sdl->gpu->bytes_uploaded += patches->count * sizeof(uint32_t);

    SDL_GPUCommandBuffer *commands = tg_sdl_between_passes(sdl);
    SDL_GPUComputePass *pass =
        sdl->api.BeginGPUComputePass(commands, NULL, 0, &(SDL_GPUStorageBufferReadWriteBinding){.buffer = table}, 1);
    if (!pass) {
        tg_sdl_fail(sdl, "begin a compute pass");
        return;
    }
    const tg_std140_uvec4 count = {patches->count};
    sdl->api.BindGPUComputePipeline(pass, sdl->scatter);
    sdl->api.BindGPUComputeStorageBuffers(pass, 0, &sdl->patches, 1);
    sdl->api.PushGPUComputeUniformData(commands, 0, count, sizeof count);
    sdl->api.DispatchGPUCompute(pass, (patches->count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
    sdl->api.EndGPUComputePass(pass);
}

void tg_sdl_patch_table(tg_gpu *gpu, const tg_texture *table, const tg_patches *patches) {
    tg_sdl *sdl = gpu->state;
    SDL_GPUBuffer *buffer = tg_sdl_object_of(sdl, &table->object)->buffer;
    if (tg_patches_have_more_runs(patches, MOST_UPLOADED_RUNS)) {
        scatter(sdl, buffer, patches);
        return;
    }
    for (uint32_t start = 0, end = 0; start < patches->count; start = end) {
        end = tg_patches_run_end(patches, start);
        tg_sdl_upload_bytes(sdl, buffer, patches->indices[start] * sizeof(tg_texel), patches->texels + start,
                            (end - start) * sizeof(tg_texel));
    }
}
