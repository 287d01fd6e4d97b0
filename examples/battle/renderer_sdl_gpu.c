/* The game's own renderer on SDL3's GPU API. Its passes and Throng's take turns in the frame's one command buffer. */
#include "battle.h"
#include "host_sdl_gpu.h"

#include <SDL3/SDL.h>

struct scenery {
    SDL_GPUDevice *device;
    throng_sdl_gpu_attachment shadow_map;
    SDL_GPUSampler *shadow_sampler;
    SDL_GPUGraphicsPipeline *casting, *lit;
};

/* The build has compiled each file of shaders/ for Vulkan and, where it could, for Metal. */
static SDL_GPUShader *load_shader(SDL_GPUDevice *device, const char *name, SDL_GPUShaderCreateInfo info) {
    const bool spirv = SDL_GetGPUShaderFormats(device) & SDL_GPU_SHADERFORMAT_SPIRV;
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s/%s.%s", BATTLE_SHADERS_DIR, name, spirv ? "spv" : "metal");
    void *code = SDL_LoadFile(path, &info.code_size);
    info.code = code;
    info.format = spirv ? SDL_GPU_SHADERFORMAT_SPIRV : SDL_GPU_SHADERFORMAT_MSL;
    info.entrypoint = spirv ? "main" : "main0";
    SDL_GPUShader *shader = code ? SDL_CreateGPUShader(device, &info) : NULL;
    SDL_free(code);
    return shader;
}

/* `picture` is NULL for the one that casts shadows. */
static SDL_GPUGraphicsPipeline *make_pipeline(const renderer *r, const SDL_GPUColorTargetDescription *picture,
                                              SDL_GPUTextureFormat depth) {
    SDL_GPUDevice *device = r->scenery->device;
    const Uint32 lit = picture ? 1 : 0;
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        load_shader(device, "scenery.vert", (SDL_GPUShaderCreateInfo){.num_uniform_buffers = 1}),
        load_shader(device, lit ? "lit.frag" : "casting.frag",
                    (SDL_GPUShaderCreateInfo){
                        .stage = SDL_GPU_SHADERSTAGE_FRAGMENT, .num_samplers = lit, .num_uniform_buffers = lit}),
        .rasterizer_state = {.depth_bias_constant_factor = SHADOW_BIAS,
                             .depth_bias_slope_factor = SHADOW_SLOPE_BIAS,
                             .enable_depth_bias = !lit,
                             .enable_depth_clip = true},
        .depth_stencil_state = {SDL_GPU_COMPAREOP_LESS, .enable_depth_test = true, .enable_depth_write = true},
        .target_info = {picture, lit, depth, .has_depth_stencil_target = true}};
    SDL_GPUGraphicsPipeline *pipeline =
        info.vertex_shader && info.fragment_shader ? SDL_CreateGPUGraphicsPipeline(device, &info) : NULL;
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return pipeline;
}

static void make_shadow_map(renderer *r) {
    scenery *own = r->scenery;
    SDL_GPUTextureCreateInfo map = {.format = host_gpu_frame(r->app)->depth.format,
                                    .usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                    .width = (Uint32)r->shadow_side,
                                    .height = (Uint32)r->shadow_side,
                                    .layer_count_or_depth = 1,
                                    .num_levels = 1};
    if (!SDL_GPUTextureSupportsFormat(own->device, map.format, map.type, map.usage)) {
        map.format = SDL_GPU_TEXTUREFORMAT_D16_UNORM;
    }
    own->shadow_map = (throng_sdl_gpu_attachment){SDL_CreateGPUTexture(own->device, &map), map.format};
    own->shadow_sampler =
        SDL_CreateGPUSampler(own->device, &(SDL_GPUSamplerCreateInfo){SDL_GPU_FILTER_LINEAR, SDL_GPU_FILTER_LINEAR,
                                                                      .compare_op = SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
                                                                      .enable_compare = true});
    r->shadow_map.texture = (uintptr_t)own->shadow_map.texture;
    r->shadow_map.sampler = (uintptr_t)own->shadow_sampler;
    r->top_row_first = true;
}

bool open_scenery(renderer *r) {
    static scenery own;
    const throng_sdl_gpu_frame *screen = host_gpu_frame(r->app);
    own.device = host_device(r->app);
    r->scenery = &own;
    make_shadow_map(r);
    own.casting = make_pipeline(r, NULL, own.shadow_map.format);
    own.lit =
        make_pipeline(r, &(SDL_GPUColorTargetDescription){.format = screen->colors[0].format}, screen->depth.format);
    return own.shadow_map.texture && own.shadow_sampler && own.casting && own.lit;
}

void close_renderer(const renderer *r) {
    const scenery *own = r->scenery;
    SDL_ReleaseGPUGraphicsPipeline(own->device, own->casting);
    SDL_ReleaseGPUGraphicsPipeline(own->device, own->lit);
    SDL_ReleaseGPUSampler(own->device, own->shadow_sampler);
    SDL_ReleaseGPUTexture(own->device, own->shadow_map.texture);
}

/* Ends the pass, since Throng begins its own. */
static void draw_scenery(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass, const throng_scene *camera) {
    struct {
        float view_projection[16], company[4];
    } block = {.company = {COMPANY_WIDTH, COMPANY_DEPTH}};
    SDL_memcpy(block.view_projection, camera->view_projection, sizeof block.view_projection);
    for (int z = 2; z < 16; z += 4) { /* from -w..w to 0..w */
        block.view_projection[z] = (block.view_projection[z] + block.view_projection[z + 1]) / 2;
    }
    SDL_PushGPUVertexUniformData(commands, 0, &block, sizeof block);
    SDL_DrawGPUPrimitives(pass, BOX_CORNERS, 1 + STONES, 0, 0);
    SDL_EndGPURenderPass(pass);
}

void begin_shadow_pass(const renderer *r) {
    SDL_GPUCommandBuffer *commands = host_begin_gpu_passes(r->app);
    const throng_sdl_gpu_frame frame = {.depth = r->scenery->shadow_map};
    const SDL_GPUDepthStencilTargetInfo depth = {frame.depth.texture, .clear_depth = 1,
                                                 .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, NULL, 0, &depth);
    SDL_BindGPUGraphicsPipeline(pass, r->scenery->casting);
    draw_scenery(commands, pass, &r->sun);
    host_end_gpu_passes(r->app, commands, frame);
}

void begin_picture_pass(const renderer *r, const throng_scene *camera) {
    SDL_GPUCommandBuffer *commands = host_begin_gpu_passes(r->app);
    const throng_sdl_gpu_frame *frame = host_gpu_frame(r->app);
    struct {
        float to_shadow[16];
        struct {
            throng_vec3 value;
            float padding;
        } light[5];
    } block = {
        .light = {{r->light.to_sun, 0}, {r->light.up, 0}, {r->light.sun, 0}, {r->light.sky, 0}, {r->light.ground, 0}}};
    SDL_memcpy(block.to_shadow, r->to_shadow, sizeof block.to_shadow);
    SDL_PushGPUFragmentUniformData(commands, 0, &block, sizeof block);

    SDL_GPURenderPass *pass =
        SDL_BeginGPURenderPass(commands, &(SDL_GPUColorTargetInfo){.texture = frame->colors[0].texture}, 1,
                               &(SDL_GPUDepthStencilTargetInfo){.texture = frame->depth.texture});
    SDL_BindGPUGraphicsPipeline(pass, r->scenery->lit);
    const SDL_GPUTextureSamplerBinding shadows = {r->scenery->shadow_map.texture, r->scenery->shadow_sampler};
    SDL_BindGPUFragmentSamplers(pass, 0, &shadows, 1);
    draw_scenery(commands, pass, camera);
    host_end_gpu_passes(r->app, commands, *frame);
}
