/* SDL2's renderer in place of the batcher's GL half, so that SDL has the batcher's cull and sort. */
#ifndef BENCH_RACE_BATCHER_SDL_H
#define BENCH_RACE_BATCHER_SDL_H

#include "batcher.h"
#include "common/peer.h"

void draw_batch_with_sdl(const peer *sdl, batch sprites);

#endif
