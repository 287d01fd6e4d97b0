/* The narrow interface to a GPU, with the accounting that holds every backend to the byte budget.
 *
 * The first call that touches the GPU saves the host's state. Every public function that may have done so ends with
 * tg_gpu_leave, which puts it back. Objects are plain values, null when zeroed. A lost context leaves them dead: an
 * owner asks tg_gpu_has before use and makes them again, so nobody needs to be told. */
#ifndef TG_GPU_GPU_H
#define TG_GPU_GPU_H

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <throng/material.h>

typedef struct tg_gpu_object {
    uint32_t name;
    uint32_t epoch;
    size_t bytes;
} tg_gpu_object;

/* How hard to try for room. */
typedef enum tg_urgency {
    TG_IF_SPARE, /* evicts only what has gone undrawn for TG_LATELY_FRAMES */
    TG_NEEDED,   /* evicts what is not pinned, unless the atlas would do better to start over */
    TG_DESPERATE /* evicts all but the present pass */
} tg_urgency;

/* A cycle of most clips. */
enum { TG_LATELY_FRAMES = 60 };

typedef enum tg_texel_format { TG_RGBA8, TG_SRGB8_ALPHA8, TG_RGBA16UI, TG_RGBA32UI } tg_texel_format;

typedef struct tg_texture {
    tg_gpu_object object;
    tg_texel_format format;
    uint32_t width, height;
    uint32_t layers; /* 0 for a plain 2D texture */
    uint32_t mips;   /* levels beyond the first */
    bool is_target;  /* a render target of the game's */
} tg_texture;

typedef struct tg_buffer {
    tg_gpu_object object;
    bool indices; /* of 32 bits each; otherwise attributes */
} tg_buffer;

typedef struct tg_program {
    tg_gpu_object object;
} tg_program;

/* A rectangle of one level of one layer. */
typedef struct tg_region {
    tg_area area;
    uint32_t layer, level;
} tg_region;

/* Each stage's text in pieces, up to a NULL. The backend puts the version and precisions first. */
enum { TG_MOST_PIECES = 16 };

typedef struct tg_program_source {
    const char *vertex[TG_MOST_PIECES];
    const char *fragment[TG_MOST_PIECES];
} tg_program_source;

typedef enum tg_attribute_type {
    TG_ATTRIBUTE_FLOAT,
    TG_ATTRIBUTE_UINT32, /* these three reach the shader as integers */
    TG_ATTRIBUTE_UINT16,
    TG_ATTRIBUTE_UINT8,
    TG_ATTRIBUTE_UNORM16,
    TG_ATTRIBUTE_SNORM16,
    TG_ATTRIBUTE_UNORM8
} tg_attribute_type;

/* Its place in the draw's array is its location. */
typedef struct tg_attribute {
    const tg_buffer *buffer;
    size_t offset;
    uint32_t stride, components;
    tg_attribute_type type;
    bool per_instance;
} tg_attribute;

enum { TG_SAMPLE_LINEAR = 1 << 0, TG_SAMPLE_REPEAT = 1 << 1, TG_SAMPLE_MIPS = 1 << 2 };
enum { TG_MOST_TEXTURES = 16, TG_MOST_ATTRIBUTES = 16 };

/* Its place in the draw's array is its unit. With no live texture, the unit is left empty. */
typedef struct tg_binding {
    const tg_texture *texture;
    uint32_t sampling;
} tg_binding;

typedef enum tg_primitive { TG_TRIANGLES, TG_TRIANGLE_STRIP, TG_POINTS } tg_primitive;

/* Of premultiplied colour. */
typedef enum tg_blending { TG_BLEND_OFF, TG_BLEND_OVER, TG_BLEND_MULTIPLY, TG_BLEND_SCREEN } tg_blending;

typedef enum tg_face_culling { TG_KEEP_BOTH, TG_KEEP_ANTICLOCKWISE, TG_KEEP_CLOCKWISE } tg_face_culling;

typedef struct tg_draw {
    const tg_program *program;
    const tg_attribute *attributes;
    uint32_t attribute_count;
    const tg_binding *textures;
    uint32_t texture_count;
    const tg_buffer *indices; /* may be NULL */
    tg_primitive primitive;
    uint32_t first, count; /* of the vertices, or of the indices */
    uint32_t instances;
    tg_blending blending;
    tg_face_culling faces;
    bool depth_test, depth_write, no_color;
    const tg_area *scissor; /* may be NULL */
} tg_draw;

/* Rectangles count rows from the first in memory, which in the host's framebuffer is the bottom one. */
typedef struct tg_pass {
    const tg_texture *target; /* NULL is the host's framebuffer */
    tg_area viewport;
    const float *clear; /* premultiplied RGBA for the viewport, or NULL */
} tg_pass;

typedef struct tg_gpu tg_gpu;

typedef struct tg_backend {
    bool (*start)(tg_gpu *gpu, tg_error *error); /* again after each loss */
    void (*stop)(tg_gpu *gpu);
    void (*leave)(tg_gpu *gpu);

    uint32_t (*create_texture)(tg_gpu *gpu, const tg_texture *texture);
    void (*destroy_texture)(tg_gpu *gpu, uint32_t name);
    void (*write_texture)(tg_gpu *gpu, const tg_texture *texture, tg_region region, const void *texels);
    void (*read_texture)(tg_gpu *gpu, const tg_texture *texture, void *texels);
    void (*copy_texture)(tg_gpu *gpu, const tg_texture *from, tg_region source, const tg_texture *to, tg_region place);

    uint32_t (*create_buffer)(tg_gpu *gpu, const tg_buffer *buffer);
    void (*destroy_buffer)(tg_gpu *gpu, uint32_t name);
    void (*write_buffer)(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size);

    uint32_t (*create_program)(tg_gpu *gpu, const tg_program_source *source, tg_error *error);
    void (*destroy_program)(tg_gpu *gpu, uint32_t name);
    int32_t (*find_uniform)(tg_gpu *gpu, const tg_program *program, const char *name); /* negative if unused */
    void (*set_uniform)(tg_gpu *gpu, const tg_program *program, int32_t location, throng_uniform_type type,
                        const void *values, uint32_t count);

    void (*begin_pass)(tg_gpu *gpu, const tg_pass *pass); /* lasts until a copy, a read, or tg_gpu_leave */
    void (*draw)(tg_gpu *gpu, const tg_draw *draw);
} tg_backend;

/* Call `backend` directly for all that has no function below. */
struct tg_gpu {
    const tg_backend *backend;
    void *state; /* the backend's own */
    const throng_allocator *allocator;
    void *(*loader)(const char *name);
    const throng_renderer *host; /* NULL unless that is the backend */
    bool linear_blending, no_state_restore;
    uint32_t max_texture_size, max_layers; /* set by the backend */

    uint32_t epoch;
    size_t budget, bytes, peak_bytes;
    uint64_t bytes_uploaded; /* since the frame began */

    /* When something would not fit, the first is asked to free what lies idle outside the atlas, and the second this
     * many bytes. */
    void (*shed)(void *user, tg_urgency urgency);
    void *shed_user;
    void (*reclaim)(void *user, size_t bytes);
    void *reclaim_user;

    tg_error failure; /* of a call that returns nothing, until tg_gpu_check takes it */

    tg_program scatter_program; /* for table.c */
    tg_buffer scatter_buffer;
};

/* Whether the backend is the game's own renderer. A macro, so that a build without one links none of its code. */
#define TG_HOSTED(gpu) (THRONG_WITH_RENDERER && (gpu)->host != NULL)

extern const tg_backend tg_gl_backend;
extern const tg_backend tg_null_backend;

/* Once the first fields and `budget` are set. Calling it again declares every object lost. */
bool tg_gpu_start(tg_gpu *gpu, tg_error *error);
void tg_gpu_stop(tg_gpu *gpu);

/* False where the backend has failed since this was last called. */
bool tg_gpu_check(tg_gpu *gpu, tg_error *error);

/* False, saying that `what` needs GL, on the game's own renderer. */
bool tg_gpu_runs_shaders(const tg_gpu *gpu, const char *what, tg_error *error);

static inline void tg_gpu_leave(tg_gpu *gpu) {
    gpu->backend->leave(gpu);
}

static inline bool tg_gpu_has(const tg_gpu *gpu, const tg_gpu_object *object) {
    return object->name != 0 && object->epoch == gpu->epoch;
}

/* 0 for what is null or lost. */
static inline size_t tg_gpu_bytes_of(const tg_gpu *gpu, const tg_gpu_object *object) {
    return tg_gpu_has(gpu, object) ? object->bytes : 0;
}

/* Returns whether anything was freed. */
static inline bool tg_gpu_shed(tg_gpu *gpu, tg_urgency urgency) {
    size_t held = gpu->bytes;
    if (gpu->shed) {
        gpu->shed(gpu->shed_user, urgency);
    }
    return gpu->bytes < held;
}

static inline size_t tg_gpu_room(const tg_gpu *gpu) {
    return gpu->budget - gpu->bytes;
}

/* The format for pictures, which depends on the space that blending happens in. */
static inline tg_texel_format tg_gpu_color_format(const tg_gpu *gpu) {
    return gpu->linear_blending ? TG_SRGB8_ALPHA8 : TG_RGBA8;
}

size_t tg_texture_bytes(const tg_texture *texture);

/* Set the description first. These may evict any image, so make them before images are placed for a draw. */
bool tg_gpu_create_texture(tg_gpu *gpu, tg_texture *texture, tg_error *error);
bool tg_gpu_create_buffer(tg_gpu *gpu, tg_buffer *buffer, size_t size, tg_error *error);

/* On failure the message is the driver's log. */
bool tg_gpu_create_program(tg_gpu *gpu, tg_program *program, const tg_program_source *source, tg_error *error);

/* These take null and lost objects. */
void tg_gpu_destroy_texture(tg_gpu *gpu, tg_texture *texture);
void tg_gpu_destroy_buffer(tg_gpu *gpu, tg_buffer *buffer);
void tg_gpu_destroy_program(tg_gpu *gpu, tg_program *program);

/* Texels are tightly packed. */
void tg_gpu_write_texture(tg_gpu *gpu, const tg_texture *texture, tg_region region, const void *texels);

/* Replaces the contents from the start; what lay beyond `size` is lost. */
void tg_gpu_write_buffer(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size);

#endif
