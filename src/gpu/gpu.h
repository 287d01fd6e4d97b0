/* The interface to a GPU, with the accounting that holds every backend to the byte budget.
 *
 * Work is uploads and copies, then passes of draws. Nothing is uploaded, copied or read inside a pass.
 *
 * A call that touches the GPU may change the host's state. Every public function that may have made one ends with
 * tg_gpu_leave, which restores it. Objects are plain values, null when zeroed. A lost context leaves them dead: an
 * owner checks tg_gpu_has before use and creates them again. */
#ifndef TG_GPU_GPU_H
#define TG_GPU_GPU_H

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "gpu/program.h"

/* ---- Objects ---- */

typedef struct tg_gpu_object {
    uint32_t name;
    uint32_t epoch; /* tg_gpu.epoch when it was created */
    size_t bytes;
} tg_gpu_object;

/* A TG_DEPTH24 texture is only ever a pass's depth attachment. */
typedef enum tg_texel_format { TG_RGBA8, TG_SRGB8_ALPHA8, TG_RGBA32UI, TG_DEPTH24 } tg_texel_format;

typedef struct tg_texture {
    tg_gpu_object object;
    tg_texel_format format;
    uint32_t width, height;
    uint32_t layers;          /* 0 for a plain 2D texture */
    uint32_t mips;            /* levels beyond the first */
    bool is_target;           /* a render target of the game's */
    bool is_storage;          /* a table that is never drawn into or read back, which a backend may keep in a buffer */
    bool borrowed;            /* the host's: see borrowed.h */
    bool bottom_up, straight; /* only if borrowed; all others have their top row first, and are premultiplied */
    uint64_t handle;          /* only if borrowed */
} tg_texture;

static inline bool tg_needs_converting(const tg_texture *texture) {
    return THRONG_WITH_HOST_TEXTURES && (texture->bottom_up || texture->straight);
}

/* A rectangle of one level of one layer. */
typedef struct tg_texture_region {
    tg_area area;
    uint32_t layer, level;
} tg_texture_region;

typedef struct tg_buffer {
    tg_gpu_object object;
    bool indices; /* of 32 bits each; otherwise vertex attributes */
} tg_buffer;

typedef struct tg_program {
    tg_gpu_object object;
    void *state; /* the backend's, in one allocation */
} tg_program;

/* ---- Pipelines, passes and draws ---- */

enum { TG_MOST_ATTRIBUTES = 8, TG_MOST_VERTEX_BUFFERS = 2 };

/* A uint or a uvec, which the shader unpacks. Its index in the layout is its location. */
typedef struct tg_vertex_attribute {
    uint32_t buffer, offset, words;
} tg_vertex_attribute;

typedef struct tg_vertex_layout {
    struct {
        uint32_t stride;
        bool per_instance;
    } buffers[TG_MOST_VERTEX_BUFFERS];
    tg_vertex_attribute attributes[TG_MOST_ATTRIBUTES];
    uint32_t attribute_count;
} tg_vertex_layout;

typedef enum tg_primitive { TG_TRIANGLES, TG_TRIANGLE_STRIP, TG_POINTS } tg_primitive;

/* Of premultiplied colour. */
typedef enum tg_blending {
    TG_BLEND_OFF,
    TG_BLEND_OVER,
    TG_BLEND_MULTIPLY,
    TG_BLEND_SCREEN,
    TG_BLEND_SUBTRACT,
    TG_BLEND_EXCLUSION
} tg_blending;

typedef enum tg_face_culling { TG_KEEP_BOTH, TG_KEEP_ANTICLOCKWISE, TG_KEEP_CLOCKWISE } tg_face_culling;

/* All the fixed state of a draw. It is a plain value: a backend that needs pipeline objects caches them by it. */
typedef struct tg_pipeline {
    const tg_program *program;
    const tg_vertex_layout *layout; /* NULL where there are no attributes */
    tg_primitive primitive;
    tg_blending blending;
    tg_face_culling faces;
    bool depth_test;  /* nearer or equal: see tg_depth_stencil */
    bool depth_write; /* only with the test */
    bool no_color;
    uint8_t outputs; /* a bit for each colour attachment after the first that is written too */
} tg_pipeline;

enum { TG_SAMPLE_LINEAR = 1 << 0, TG_SAMPLE_REPEAT = 1 << 1, TG_SAMPLE_MIPS = 1 << 2 };

/* A texture of the host's with its own way of sampling, by its handles. All 0 is none. See borrowed.h. */
typedef struct tg_host_binding {
    uint32_t texture, texture_high, sampler, sampler_high, epoch;
} tg_host_binding;

/* A binding's `sampling` may be this, plus where in tg_draw.loose_values a tg_host_binding is. Its texture is NULL. */
enum { TG_SAMPLE_HOST = 1 << 24 };

/* With a null or lost texture, a float sampler reads opaque black, a shadow sampler 0, and a table anything. */
typedef struct tg_binding {
    const tg_texture *texture;
    uint32_t sampling;
} tg_binding;

typedef struct tg_vertex_binding {
    const tg_buffer *buffer;
    size_t offset;
} tg_vertex_binding;

/* What it points to need only last for the call. */
typedef struct tg_draw {
    tg_pipeline pipeline;
    tg_vertex_binding vertices[TG_MOST_VERTEX_BUFFERS];
    const tg_buffer *indices;              /* may be NULL */
    tg_binding textures[TG_MOST_TEXTURES]; /* as tg_program_source.samplers */
    const void *uniforms;                  /* the bytes of the program's uniform block */
    const uint32_t *loose_values;          /* of its loose uniforms */
    const tg_area *scissor;                /* may be NULL */
    const tg_texture *backdrop; /* if not NULL, the target's pixels are first copied to the same place in it */
    uint32_t first, count;      /* of the vertices, or of the indices */
    uint32_t instances;         /* 0 draws once, without instancing */
} tg_draw;

/* For a binding with TG_SAMPLE_HOST. It leaves the type 0. */
static inline throng_host_sampler tg_host_sampler_of(const tg_draw *draw, tg_binding binding) {
    const uint32_t *words = draw->loose_values + (binding.sampling - TG_SAMPLE_HOST);
    return (throng_host_sampler){.texture = words[0] | (uint64_t)words[1] << 32,
                                 .sampler = words[2] | (uint64_t)words[3] << 32};
}

/* How all the draws of a pass use the depth and stencil buffers. */
typedef struct tg_depth_stencil {
    bool reversed;          /* nearer is greater, and the far plane is 0 */
    bool host_stencil;      /* the test is on, by the host's own rules */
    float bias, slope_bias; /* away from the eye */
    bool zero_to_one;       /* the draws' z runs from 0 to w; on GL it is for the host to say so */
} tg_depth_stencil;

/* Rectangles count rows from the first in memory: see tg_gpu_caps.bottom_up. Clearing covers the viewport. */
typedef struct tg_pass {
    const tg_texture *target; /* NULL is the host's framebuffer, with the host's depth buffer */
    const tg_texture *depth;  /* of the target's size; may be NULL */
    int32_t width, height;    /* of the host's framebuffer, where that is drawn into */
    tg_area viewport;
    const float *clear; /* premultiplied RGBA, or NULL */
    bool clear_depth;   /* to the far plane */
    tg_depth_stencil rules;
} tg_pass;

/* ---- The device ---- */

typedef struct tg_gpu_caps {
    uint32_t max_texture_size, max_layers, max_table_rows;
    bool shaders;               /* without them there are only plain colour textures, clearing and gpu/host's draws */
    bool bottom_up;             /* the first row of the host's framebuffer is its bottom one; a target's is its top */
    bool first_vertex_provokes; /* flat varyings come from a triangle's first corner, not its last */

    /* Throng's shaders always have GL's clip space, with the first row at y = -1. The host's own may have it at y = 1,
     * and z from 0 to w whatever a scene says. */
    bool host_turns_y, host_zero_to_one;
} tg_gpu_caps;

/* How much may be evicted to make room. */
typedef enum tg_urgency {
    TG_IF_SPARE, /* only what has not been drawn for TG_LATELY_FRAMES */
    TG_NEEDED,   /* what is not pinned, unless the atlas would do better to start over */
    TG_DESPERATE /* everything that the current pass does not use */
} tg_urgency;

/* Longer than one cycle of most clips. */
enum { TG_LATELY_FRAMES = 60 };

/* gpu/backend.h defines it. */
typedef struct tg_backend tg_backend;

extern const tg_backend tg_gl_backend;
extern const tg_backend tg_null_backend;

typedef struct tg_gpu {
    const tg_backend *backend;
    void *state; /* the backend's own */
    const throng_allocator *allocator;
    void *(*loader)(const char *name); /* for the GL backend */
    const throng_renderer *host;       /* for the host backend */
    throng_gpu device;                 /* for a backend that the game has picked */
    bool linear_blending, no_state_restore;
    tg_gpu_caps caps; /* set by tg_gpu_start */

    uint32_t epoch; /* counts the contexts: 1, and 1 more after each loss */
    uint64_t visit; /* counts tg_gpu_leave; within one visit, the host changes nothing */
    tg_program converter;
    bool in_pass;
    size_t budget, bytes, peak_bytes;
    uint64_t bytes_uploaded; /* since the frame began */

    /* Called when an object would not fit the budget. `shed` frees idle objects outside the atlas, and `reclaim` frees
     * that many bytes of the atlas. */
    void (*shed)(void *user, tg_urgency urgency);
    void *shed_user;
    void (*reclaim)(void *user, size_t bytes);
    void *reclaim_user;

    tg_error failure; /* of a call that returns nothing, until tg_gpu_check takes it */
} tg_gpu;

/* Whether vertices must be made on the CPU, for the game's own renderer. A macro, so that a build without that backend
 * links none of its code. */
#define TG_HOSTED(gpu) (THRONG_WITH_RENDERER && !(gpu)->caps.shaders)

/* Set the fields above `caps`, and `budget`, first. Calling it again declares every object lost. */
bool tg_gpu_start(tg_gpu *gpu, tg_error *error);
void tg_gpu_stop(tg_gpu *gpu);

/* Restores the host's state. */
void tg_gpu_leave(tg_gpu *gpu);

/* After all of a frame's work. The host then has its command buffer back. */
void tg_gpu_end_frame(tg_gpu *gpu);

/* False where the backend has failed since this was last called. */
bool tg_gpu_check(tg_gpu *gpu, tg_error *error);

/* Without caps.shaders it fails, saying that `what` needs them. */
bool tg_gpu_runs_shaders(const tg_gpu *gpu, const char *what, tg_error *error);

static inline bool tg_gpu_has(const tg_gpu *gpu, const tg_gpu_object *object) {
    return object->name != 0 && object->epoch == gpu->epoch;
}

/* 0 for what is null or lost. */
static inline size_t tg_gpu_bytes_of(const tg_gpu *gpu, const tg_gpu_object *object) {
    return tg_gpu_has(gpu, object) ? object->bytes : 0;
}

/* Frees idle objects outside the atlas. Returns whether there were any. */
static inline bool tg_gpu_shed(tg_gpu *gpu, tg_urgency urgency) {
    size_t held = gpu->bytes;
    if (gpu->shed) {
        gpu->shed(gpu->shed_user, urgency);
    }
    return gpu->bytes < held;
}

/* The bytes left in the budget. */
static inline size_t tg_gpu_room(const tg_gpu *gpu) {
    return gpu->budget - gpu->bytes;
}

/* The format for pictures, which depends on the space that blending happens in. */
static inline tg_texel_format tg_gpu_color_format(const tg_gpu *gpu) {
    return gpu->linear_blending ? TG_SRGB8_ALPHA8 : TG_RGBA8;
}

static inline size_t tg_texel_bytes(tg_texel_format format) {
    return format == TG_RGBA32UI ? 16 : 4;
}

static inline tg_area tg_texture_area(const tg_texture *texture) {
    return (tg_area){0, 0, (int32_t)texture->width, (int32_t)texture->height};
}

size_t tg_texture_bytes(const tg_texture *texture);

/* Set the description first. These may evict any image, so call them before images are placed for a draw. */
bool tg_gpu_create_texture(tg_gpu *gpu, tg_texture *texture, tg_error *error);
bool tg_gpu_create_buffer(tg_gpu *gpu, tg_buffer *buffer, size_t size, tg_error *error);

/* Replaces `program`, which may be null or lost. With THRONG_ERROR_GPU the message is the driver's log. */
bool tg_gpu_create_program(tg_gpu *gpu, tg_program *program, const tg_program_source *source, tg_error *error);

/* These accept null and lost objects, and need no tg_gpu_leave. */
void tg_gpu_destroy_texture(tg_gpu *gpu, tg_texture *texture);
void tg_gpu_destroy_buffer(tg_gpu *gpu, tg_buffer *buffer);
void tg_gpu_destroy_program(tg_gpu *gpu, tg_program *program);

/* Both take tightly packed texels. Filling is a direct upload, for a texture that no draw in flight reads. Updating is
 * for any texture: it goes through a staging buffer, takes effect after earlier draws, and never waits for them. */
void tg_gpu_fill_texture(tg_gpu *gpu, const tg_texture *texture, tg_texture_region region, const void *texels);
void tg_gpu_update_texture(tg_gpu *gpu, const tg_texture *texture, tg_texture_region region, const void *texels);

/* Into an array texture. Only the corner of `destination`'s area counts. */
void tg_gpu_copy_texture(tg_gpu *gpu, const tg_texture *from, tg_texture_region source, const tg_texture *to,
                         tg_texture_region destination);

/* Fills the other levels of a plain 2D texture from level 0. */
void tg_gpu_generate_mips(tg_gpu *gpu, const tg_texture *texture);

/* Reads level 0 of a plain 2D texture, and so waits for the GPU. */
void tg_gpu_read_texture(tg_gpu *gpu, const tg_texture *texture, void *texels);

/* Orphans the buffer: draws in flight keep the old contents, and the new storage is sized for these bytes. */
void tg_gpu_write_buffer(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size);

/* Creates a buffer that holds these bytes. */
static inline bool tg_gpu_upload_buffer(tg_gpu *gpu, tg_buffer *buffer, const void *bytes, size_t size,
                                        tg_error *error) {
    if (!tg_gpu_create_buffer(gpu, buffer, size, error)) {
        return false;
    }
    tg_gpu_write_buffer(gpu, buffer, bytes, size);
    return true;
}

void tg_gpu_begin_pass(tg_gpu *gpu, const tg_pass *pass);
void tg_gpu_draw(tg_gpu *gpu, const tg_draw *draw);
void tg_gpu_end_pass(tg_gpu *gpu);

/* Outside a pass: has the host's own drawing go into the whole of a target or of its framebuffer, until
 * tg_gpu_leave. Returns throng_callback_info.frame. */
const void *tg_gpu_lend_target(tg_gpu *gpu, const tg_pass *whole);

#endif
