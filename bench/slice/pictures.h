/* The pictures that are sliced: an ordinary keyed sheet, and the worst cases. */
#ifndef BENCH_SLICE_PICTURES_H
#define BENCH_SLICE_PICTURES_H

#include "formats/slice/slice.h"

enum { KEY_COUNT = 3 };

extern const tg_slice_key slice_keys[KEY_COUNT];

typedef struct scene {
    const tg_reader *reader;
    int side;
    uint8_t *art, *keys;
    tg_bytes files[2];
    uint32_t sprites; /* as painted */
} scene;

typedef void painter(scene *s);

painter paint_sheet, paint_huge, paint_dots, paint_disputed;

scene make_scene(const tg_reader *reader, int side, painter *paint);
void release_scene(scene *s);

#endif
