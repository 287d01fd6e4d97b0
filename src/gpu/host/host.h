/* The backend that is the game's own renderer. It has plain colour textures and nothing else, so each atlas page is a
 * texture of its own, and frame/host makes the vertices. */
#ifndef TG_GPU_HOST_HOST_H
#define TG_GPU_HOST_HOST_H

#include "gpu/gpu.h"

extern const tg_backend tg_host_backend;

/* The game's own pointer for a live texture. */
void *tg_host_texture(const tg_gpu *gpu, const tg_texture *texture);

/* `target` may be NULL. A failure is left for tg_gpu_check. */
void tg_host_draw(tg_gpu *gpu, const tg_texture *target, const throng_draw_call *calls, uint32_t count);

static inline throng_pixel_rect tg_host_rect(tg_area area) {
    return (throng_pixel_rect){area.x, area.y, area.width, area.height};
}

#endif
