/* A GL context with no window. Link throng_headless.
 *
 * It is OpenGL 3.3 core, or OpenGL ES 3.0 when the environment has THRONG_GL=gles. A real GPU is preferred to Mesa's
 * software renderer, unless LIBGL_ALWAYS_SOFTWARE is set. */
#ifndef COMMON_HEADLESS_H
#define COMMON_HEADLESS_H

#include "base/error.h"

typedef struct headless headless;

/* The new context is current on this thread. NULL on failure. */
headless *headless_create(tg_error *error);
headless *headless_create_software(tg_error *error);

/* Takes NULL. */
void headless_destroy(headless *gl);

/* For throng_desc.gl_loader. */
void *headless_loader(const char *name);

const char *headless_renderer(const headless *gl);
bool headless_is_software(const headless *gl);
bool headless_is_gles(const headless *gl);

/* For sharing the thread with another context. */
bool headless_make_current(const headless *gl, tg_error *error);
void headless_let_go(const headless *gl);

/* Destroys the context with all that is in it, and makes a new one current, as a driver reset would. A framebuffer
 * from headless_bind_framebuffer is made again. */
bool headless_lose_context(headless *gl, tg_error *error);

/* ---- A framebuffer that stands in for the host's window ---- */

/* Makes and binds one of RGBA8 with depth and stencil, in place of the last, and sets the viewport. It starts
 * transparent, at depth 1. */
bool headless_bind_framebuffer(headless *gl, int width, int height, tg_error *error);

/* Stores the colour as it is given, and a depth of 1. */
void headless_clear(const headless *gl, throng_color color);

/* Copies width * height * 4 bytes as they are stored, so premultiplied, with the top row first. */
void headless_read(const headless *gl, uint8_t *pixels);

/* Waits until all that was sent has been drawn. */
void headless_finish(const headless *gl);

#endif
