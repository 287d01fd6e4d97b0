/* An Aseprite file of two layers, with a tag for every few frames and a slice that moves in each. */
#include "samples.h"

#include "common/art.h"

#include <zlib.h>

enum { SIDE = 32, LAYERS = 2, HEADER_SIZE = 128 };
enum { FILE_MARK = 0xA5E0, FRAME = 0xF1FA, LAYER = 0x2004, CEL = 0x2005, TAGS = 0x2018, SLICE = 0x2022 };

/* The file, each frame and each chunk start alike: a size, which end_block fills in, and a type. */
static long begin_block(FILE *file, uint32_t type) {
    long start = ftell(file);
    put_numbers(file, "42", (uint32_t[]){0, type});
    return start;
}

static void end_block(FILE *file, long start) {
    long end = ftell(file);
    fseek(file, start, SEEK_SET);
    put_numbers(file, "4", (uint32_t[]){(uint32_t)(end - start)});
    fseek(file, end, SEEK_SET);
}

static void put_name(FILE *file, const char *stem, uint32_t number) {
    char name[32];
    put_numbers(file, "2", (uint32_t[]){(uint32_t)snprintf(name, sizeof name, "%s%u", stem, number)});
    fputs(name, file);
}

static void put_layers_tags_and_slice(FILE *file, uint32_t frames) {
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        long start = begin_block(file, LAYER);
        put_numbers(file, "2..........4", (uint32_t[]){3 /* visible and editable */, 255});
        put_name(file, "layer", layer);
        end_block(file, start);
    }
    long start = begin_block(file, TAGS);
    put_numbers(file, "2........", (uint32_t[]){frames / FRAMES_IN_A_CLIP});
    for (uint32_t first = 0; first + FRAMES_IN_A_CLIP <= frames; first += FRAMES_IN_A_CLIP) {
        put_numbers(file, "22.............", (uint32_t[]){first, first + FRAMES_IN_A_CLIP - 1});
        put_name(file, "clip", first);
    }
    end_block(file, start);

    start = begin_block(file, SLICE);
    put_numbers(file, "4........", (uint32_t[]){frames});
    put_name(file, "hand", 0);
    for (uint32_t frame = 0; frame < frames; frame++) {
        put_numbers(file, "44444", (uint32_t[]){frame, frame % 9, 4, 2, 2});
    }
    end_block(file, start);
}

static void put_cel(FILE *file, uint32_t frame, uint32_t layer) {
    uint8_t pixels[SIDE * SIDE * 4];
    uint8_t packed[2 * sizeof pixels];
    uLongf size = sizeof packed;
    paint_blob(pixels, (size_t)SIDE * 4, SIDE, SIDE, frame * LAYERS + layer);
    bench_require(compress(packed, &size, pixels, sizeof pixels) == Z_OK, "cannot compress a cel");
    long start = begin_block(file, CEL);
    put_numbers(file, "2....12.......22", (uint32_t[]){layer, 255, 2 /* compressed */, SIDE, SIDE});
    fwrite(packed, 1, size, file);
    end_block(file, start);
}

uint32_t write_aseprite(const char *path, uint32_t amount) {
    FILE *file = begin_file(path);
    begin_block(file, FILE_MARK);
    put_numbers(file, "22224", (uint32_t[]){amount, SIDE, SIDE, 32 /* RGBA */, 1 /* layers have opacity */});
    fseek(file, HEADER_SIZE, SEEK_SET);
    for (uint32_t frame = 0; frame < amount; frame++) {
        long start = begin_block(file, FRAME);
        uint32_t chunks = frame ? LAYERS : 2 * LAYERS + 2;
        put_numbers(file, "22......", (uint32_t[]){chunks, 100});
        if (frame == 0) {
            put_layers_tags_and_slice(file, amount);
        }
        for (uint32_t layer = 0; layer < LAYERS; layer++) {
            put_cel(file, frame, layer);
        }
        end_block(file, start);
    }
    end_block(file, 0);
    end_file(file);
    return amount;
}
