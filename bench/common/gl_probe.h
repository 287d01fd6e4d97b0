/* Measuring at the GL boundary. */
#ifndef BENCH_GL_PROBE_H
#define BENCH_GL_PROBE_H

#include "common/bench.h"
#include "common/draw_filter.h"
#include "common/headless.h"

/* A current context with a framebuffer bound, on a real GPU where there is one unless `software`. Notes the renderer's
 * name, and exits on failure. */
headless *bench_open_gl(const bench *run, int width, int height, bool software);

/* For throng_desc.gl_loader: draw calls go through the draw filter, and state reads are counted. */
void *bench_gl_loader(const char *name);

/* Whether timer queries mean anything here: a real GPU, and desktop GL. */
bool bench_has_gpu_timer(const headless *gl);

/* The median time that the GPU spends on what `draw` sends, really drawn. */
double bench_gpu_seconds(void (*draw)(void *user), void *user, int rounds);

#endif
