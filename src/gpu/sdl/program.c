/* Makes a program's shaders, and gives them a draw's textures, tables and uniforms. */
#include "gpu/sdl/device.h"

static SDL_GPUShader *create_shader(tg_sdl *sdl, const tg_compiled_stage *stage, bool vertex) {
    const tg_stage_layout *layout = &stage->layout;
    const SDL_GPUShaderCreateInfo info = {.code_size = stage->size,
                                          .code = stage->code,
                                          .entrypoint = tg_entry_point(sdl->shader_format),
                                          .format = tg_sdl_shader_format(sdl),
                                          .stage = vertex ? SDL_GPU_SHADERSTAGE_VERTEX : SDL_GPU_SHADERSTAGE_FRAGMENT,
                                          .num_samplers = layout->sampler_count,
                                          .num_storage_textures = layout->texture_count,
                                          .num_storage_buffers = layout->buffer_count,
                                          .num_uniform_buffers = layout->uniform_count};
    SDL_GPUShader *shader = sdl->api.CreateGPUShader(sdl->device, &info);
    return shader ? shader : tg_sdl_fail(sdl, "make a shader");
}

/* The program is kept by its name, so that starting again can release it. */
uint32_t tg_sdl_create_program(tg_gpu *gpu, const tg_program_source *source, const char *preamble, void **state,
                               tg_error *error) {
    tg_sdl *sdl = gpu->state;
    tg_compiled_program compiled;
    *state = NULL;
    if (!tg_get_compiled_program(gpu->allocator, source, preamble, sdl->shader_format, &compiled, error)) {
        return 0;
    }
    tg_sdl_program *program =
        tg_alloc_zeroed(gpu->allocator, 1, sizeof *program + source->loose_count * sizeof(tg_loose_place));
    bool made = program != NULL;
    for (size_t i = 0; made && i < TG_STAGES; i++) {
        program->layouts[i] = compiled.stages[i].layout;
        program->shaders[i] = create_shader(sdl, &compiled.stages[i], i == TG_VERTEX_STAGE);
        made = program->shaders[i] != NULL;
    }
    tg_compiled_program_release(gpu->allocator, &compiled);
    const uint32_t name = tg_sdl_add_object(sdl, (tg_sdl_object){.program = program});
    if (made && name) {
        program->block_bytes = source->uniforms.bytes;
        program->loose_count = source->loose_count;
        (void)tg_place_loose_uniforms(source, program->loose);
        return name;
    }
    if (name) {
        tg_sdl_destroy_object(gpu, name);
    }
    return tg_gpu_check(gpu, error) && TG_FAIL_MEMORY(error);
}

/* ---- Binding ---- */

static bool is_live(const tg_sdl *sdl, const tg_texture *texture) {
    return texture && tg_gpu_has(sdl->gpu, &texture->object);
}

static bool is_drawn_into(const tg_sdl *sdl, const SDL_GPUTexture *texture) {
    const throng_sdl_gpu_frame *targets = &sdl->pass.targets;
    bool found = texture == targets->depth.texture || texture == targets->resolve;
    for (size_t i = 0; i < TG_SDL_COLORS && targets->colors[i].texture; i++) {
        found = found || texture == targets->colors[i].texture;
    }
    return found;
}

/* No pass can sample what it draws into, as a material would its own shadow map. Nor does a draw of depth alone get one
 * on GL. */
static SDL_GPUTextureSamplerBinding sampler_for(const tg_sdl *sdl, const tg_draw *draw, tg_binding binding,
                                                uint32_t type) {
    const bool shadow = tg_sdl_is_shadow(type);
    SDL_GPUTextureSamplerBinding found = {0};
    if (binding.sampling & TG_SAMPLE_HOST) {
        const throng_host_sampler host = tg_host_sampler_of(draw, binding);
        found.texture = shadow && draw->pipeline.no_color ? NULL : tg_sdl_pointer(host.texture);
        found.sampler = host.sampler ? tg_sdl_pointer(host.sampler)
                        : shadow     ? sdl->shadow_sampler
                                     : sdl->samplers[TG_SAMPLE_LINEAR | TG_SAMPLE_MIPS];
    } else if (is_live(sdl, binding.texture)) {
        found = (SDL_GPUTextureSamplerBinding){tg_sdl_texture(sdl, binding.texture), sdl->samplers[binding.sampling]};
    }
    return found.texture && !is_drawn_into(sdl, found.texture)
               ? found
               : (SDL_GPUTextureSamplerBinding){sdl->null_textures[type],
                                                shadow ? sdl->failing_sampler : sdl->samplers[0]};
}

static void bind_textures(const tg_sdl *sdl, const tg_stage_layout *layout, const tg_draw *draw, bool vertex) {
    const tg_sdl_api *api = &sdl->api;
    SDL_GPUTextureSamplerBinding samplers[TG_STAGE_SAMPLERS];
    SDL_GPUTexture *textures[TG_STAGE_TEXTURES];
    SDL_GPUBuffer *buffers[TG_STAGE_BUFFERS];
    for (uint32_t i = 0; i < layout->sampler_count; i++) {
        samplers[i] = sampler_for(sdl, draw, draw->textures[layout->samplers[i]], layout->sampler_types[i]);
    }
    for (uint32_t i = 0; i < layout->texture_count; i++) {
        const tg_texture *table = draw->textures[layout->textures[i]].texture;
        textures[i] = is_live(sdl, table) ? tg_sdl_texture(sdl, table) : sdl->null_table_texture;
    }
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const tg_texture *table = draw->textures[layout->buffers[i]].texture;
        buffers[i] = is_live(sdl, table) ? tg_sdl_object_of(sdl, &table->object)->buffer : sdl->null_table;
    }
    if (layout->sampler_count) {
        (vertex ? api->BindGPUVertexSamplers : api->BindGPUFragmentSamplers)(sdl->render_pass, 0, samplers,
                                                                             layout->sampler_count);
    }
    if (layout->texture_count) {
        (vertex ? api->BindGPUVertexStorageTextures
                : api->BindGPUFragmentStorageTextures)(sdl->render_pass, 0, textures, layout->texture_count);
    }
    if (layout->buffer_count) {
        (vertex ? api->BindGPUVertexStorageBuffers : api->BindGPUFragmentStorageBuffers)(sdl->render_pass, 0, buffers,
                                                                                         layout->buffer_count);
    }
}

static void push(const tg_sdl *sdl, size_t stage, uint32_t slot, const void *bytes, uint32_t size) {
    (stage == TG_VERTEX_STAGE ? sdl->api.PushGPUVertexUniformData
                              : sdl->api.PushGPUFragmentUniformData)(tg_sdl_commands(sdl), slot, bytes, size);
}

/* SDL refuses a viewport that hangs over the targets, so it is given `bounds`, and the vertices make up for that. */
static void describe_crop(tg_area viewport, tg_area bounds, float crop[4]) {
    crop[0] = (float)(viewport.width - bounds.width) / (float)bounds.width;
    crop[1] = (float)(viewport.height - bounds.height) / (float)bounds.height;
    crop[2] = (float)((2.0 * viewport.x + viewport.width - 2.0 * bounds.x - bounds.width) / bounds.width);
    crop[3] = (float)((2.0 * viewport.y + viewport.height - 2.0 * bounds.y - bounds.height) / bounds.height);
}

static tg_stage_uniforms stage_uniforms(const tg_sdl *sdl, const tg_stage_layout *layout, const tg_draw *draw) {
    const bool zero_to_one = sdl->pass.rules.zero_to_one;
    tg_stage_uniforms uniforms = {.depth = {zero_to_one ? 1 : 0.5F, zero_to_one ? 0 : 0.5F}};
    describe_crop(sdl->pass.viewport, sdl->pass.bounds, uniforms.crop);
    for (uint32_t i = 0; i < layout->buffer_count; i++) {
        const tg_texture *table = draw->textures[layout->buffers[i]].texture;
        uniforms.last_texels[i] = is_live(sdl, table) ? table->width * table->height - 1 : 0;
    }
    return uniforms;
}

/* To each stage that reads the slot. */
static void push_to_both(const tg_sdl *sdl, const tg_sdl_program *program, uint32_t slot, const void *bytes,
                         uint32_t size) {
    for (size_t stage = 0; stage < TG_STAGES; stage++) {
        if (program->layouts[stage].uniforms_read >> slot & 1) {
            push(sdl, stage, slot, bytes, size);
        }
    }
}

void tg_sdl_bind_resources(tg_sdl *sdl, const tg_sdl_program *program, const tg_draw *draw) {
    uint32_t read = 0;
    for (size_t stage = 0; stage < TG_STAGES; stage++) {
        const tg_stage_layout *layout = &program->layouts[stage];
        bind_textures(sdl, layout, draw, stage == TG_VERTEX_STAGE);
        if (layout->uniforms_read >> TG_STAGE_SLOT & 1) {
            const tg_stage_uniforms uniforms = stage_uniforms(sdl, layout, draw);
            push(sdl, stage, TG_STAGE_SLOT, &uniforms, sizeof uniforms);
        }
        read |= layout->uniforms_read;
    }
    push_to_both(sdl, program, TG_BLOCK_SLOT, draw->uniforms, program->block_bytes);
    for (uint32_t block = 0; read >> (TG_LOOSE_SLOT + block); block++) {
        uint8_t bytes[TG_LOOSE_BLOCK_BYTES];
        const uint32_t size =
            tg_fill_loose_block(program->loose, program->loose_count, block, draw->loose_values, bytes);
        push_to_both(sdl, program, TG_LOOSE_SLOT + block, bytes, size);
    }
}
