#include "pictures.h"

#include "common/bench.h"

#include <stdlib.h>

enum { CELL_WIDTH = 51, CELL_HEIGHT = 54 };

const tg_slice_key slice_keys[KEY_COUNT] = {
    {0xFF0000, TG_KEY_PIVOT, "pivot"},
    {0xFFFF00, TG_KEY_CONNECT, "connect"},
    {0x00FF00, TG_KEY_MARKER, "hand"},
};

static void put(const scene *s, uint8_t *picture, int x, int y, uint32_t color) {
    uint8_t pixel[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    memcpy(picture + ((size_t)y * (size_t)s->side + (size_t)x) * 4, pixel, 4);
}

/* A shaded blob of a few colours, with a loose piece joined on, a pivot and a marker. */
static void paint_figure(scene *s, int left, int top, uint64_t *seed) {
    int rx = 13 + (int)bench_random_below(seed, 8);
    int ry = 15 + (int)bench_random_below(seed, 9);
    int cx = left + 21;
    int cy = top + 25 + (int)bench_random_below(seed, 3);
    uint32_t color = bench_random_below(seed, 1U << 24) & 0x7F7F7F;
    for (int y = -ry; y <= ry; y++) {
        for (int x = -rx; x <= rx; x++) {
            if (x * x * ry * ry + y * y * rx * rx <= rx * rx * ry * ry) {
                put(s, s->art, cx + x, cy + y, color + 0x101010 * (uint32_t)((x + y + 48) / 16));
            }
        }
    }
    for (int i = 0; i < 12; i++) {
        put(s, s->art, cx + rx + 3 + i % 3, cy + i / 3, color);
    }
    put(s, s->keys, cx + rx + 1, cy, slice_keys[1].color);
    put(s, s->keys, cx + rx + 2, cy, slice_keys[1].color);
    put(s, s->keys, cx, cy + ry, slice_keys[0].color);
    put(s, s->keys, cx + rx + 4, cy, slice_keys[2].color);
    s->sprites++;
}

void paint_sheet(scene *s) {
    uint64_t seed = 1;
    for (int top = 0; top + CELL_HEIGHT <= s->side; top += CELL_HEIGHT) {
        for (int left = 0; left + CELL_WIDTH <= s->side; left += CELL_WIDTH) {
            paint_figure(s, left, top, &seed);
        }
    }
}

/* A comb whose teeth meet only in the last row: the most runs, joined as late as can be. */
void paint_huge(scene *s) {
    for (int y = 0; y < s->side; y++) {
        for (int x = 0; x < s->side; x += y == s->side - 1 ? 1 : 2) {
            put(s, s->art, x, y, 0x808080);
        }
    }
    s->sprites = 1;
}

/* As many separate groups as a picture can hold. */
void paint_dots(scene *s) {
    for (int y = 4; y < s->side - 4; y += 2) {
        for (int x = 4; x < s->side - 4; x += 2) {
            put(s, s->art, x, y, 0x808080);
        }
    }
}

/* The same inside two frames, so that every dot must find the nearer. */
void paint_disputed(scene *s) {
    paint_dots(s);
    for (int inset = 0; inset <= 2; inset += 2, s->sprites++) {
        int last = s->side - 1 - inset;
        for (int i = inset; i <= last; i++) {
            put(s, s->art, i, inset, 0x808080);
            put(s, s->art, i, last, 0x808080);
            put(s, s->art, inset, i, 0x808080);
            put(s, s->art, last, i, 0x808080);
        }
    }
}

scene make_scene(const tg_reader *reader, int side, painter *paint) {
    size_t pixels = (size_t)side * (size_t)side;
    scene s = {.reader = reader, .side = side, .art = bench_alloc(pixels, 4), .keys = bench_alloc(pixels, 4)};
    paint(&s);
    return s;
}

void release_scene(scene *s) {
    free(s->art);
    free(s->keys);
    free(s->files[0].data);
    free(s->files[1].data);
}
