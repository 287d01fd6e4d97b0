/* Slicing against decoding, and how slicing grows with the picture in its worst cases. */
#include "formats/slice/slice.h"
#include "base/limits.h"
#include "common/bench.h"
#include "common/png.h"
#include "formats/picture.h"
#include "formats/slice/match.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { FULL_SIDE = 4096, QUICK_SIDE = 512, CELL_WIDTH = 51, CELL_HEIGHT = 54 };

static const tg_slice_key keys[] = {
    {0xFF0000, TG_KEY_PIVOT, "pivot"},
    {0xFFFF00, TG_KEY_CONNECT, "connect"},
    {0x00FF00, TG_KEY_MARKER, "hand"},
};

typedef struct scene {
    const tg_reader *reader;
    int side;
    uint8_t *art, *keys;
    tg_bytes files[2];
    uint32_t sprites; /* as painted */
} scene;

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
    put(s, s->keys, cx + rx + 1, cy, keys[1].color);
    put(s, s->keys, cx + rx + 2, cy, keys[1].color);
    put(s, s->keys, cx, cy + ry, keys[0].color);
    put(s, s->keys, cx + rx + 4, cy, keys[2].color);
    s->sprites++;
}

static void paint_sheet(scene *s) {
    uint64_t seed = 1;
    for (int top = 0; top + CELL_HEIGHT <= s->side; top += CELL_HEIGHT) {
        for (int left = 0; left + CELL_WIDTH <= s->side; left += CELL_WIDTH) {
            paint_figure(s, left, top, &seed);
        }
    }
}

/* A comb whose teeth meet only in the last row: the most runs, joined as late as can be. */
static void paint_huge(scene *s) {
    for (int y = 0; y < s->side; y++) {
        for (int x = 0; x < s->side; x += y == s->side - 1 ? 1 : 2) {
            put(s, s->art, x, y, 0x808080);
        }
    }
    s->sprites = 1;
}

/* As many separate groups as a picture can hold. */
static void paint_dots(scene *s) {
    for (int y = 4; y < s->side - 4; y += 2) {
        for (int x = 4; x < s->side - 4; x += 2) {
            put(s, s->art, x, y, 0x808080);
        }
    }
}

/* The same inside two frames, so that every dot must find the nearer. */
static void paint_disputed(scene *s) {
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

static scene make_scene(const tg_reader *reader, int side, void (*paint)(scene *)) {
    size_t pixels = (size_t)side * (size_t)side;
    scene s = {.reader = reader, .side = side, .art = bench_alloc(pixels, 4), .keys = bench_alloc(pixels, 4)};
    paint(&s);
    return s;
}

static void release_scene(scene *s) {
    free(s->art);
    free(s->keys);
    free(s->files[0].data);
    free(s->files[1].data);
}

static double decode(void *user) {
    const scene *s = user;
    double seconds = 0;
    for (size_t i = 0; i < TG_COUNT(s->files); i++) {
        tg_picture picture;
        tg_error error;
        double start = bench_cpu_seconds();
        bench_require(tg_decode_picture(s->reader, "picture", s->files[i].data, s->files[i].size, &picture, &error),
                      "%s", error.message);
        seconds += bench_cpu_seconds() - start;
        tg_picture_release(s->reader->allocator, &picture);
    }
    return seconds;
}

/* What a sheet file with a list of sprites does on every load. */
static bool recognize_sprites(tg_slicing *slicing, tg_error *error) {
    uint32_t count = slicing->sprites.count;
    tg_sightings before = {bench_alloc(count + 1, sizeof(tg_sighting)), count, count};
    tg_sightings after = {bench_alloc(count + 1, sizeof(tg_sighting)), count, count};
    for (uint32_t i = 0; i < count; i++) {
        before.items[i] = after.items[i] =
            (tg_sighting){slicing->sprites.items[i].area, tg_hash_sprite(slicing, i), true, TG_NONE};
    }
    bool ok = tg_match_sprites(slicing->reader->allocator, &before, &after, error);
    free(before.items);
    free(after.items);
    return ok;
}

/* From two decoded pictures to a finished sheet. */
static double slice(void *user) {
    const scene *s = user;
    tg_slice_desc desc = {s->art, s->side, s->side, s->keys, "art", "keys", keys, .key_count = TG_COUNT(keys)};
    tg_slicing slicing;
    tg_sheet sheet;
    tg_error error;
    double start = bench_cpu_seconds();
    tg_sheet_init(&sheet, s->reader->allocator, &s->reader->limits);
    bool ok = tg_slice(s->reader, &desc, &slicing, &error) && recognize_sprites(&slicing, &error);
    for (uint32_t i = 0; ok && i < slicing.sprites.count; i++) {
        ok = tg_add_sliced_image(&slicing, i, &sheet, NULL, &error) != NULL;
    }
    tg_slicing_release(&slicing);
    bench_require(ok && tg_sheet_finish(&sheet, &error), "%s", error.message);
    double seconds = bench_cpu_seconds() - start;
    bench_require(sheet.images.count == s->sprites, "%u sprites were found, of %u", sheet.images.count, s->sprites);
    tg_sheet_release(&sheet);
    return seconds;
}

static void measure_sheet(bench *run, const tg_reader *reader, int side) {
    scene s = make_scene(reader, side, paint_sheet);
    tg_error error;
    bench_require(png_encode(s.art, side, side, &s.files[0], &error) &&
                      png_encode(s.keys, side, side, &s.files[1], &error),
                  "%s", error.message);
    bench_side sides[] = {{decode, .user = &s}, {slice, .user = &s}};
    bench_alternate(sides, TG_COUNT(sides), 7);
    bench_figure(run, "sprites", s.sprites, "in the keyed sheet");
    bench_figure(run, "decode_ms", sides[0].median * 1000, "CPU time to decode its two PNGs");
    bench_figure(run, "slice_ms", sides[1].median * 1000, "CPU time to label, match and copy out its sprites");
    bench_figure(run, "slice_over_decode", sides[1].median / sides[0].median, "the ratio of those");
    release_scene(&s);
}

static void measure_growth(bench *run, const tg_reader *reader, int side, const char *name, const char *meaning,
                           void (*paint)(scene *)) {
    scene small = make_scene(reader, side / 2, paint);
    scene large = make_scene(reader, side, paint);
    bench_side sides[] = {{slice, .user = &small}, {slice, .user = &large}};
    bench_alternate(sides, TG_COUNT(sides), 3);
    char figure[64];
    snprintf(figure, sizeof figure, "%s_ms", name);
    bench_figure(run, figure, sides[1].median * 1000, meaning);
    snprintf(figure, sizeof figure, "%s_growth", name);
    bench_figure(run, figure, sides[1].median / sides[0].median / 4,
                 "its time a pixel over that at half the side: 1 is linear, 4 quadratic");
    release_scene(&small);
    release_scene(&large);
}

int main(int argc, char **argv) {
    bench run = bench_begin("slice", "Slicing a 4096 x 4096 keyed sheet, against decoding it.", argc, argv);
#ifdef M_MMAP_THRESHOLD
    /* Otherwise glibc keeps blocks of up to 32 MiB between rounds, and only the larger pictures pay for fresh pages. */
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
    throng_allocator allocator = tg_system_allocator();
    tg_reader reader = {.allocator = &allocator, .limits = tg_resolve_limits(NULL)};
    int side = run.quick ? QUICK_SIDE : FULL_SIDE;
    measure_sheet(&run, &reader, side);
    measure_growth(&run, &reader, side, "huge_sprite", "CPU time for one comb that fills the picture", paint_huge);
    measure_growth(&run, &reader, side, "dots", "CPU time for a dot on every fourth pixel", paint_dots);
    measure_growth(&run, &reader, side, "disputed_dots", "CPU time for those dots inside two sprites' boxes",
                   paint_disputed);
    return bench_end(&run);
}
