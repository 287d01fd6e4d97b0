/* For a program that records passes of its own, where the host is on SDL3's GPU API. */
#ifndef EXAMPLES_HOST_SDL_GPU_H
#define EXAMPLES_HOST_SDL_GPU_H

#include "host.h"

#include <throng/sdl_gpu.h>

SDL_GPUDevice *host_device(const host *app);

/* What host_frame has given to Throng. The formats of its textures are there from the start, and never change. */
const throng_sdl_gpu_frame *host_gpu_frame(const host *app);

/* The command buffer for passes of the program's own. Call nothing of Throng's until host_end_gpu_passes, which has
 * Throng draw into the textures of `frame` from then on. */
SDL_GPUCommandBuffer *host_begin_gpu_passes(const host *app);
void host_end_gpu_passes(const host *app, SDL_GPUCommandBuffer *commands, throng_sdl_gpu_frame frame);

#endif
