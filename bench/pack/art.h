/* The pictures that the benchmark packs, in the workshop. */
#ifndef BENCH_PACK_ART_H
#define BENCH_PACK_ART_H

#include "common/bench.h"

typedef struct sprite_path {
    char text[48];
} sprite_path;

/* sprites/0/0.png and so on. */
sprite_path path_of_sprite(uint32_t number, uint32_t in_a_folder);

/* Mostly small, some large and some long. `look` changes the pixels alone. */
void write_sprite(uint32_t number, uint32_t in_a_folder, uint32_t look);

#endif
