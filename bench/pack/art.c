#include "art.h"

#include "common/art.h"
#include "common/workshop.h"

#include <stdlib.h>

sprite_path path_of_sprite(uint32_t number, uint32_t in_a_folder) {
    sprite_path path;
    snprintf(path.text, sizeof path.text, "sprites/%u/%u.png", number / in_a_folder, number);
    return path;
}

void write_sprite(uint32_t number, uint32_t in_a_folder, uint32_t look) {
    uint64_t seed = number + 1;
    uint32_t kind = bench_random_below(&seed, 100);
    int width = 8 + (int)bench_random_below(&seed, kind < 70 ? 41 : kind < 95 ? 89 : 200);
    int height = 8 + (int)bench_random_below(&seed, kind < 70 || kind >= 98 ? 41 : kind < 95 ? 89 : 200);
    uint8_t *pixels = bench_alloc((size_t)width * (size_t)height, 4);
    paint_blob(pixels, (size_t)width * 4, width, height, look);
    save_png(path_of_sprite(number, in_a_folder).text, pixels, width, height);
    free(pixels);
}
