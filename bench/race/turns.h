/* Throng and the batcher, taking turns at one scene. */
#ifndef BENCH_RACE_TURNS_H
#define BENCH_RACE_TURNS_H

#include "batcher_gl.h"

typedef struct track {
    bench *run;
    rig *ours;
    const cast *art;
    batcher *batcher; /* both NULL in a run without peers */
    batcher_gl *batcher_gl;
} track;

/* Checks that both paint the same picture, times them, and gives the scene's figures. */
void race_scene(const track *on, const scene_desc *desc);

#endif
