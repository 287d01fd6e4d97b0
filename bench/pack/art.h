/* The files that the benchmark packs, in a temporary folder that is the current one. */
#ifndef BENCH_PACK_ART_H
#define BENCH_PACK_ART_H

#include "common/bench.h"

typedef struct sprite_path {
    char text[48];
} sprite_path;

/* Removed when the program ends. */
void enter_workshop(void);

/* Five hundred to a folder: sprites/0/0.png and so on. */
sprite_path path_of_sprite(uint32_t number);

/* Mostly small, some large and some long. `look` changes the pixels alone. */
void write_sprite(uint32_t number, uint32_t look);

/* An export from Animate in timeline/, whose Animation.json has about this many bytes. */
void write_timeline(long bytes);

#endif
