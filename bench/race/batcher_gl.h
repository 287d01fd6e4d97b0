/* The batcher's GL half: one upload, and one instanced draw. */
#ifndef BENCH_RACE_BATCHER_GL_H
#define BENCH_RACE_BATCHER_GL_H

#include "batcher.h"

typedef struct batcher_gl batcher_gl;

/* On the rig's context, which must be current. */
batcher_gl *create_batcher_gl(const rig *ours, const cast *art, uint32_t capacity);
void destroy_batcher_gl(batcher_gl *self);

/* The draw call goes through the draw filter, as Throng's does. */
void draw_batch(const batcher_gl *self, batch sprites);

#endif
