/* The game scene on SDL2's renderer, behind the batcher's cull and sort. */
#ifndef BENCH_RACE_WITH_SDL_H
#define BENCH_RACE_WITH_SDL_H

#include "common/bench.h"

/* SDL renders in software, so this opens a rig of its own that does too. Call it with none open. */
void race_sdl(bench *run);

#endif
