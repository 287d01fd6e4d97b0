/* The screen, on SDL3's GPU API. Frames are drawn into a texture, since some blend modes must sample what is behind
 * them and a swapchain allows none of that, and are then copied to the window or the picture. */
#include "desktop.h"
#include "host_sdl_gpu.h"

struct screen {
    SDL_GPUDevice *device;
    throng_sdl_gpu_frame frame;
    host_size size; /* of its textures */
};

enum { LARGEST_TEXTURE = 16384 };

const char no_driver_message[] =
    "no Vulkan or Metal driver was found (on Debian and Ubuntu, install mesa-vulkan-drivers)";

SDL_GPUDevice *host_device(const host *app) {
    return app->state->platform->screen->device;
}

const throng_sdl_gpu_frame *host_gpu_frame(const host *app) {
    return &app->state->platform->screen->frame;
}

/* With a window, a frame is one command buffer. With none, SDL may move its memory whenever Throng makes a texture,
 * which would spoil an open one, so `frame.commands` stays NULL and each side submits its own. */
SDL_GPUCommandBuffer *host_begin_gpu_passes(const host *app) {
    return app->headless ? SDL_AcquireGPUCommandBuffer(host_device(app)) : host_gpu_frame(app)->commands;
}

void host_end_gpu_passes(const host *app, SDL_GPUCommandBuffer *commands, throng_sdl_gpu_frame frame) {
    if (app->headless) {
        SDL_SubmitGPUCommandBuffer(commands);
    }
    frame.commands = host_gpu_frame(app)->commands;
    throng_set_sdl_gpu_frame(app->throng, &frame);
}

static bool open_device(host *app) {
    static screen opened;
    opened.device = SDL_CreateGPUDevice(THRONG_SDL_GPU_SHADER_FORMATS, false, NULL);
    if (!opened.device) {
        return false;
    }
    /* Every device has one of the two depth formats. */
    const bool has_24_bits =
        SDL_GPUTextureSupportsFormat(opened.device, SDL_GPU_TEXTUREFORMAT_D24_UNORM, SDL_GPU_TEXTURETYPE_2D,
                                     SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
    opened.frame.depth.format = has_24_bits ? SDL_GPU_TEXTUREFORMAT_D24_UNORM : SDL_GPU_TEXTUREFORMAT_D32_FLOAT;
    opened.frame.colors[0].format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
    opened.frame.can_sample = true;
    app->state->platform->screen = &opened;
    app->state->desc.throng.gpu = throng_sdl_gpu(opened.device);
    app->software = is_software_renderer(
        SDL_GetStringProperty(SDL_GetGPUDeviceProperties(opened.device), SDL_PROP_GPU_DEVICE_NAME_STRING, ""));
    return true;
}

bool open_screen(host *app) {
    platform *desktop = app->state->platform;
    desktop->window = SDL_CreateWindow(app->state->desc.title, app->state->size.width, app->state->size.height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (desktop->window && open_device(app) && SDL_ClaimWindowForGPUDevice(desktop->screen->device, desktop->window)) {
        return true;
    }
    SDL_DestroyGPUDevice(desktop->screen ? desktop->screen->device : NULL);
    desktop->screen = NULL;
    desktop->window = NULL; /* SDL_Quit takes it */
    return false;
}

bool open_hidden_screen(host *app) {
#if defined(__linux__)
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    return START_VIDEO() && open_device(app);
}

static void release_textures(const screen *own) {
    SDL_ReleaseGPUTexture(own->device, own->frame.colors[0].texture);
    SDL_ReleaseGPUTexture(own->device, own->frame.depth.texture);
}

void close_screen(host *app) {
    const platform *desktop = app->state->platform;
    if (desktop->screen) {
        release_textures(desktop->screen);
        SDL_DestroyGPUDevice(desktop->screen->device);
    }
    SDL_Quit();
}

void measure_screen(host *app) {
    SDL_GetWindowSizeInPixels(app->state->platform->window, &app->view.width, &app->view.height);
}

static bool make_texture(const screen *own, throng_sdl_gpu_attachment *attachment, SDL_GPUTextureUsageFlags usage) {
    attachment->texture =
        SDL_CreateGPUTexture(own->device, &(SDL_GPUTextureCreateInfo){.format = attachment->format,
                                                                      .usage = usage,
                                                                      .width = (Uint32)own->size.width,
                                                                      .height = (Uint32)own->size.height,
                                                                      .layer_count_or_depth = 1,
                                                                      .num_levels = 1});
    return attachment->texture != NULL;
}

bool begin_picture(host *app) {
    screen *own = app->state->platform->screen;
    if (SDL_max(app->view.width, app->view.height) > LARGEST_TEXTURE) {
        return false;
    }
    release_textures(own);
    own->frame.depth.texture = NULL;
    own->size = (host_size){app->view.width, app->view.height};
    return make_texture(own, &own->frame.colors[0], SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER) &&
           make_texture(own, &own->frame.depth, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
}

bool read_picture(const host *app, uint8_t *pixels) {
    const screen *own = app->state->platform->screen;
    const SDL_GPUTextureRegion all = {own->frame.colors[0].texture, .w = (Uint32)own->size.width,
                                      .h = (Uint32)own->size.height, .d = 1};
    const SDL_GPUTransferBufferCreateInfo info = {SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, all.w * all.h * 4, 0};
    SDL_GPUTransferBuffer *buffer = SDL_CreateGPUTransferBuffer(own->device, &info);
    SDL_GPUCommandBuffer *commands = buffer ? SDL_AcquireGPUCommandBuffer(own->device) : NULL;
    const void *copy = NULL;
    if (commands) {
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        SDL_DownloadFromGPUTexture(pass, &all, &(SDL_GPUTextureTransferInfo){.transfer_buffer = buffer});
        SDL_EndGPUCopyPass(pass);
        const bool done = SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(own->device);
        copy = done ? SDL_MapGPUTransferBuffer(own->device, buffer, false) : NULL;
    }
    if (copy) {
        memcpy(pixels, copy, info.size);
        SDL_UnmapGPUTransferBuffer(own->device, buffer);
    }
    SDL_ReleaseGPUTransferBuffer(own->device, buffer);
    return copy != NULL;
}

void clear_frame(host *app, throng_color color) {
    screen *own = app->state->platform->screen;
    const bool fits = own->size.width == app->view.width && own->size.height == app->view.height;
    SDL_GPUCommandBuffer *commands = fits || begin_picture(app) ? SDL_AcquireGPUCommandBuffer(own->device) : NULL;
    own->frame.commands = app->headless ? NULL : commands;
    if (!commands) {
        host_fail(app, "cannot begin a frame of %dx%d: %s", app->view.width, app->view.height, SDL_GetError());
        return;
    }
    const SDL_GPUColorTargetInfo picture = {
        own->frame.colors[0].texture, .load_op = SDL_GPU_LOADOP_CLEAR,
        .clear_color = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1}};
    const SDL_GPUDepthStencilTargetInfo depth = {own->frame.depth.texture, .clear_depth = 1,
                                                 .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(commands, &picture, 1, &depth));
    host_end_gpu_passes(app, commands, own->frame);
}

void show_frame(host *app) {
    const screen *own = app->state->platform->screen;
    if (app->headless) {
        SDL_WaitForGPUIdle(own->device);
        return;
    }
    SDL_GPUBlitInfo copy = {
        .source = {own->frame.colors[0].texture, .w = (Uint32)own->size.width, .h = (Uint32)own->size.height},
        .load_op = SDL_GPU_LOADOP_DONT_CARE};
    /* A minimised window has no texture. */
    if (SDL_WaitAndAcquireGPUSwapchainTexture(own->frame.commands, app->state->platform->window,
                                              &copy.destination.texture, &copy.destination.w, &copy.destination.h) &&
        copy.destination.texture) {
        SDL_BlitGPUTexture(own->frame.commands, &copy);
    }
    SDL_SubmitGPUCommandBuffer(own->frame.commands);
}
