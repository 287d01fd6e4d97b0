/* The context: its hooks, limits and budgets, its errors, and the end of a frame. */
#ifndef THRONG_CONTEXT_H
#define THRONG_CONTEXT_H

#include "renderer.h"

/* Acts as realloc, with a size of 0 freeing the block. Workers call it too, so it must be thread-safe. The image, JSON,
 * XML and compression libraries use malloc. Baking uses C++'s new, in meshoptimizer, which throws if that fails. */
typedef struct throng_allocator {
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} throng_allocator;

typedef enum throng_severity { THRONG_LOG_WARNING, THRONG_LOG_ERROR } throng_severity;

/* Only ever called on the context's thread. The default writes to stderr. */
typedef struct throng_logger {
    void (*write)(void *user, throng_severity severity, const char *message);
    void *user;
} throng_logger;

/* For throng_jobs.workers: start no thread at all. Background work then happens in throng_end_frame. */
#define THRONG_NO_THREADS (-1)

typedef struct throng_jobs {
    /* Has `run(argument)` called once, on any thread, at any time before throng_destroy must return. NULL gives
     * Throng's own pool, whose threads start when they are first needed. */
    void (*submit)(void *user, void (*run)(void *argument), void *argument);
    void *user;
    int workers; /* how many jobs may run at once; 0 is one fewer than the cores, from 1 to 8 */
} throng_jobs;

/* What one asset may ask for. Each is checked before allocating. Zero is the default, given in the comment. */
typedef struct throng_limits {
    size_t file_bytes;        /* one file, unpacked: 512 MiB */
    size_t decoded_bytes;     /* the pixels or geometry of one asset: 1 GiB */
    uint32_t image_side;      /* 32,768 pixels, which is also the most that can be set */
    uint32_t images;          /* in one sheet: 262,144 */
    uint32_t frames;          /* over all clips of one sheet: 1,048,576 */
    uint32_t parts;           /* over all frames of one sheet: 4,194,304 */
    uint32_t parts_per_frame; /* 2,048 */
    uint32_t nesting;         /* groups, symbols, folders and files that refer to files: 64 */
} throng_limits;

/* What the context may hold. Zero is the default, given in the comment. */
typedef struct throng_budgets {
    size_t gpu_bytes;       /* every texture, table and buffer: 512 MiB */
    size_t ram_bytes;       /* decoded pixels that can be fetched again: 512 MiB */
    size_t upload_bytes;    /* pixels sent each frame by streaming and prefetching: 4 MiB */
    uint32_t decay_frames;  /* an image that goes undrawn this long leaves the GPU: 1,800 */
    uint32_t unload_frames; /* a file's sheet that goes unused this long is unloaded: 7,200 */
} throng_budgets;

/* A device of another graphics API, from throng_sdl_gpu in sdl_gpu.h. */
typedef struct throng_gpu {
    const void *backend;                       /* private */
    void *device;                              /* private */
    void (*(*loader)(const char *name))(void); /* private */
} throng_gpu;

typedef struct throng_desc {
    /* Returns the address of a GL function, as SDL_GL_GetProcAddress does. The context must be OpenGL 3.3 core or
     * OpenGL ES 3.0, or later, and current whenever Throng is called. With no loader, `renderer` or `gpu`, the
     * null backend does all the work but the drawing: for servers and tests. */
    void *(*gl_loader)(const char *name);
    throng_renderer renderer; /* the game's own, in place of GL */

    bool streaming;       /* load on workers, and draw nothing for an asset until it has arrived */
    bool no_hot_reload;   /* do not watch files for changes */
    bool linear_blending; /* blend in linear light, for a host that draws to an sRGB or floating-point target */

    /* Leave GL's state at its defaults, but for the framebuffer and the viewport, in place of reading the host's and
     * putting it back. For WebGL, where reading it waits for all that has been drawn so far. A viewport that has once
     * covered the whole view is taken to stay so. */
    bool no_state_restore;

    /* The side of an atlas page, a power of two from 64 to 8,192: 1,024, or 2,048 with a `renderer`. It is less in a
     * small budget. */
    uint32_t page_size;
    uint32_t mip_levels;       /* halvings kept for zoomed-out art, 0 to 4 */
    uint32_t max_texture_size; /* lowers the GPU's own limit for images; at least 64 */

    /* A promise that no art reaches further than this from its pivot, so that the files of sprites far out of view need
     * not be read. With 0, every file that a sprite names is read once, to learn its size; when streaming, last. */
    float max_reach;

    throng_budgets budgets;
    throng_limits limits;
    throng_allocator allocator;
    throng_logger logger;
    throng_jobs jobs;
    throng_gpu gpu; /* SDL3's GPU API, in place of GL */
} throng_desc;

/* Makes a context, which belongs to the calling thread. A NULL `desc` gives every default. The hooks' `user` pointers
 * must outlive it. On failure it logs why and returns NULL. */
THRONG_API throng_context *throng_create(const throng_desc *desc);

/* Frees the context and all that it made, after waiting for its running jobs. Takes NULL. */
THRONG_API void throng_destroy(throng_context *context);

/* Call once a frame, after the last flush. Installs finished loads and reloads, prefetches, evicts, defragments the
 * atlas and closes the frame's statistics. */
THRONG_API void throng_end_frame(throng_context *context);

typedef struct throng_error {
    throng_result code;
    const char *message; /* names the file, the place and the cause; valid until the next failure */
} throng_error;

/* The latest failure, or THRONG_OK and "" when there has been none. A success does not clear it. */
THRONG_API throng_error throng_last_error(const throng_context *context);

/* Call when the GL context or the renderer's device was lost, once the new one is current. Nothing is deleted through
 * GL's old names. All comes back by itself, but for the host's own textures and the contents of render targets. */
THRONG_API throng_result throng_restore_gpu(throng_context *context);

/* ---- Sharing textures with the host ----
 *
 * With a `renderer`, each of these gives THRONG_ERROR_UNSUPPORTED. */

typedef struct throng_host_texture {
    uint64_t handle; /* as the backend knows it; with OpenGL, the name of a 2D texture of colours */
    int width, height;
    bool bottom_up;     /* its first row is the picture's bottom one, as when a host has drawn into it */
    bool premultiplied; /* otherwise its alpha is straight */
} throng_host_texture;

/* An image that shows the host's texture as it is at each flush, and has its pivot at the top left. Throng never
 * changes or deletes the texture, which must last until throng_destroy_image or throng_update_host_image. It does not
 * count against the GPU budget. */
THRONG_API throng_image throng_create_host_image(throng_context *context, const throng_host_texture *texture);

/* Gives such an image another texture, of any size. After throng_restore_gpu it draws nothing until this is called. On
 * failure it keeps the one that it had. */
THRONG_API throng_result throng_update_host_image(throng_context *context, throng_image image,
                                                  const throng_host_texture *texture);

/* A render target's texture, for the host to sample: top row first, and premultiplied. It stays Throng's, and is valid
 * until the target is destroyed or throng_restore_gpu is called. */
THRONG_API throng_result throng_get_target_texture(throng_context *context, throng_image target,
                                                   throng_host_texture *texture);

#endif
