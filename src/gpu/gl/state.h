/* The GL backend's own state, and the host's, which it borrows and gives back. */
#ifndef TG_GPU_GL_STATE_H
#define TG_GPU_GL_STATE_H

#include "gpu/gl/api.h"
#include "gpu/gpu.h"

typedef struct tg_gl_unit {
    int32_t texture, array_texture, sampler;
} tg_gl_unit;

typedef struct tg_gl_host_state {
    uint32_t switches; /* a bit for each of the capabilities in state.c */
    int32_t pixel_store[14];
    int32_t program, vertex_array, array_buffer, pack_buffer, unpack_buffer, active_texture;
    int32_t draw_framebuffer, read_framebuffer;
    int32_t viewport[4], scissor[4], color_mask[4];
    int32_t blend[6];
    int32_t depth_mask, depth_function, cull_face, front_face;
    int32_t polygon_mode[2], provoking_vertex;
    bool blending;
    float clear_color[4];
    uint32_t saved_units;
    tg_gl_unit units[TG_MOST_TEXTURES];
} tg_gl_host_state;

typedef struct tg_gl {
    tg_gl_api api;
    bool embedded; /* OpenGL ES or WebGL */
    bool web;
    bool compatibility; /* the desktop profile that still has the fixed pipeline */
    bool restores;      /* the host's state; otherwise `host` holds the defaults */
    bool entered;
    tg_gl_host_state host;

    uint32_t vertex_array, draw_framebuffer, read_framebuffer;
    uint32_t samplers[2 * TG_SAMPLE_MIPS];
    uint32_t enabled_attributes;
    uint32_t program;
} tg_gl;

/* Saves the host's state and sets a known one, unless that is done already. */
tg_gl *tg_gl_enter(tg_gpu *gpu);
void tg_gl_leave(tg_gpu *gpu);

/* Makes a texture unit active, having saved what the host had there. */
void tg_gl_use_unit(tg_gl *gl, uint32_t unit);

/* For the first draw buffer. On the desktop the host's settings for the others are left alone. */
void tg_gl_blend(const tg_gl *gl, bool on);
void tg_gl_write_color(const tg_gl *gl, bool on);

/* A browser may take the context away in the middle of a frame. What cannot be made then gets this name, and is dead
 * like all the rest once throng_restore_gpu is called. Returns 0, which is failure, where the context is not lost. */
uint32_t tg_gl_name_if_lost(const tg_gl *gl);

static inline void tg_gl_switch(const tg_gl *gl, uint32_t capability, bool on) {
    (on ? gl->api.Enable : gl->api.Disable)(capability);
}

#endif
