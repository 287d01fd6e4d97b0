/* The backend for SDL3's GPU API: its own objects, and the functions that its files share. */
#ifndef TG_GPU_SDL_DEVICE_H
#define TG_GPU_SDL_DEVICE_H

#include "base/bits.h"
#include "gpu/backend.h"
#include "gpu/compiled/compiled.h"

#include <throng/sdl_gpu.h>

enum { TG_SDL_COLORS = 8, TG_SDL_SAMPLER_TYPES = THRONG_SAMPLER_3D + 1, TG_SDL_STAGING_BYTES = 4 << 20 };

/* The game's own SDL, so that the library links none. */
typedef struct tg_sdl_api {
#define X(name) __typeof__(SDL_##name) *(name);
    THRONG_PRIVATE_SDL_GPU_FUNCTIONS(X)
#undef X
} tg_sdl_api;

/* ---- Objects ---- */

typedef struct tg_sdl_vertex_input {
    uint16_t strides[TG_MOST_VERTEX_BUFFERS]; /* 0 for a buffer that is not used */
    uint8_t per_instance[TG_MOST_VERTEX_BUFFERS];
    uint8_t buffers[TG_MOST_ATTRIBUTES], offsets[TG_MOST_ATTRIBUTES], words[TG_MOST_ATTRIBUTES];
} tg_sdl_vertex_input;

/* All that a pipeline is made from, but its shaders. It is compared as bytes, so start from zeroed ones. */
typedef struct tg_sdl_pipeline_key {
    float bias, slope_bias;
    tg_sdl_vertex_input input;
    uint8_t primitive, blending, faces; /* as in tg_pipeline */
    uint8_t written;                    /* a bit for each colour attachment */
    uint8_t color_formats[TG_SDL_COLORS], depth_format, samples;
    uint8_t depth_compare, depth_write;                        /* SDL_GPU_COMPAREOP_INVALID is no test */
    uint8_t stencil_compare, stencil_masks[2], stencil_ops[3]; /* the same */
} tg_sdl_pipeline_key;

typedef struct tg_sdl_pipeline {
    tg_sdl_pipeline_key key;
    SDL_GPUGraphicsPipeline *pipeline;
} tg_sdl_pipeline;

typedef struct tg_sdl_program {
    SDL_GPUShader *shaders[TG_STAGES];
    tg_stage_layout layouts[TG_STAGES];
    TG_ARRAY(tg_sdl_pipeline) pipelines; /* oldest first */
    uint32_t block_bytes, loose_count;
    tg_loose_place loose[];
} tg_sdl_program;

/* What a name stands for: one of the three, or none while it is free. */
typedef struct tg_sdl_object {
    SDL_GPUTexture *texture;
    SDL_GPUBuffer *buffer;
    tg_sdl_program *program;
    uint32_t next_free;
} tg_sdl_object;

/* ---- The device ---- */

/* The pass of gpu.h that is open, or was last. SDL's own pass begins with the first draw, so that clearing is its load
 * operation, and ends only when it must. */
typedef struct tg_sdl_pass {
    throng_sdl_gpu_frame targets; /* its `commands` is not used */
    tg_area viewport, bounds;     /* `bounds` is the part of the viewport that lies on the targets */
    tg_depth_stencil rules;
    bool clears_color, clears_depth; /* all of the attachment, and it has yet to be done */
    SDL_FColor clear_color;
    float clear_depth;
} tg_sdl_pass;

/* Uploads are laid end to end in one transfer buffer, which is cycled when it is full. */
typedef struct tg_sdl_staging {
    SDL_GPUTransferBuffer *buffer;
    uint32_t used;
    uint32_t cycles, most_cycles; /* in this frame, and in any */
    uint32_t quiet_frames;
} tg_sdl_staging;

typedef struct tg_sdl {
    tg_sdl_api api;
    tg_gpu *gpu;
    SDL_GPUDevice *device;
    tg_shader_format shader_format;
    SDL_GPUTextureFormat depth_format;

    throng_sdl_gpu_frame frame; /* the game's */
    throng_sdl_gpu_frame lent;  /* what a callback is shown */
    bool has_frame;
    SDL_GPUCommandBuffer *own_commands; /* only while the frame has none */

    /* At most one is open. */
    SDL_GPUCopyPass *copy_pass;
    SDL_GPURenderPass *render_pass;
    SDL_GPUGraphicsPipeline *bound_pipeline;
    tg_sdl_pass pass;

    /* All from here on is made again by tg_gpu_start. */
    TG_ARRAY(tg_sdl_object) objects; /* by name, less 1 */
    uint32_t first_free;

    /* None of these is counted in the budget. */
    tg_sdl_staging staging;
    SDL_GPUTexture *scratch; /* for copying within one layer */
    SDL_GPUComputePipeline *scatter;
    SDL_GPUBuffer *patches;
    tg_bits patched;
    tg_program clear_program;
    SDL_GPUSampler *samplers[2 * TG_SAMPLE_MIPS]; /* by TG_SAMPLE_* flags */
    SDL_GPUSampler *shadow_sampler, *failing_sampler;
    SDL_GPUTexture *null_textures[TG_SDL_SAMPLER_TYPES], *null_table_texture;
    SDL_GPUBuffer *null_table;
} tg_sdl;

static inline SDL_GPUShaderFormat tg_sdl_shader_format(const tg_sdl *sdl) {
    return sdl->shader_format == TG_MSL ? SDL_GPU_SHADERFORMAT_MSL : SDL_GPU_SHADERFORMAT_SPIRV;
}

static inline tg_sdl_object *tg_sdl_object_of(const tg_sdl *sdl, const tg_gpu_object *object) {
    return &sdl->objects.items[object->name - 1];
}

static inline void *tg_sdl_pointer(uint64_t handle) {
    return (void *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

static inline SDL_GPUTexture *tg_sdl_texture(const tg_sdl *sdl, const tg_texture *texture) {
    return texture->borrowed ? tg_sdl_pointer(texture->handle) : tg_sdl_object_of(sdl, &texture->object)->texture;
}

static inline bool tg_sdl_is_shadow(uint32_t sampler_type) {
    return sampler_type == THRONG_SAMPLER_2D_SHADOW || sampler_type == THRONG_SAMPLER_2D_ARRAY_SHADOW ||
           sampler_type == THRONG_SAMPLER_CUBE_SHADOW;
}

/* ---- commands.c ---- */

/* Leaves SDL's error for tg_gpu_check, unless an earlier one is waiting. Returns NULL. */
void *tg_sdl_fail(tg_sdl *sdl, const char *attempt);

/* The command buffer to record in, with no pass open or to come. NULL after a failure, as for the next two. */
SDL_GPUCommandBuffer *tg_sdl_between_passes(tg_sdl *sdl);
SDL_GPUCopyPass *tg_sdl_copy_pass(tg_sdl *sdl);
SDL_GPURenderPass *tg_sdl_render_pass(tg_sdl *sdl);

static inline SDL_GPUCommandBuffer *tg_sdl_commands(const tg_sdl *sdl) {
    return TG_OR(sdl->frame.commands, sdl->own_commands);
}

/* Ends SDL's pass, after any clearing that has yet to be done. */
void tg_sdl_settle(tg_sdl *sdl);

/* Submits Throng's own command buffer, if there is one. */
bool tg_sdl_submit(tg_sdl *sdl, bool wait);

void tg_sdl_leave(tg_gpu *gpu);
void tg_sdl_end_frame(tg_gpu *gpu);

/* ---- objects.c ---- */

/* Returns its name, or 0 after releasing it. */
uint32_t tg_sdl_add_object(tg_sdl *sdl, tg_sdl_object object);
void tg_sdl_destroy_object(tg_gpu *gpu, uint32_t name);

SDL_GPUTextureFormat tg_sdl_format(const tg_sdl *sdl, tg_texel_format format);
SDL_GPUTexture *tg_sdl_new_texture(tg_sdl *sdl, SDL_GPUTextureCreateInfo info);
SDL_GPUBuffer *tg_sdl_new_buffer(tg_sdl *sdl, SDL_GPUBufferUsageFlags usage, size_t size);
uint32_t tg_sdl_create_texture(tg_gpu *gpu, const tg_texture *texture);
uint32_t tg_sdl_create_buffer(tg_gpu *gpu, const tg_buffer *buffer);

/* ---- transfer.c ---- */

/* Room for up to TG_SDL_STAGING_BYTES, or NULL. Fill it, and then call tg_sdl_end_staging, which says where it is. */
void *tg_sdl_begin_staging(tg_sdl *sdl, uint32_t size);
SDL_GPUTransferBufferLocation tg_sdl_end_staging(tg_sdl *sdl, uint32_t size);

void tg_sdl_upload_bytes(tg_sdl *sdl, SDL_GPUBuffer *buffer, size_t offset, const void *bytes, size_t size);
void tg_sdl_upload_texels(tg_sdl *sdl, SDL_GPUTextureRegion region, size_t texel_bytes, const void *texels);

void tg_sdl_write_texture(tg_gpu *gpu, const tg_texture *texture, tg_texture_region region, const void *texels);
void tg_sdl_write_buffer(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size);
void tg_sdl_read_texture(tg_gpu *gpu, const tg_texture *texture, void *texels);
void tg_sdl_generate_mips(tg_gpu *gpu, const tg_texture *texture);
void tg_sdl_copy_texture(tg_gpu *gpu, const tg_texture *from, tg_texture_region source, const tg_texture *to,
                         tg_texture_region destination);

/* ---- patch.c ---- */

bool tg_sdl_link_scatter(tg_sdl *sdl, tg_error *error);
void tg_sdl_patch_table(tg_gpu *gpu, const tg_texture *table, const tg_patches *patches);

/* ---- program.c ---- */

uint32_t tg_sdl_create_program(tg_gpu *gpu, const tg_program_source *source, const char *preamble, void **state,
                               tg_error *error);

/* Gives the open render pass the draw's textures, tables and uniforms. */
void tg_sdl_bind_resources(tg_sdl *sdl, const tg_sdl_program *program, const tg_draw *draw);

/* ---- pipeline.c ---- */

/* For a draw in the current pass. */
void tg_sdl_describe_pipeline(const tg_sdl *sdl, const tg_pipeline *pipeline, tg_sdl_pipeline_key *key);

/* Makes it the first time. NULL after a failure. */
SDL_GPUGraphicsPipeline *tg_sdl_find_pipeline(tg_sdl *sdl, tg_sdl_program *program, const tg_sdl_pipeline_key *key);

/* ---- pass.c ---- */

void tg_sdl_begin_pass(tg_gpu *gpu, const tg_pass *pass);
void tg_sdl_draw(tg_gpu *gpu, const tg_draw *draw);
const void *tg_sdl_lend_target(tg_gpu *gpu, const tg_pass *whole);

#endif
