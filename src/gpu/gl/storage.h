/* The GL backend's textures and buffers. */
#ifndef TG_GPU_GL_STORAGE_H
#define TG_GPU_GL_STORAGE_H

#include "gpu/gl/state.h"

uint32_t tg_gl_create_texture(tg_gpu *gpu, const tg_texture *texture);
void tg_gl_destroy_texture(tg_gpu *gpu, uint32_t name);
void tg_gl_write_texture(tg_gpu *gpu, const tg_texture *texture, tg_region region, const void *texels);
void tg_gl_read_texture(tg_gpu *gpu, const tg_texture *texture, void *texels);
void tg_gl_copy_texture(tg_gpu *gpu, const tg_texture *from, tg_region source, const tg_texture *to, tg_region place);

uint32_t tg_gl_create_buffer(tg_gpu *gpu, const tg_buffer *buffer);
void tg_gl_destroy_buffer(tg_gpu *gpu, uint32_t name);
void tg_gl_write_buffer(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size);

static inline uint32_t tg_gl_texture_target(const tg_texture *texture) {
    return texture->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

#endif
