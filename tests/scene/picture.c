#include "scene/picture.h"

#include "common/png.h"

#include <stdlib.h>
#include <string.h>

/* Every picture stays on a ring, so that one left behind by a test is not taken for a leak of the library's. */
typedef struct picture_link {
    struct picture_link *previous, *next;
} picture_link;

static picture_link ring = {&ring, &ring};

picture solid_picture(int width, int height, throng_color color) {
    picture_link *link = malloc(sizeof *link + (size_t)width * (size_t)height * sizeof color);
    require(link);
    *link = (picture_link){&ring, ring.next};
    ring.next->previous = link;
    ring.next = link;
    picture made = {width, height, (throng_color *)(link + 1)};
    picture_fill(made, 0, 0, width, height, color);
    return made;
}

picture patterned_picture(int width, int height, uint64_t seed) {
    picture made = solid_picture(width, height, BLACK);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t bits = random_next(&seed);
            uint8_t red = (uint8_t)((bits & 63) + (x % 2 ? 160 : 32));
            uint8_t green = (uint8_t)((bits >> 8 & 63) + (y % 2 ? 160 : 32));
            *pixel_at(made, x, y) = throng_rgba(red, green, (uint8_t)(bits >> 16), 255);
        }
    }
    return made;
}

void picture_free(picture unwanted) {
    picture_link *link = (picture_link *)(void *)unwanted.pixels - 1;
    link->previous->next = link->next;
    link->next->previous = link->previous;
    free(link);
}

static bool is_inside(picture source, int x, int y) {
    return x >= 0 && y >= 0 && x < source.width && y < source.height;
}

throng_color *pixel_at(picture source, int x, int y) {
    require_that(is_inside(source, x, y), "(%d, %d) is outside %d by %d", x, y, source.width, source.height);
    return &source.pixels[(size_t)y * (size_t)source.width + (size_t)x];
}

void picture_fill(picture canvas, int x, int y, int width, int height, throng_color color) {
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            if (is_inside(canvas, column, row)) {
                *pixel_at(canvas, column, row) = color;
            }
        }
    }
}

void picture_paste(picture canvas, int x, int y, picture source) {
    for (int i = 0; i < source.width * source.height; i++) {
        picture_fill(canvas, x + i % source.width, y + i / source.width, 1, 1, source.pixels[i]);
    }
}

bool colors_near(throng_color a, throng_color b, int tolerance) {
    return abs(a.r - b.r) <= tolerance && abs(a.g - b.g) <= tolerance && abs(a.b - b.b) <= tolerance &&
           abs(a.a - b.a) <= tolerance;
}

int count_color(picture source, throng_color color) {
    int count = 0;
    for (int i = 0; i < source.width * source.height; i++) {
        count += colors_near(source.pixels[i], color, 0);
    }
    return count;
}

void write_png(const char *path, picture source) {
    tg_bytes png = {0};
    tg_error error = {0};
    require_that(png_encode((const uint8_t *)source.pixels, source.width, source.height, &png, &error), "%s",
                 error.message);
    write_file(path, png.data, png.size);
    free(png.data);
}

static test_path keep(picture evidence, const char *role, const char *file, int line) {
    const char *temporary = getenv("TMPDIR");
    const char *slash = strrchr(file, '/');
    test_path path = path_of("%s/throng-failures/%s-%d-%s.png", temporary ? temporary : "/tmp",
                             slash ? slash + 1 : file, line, role);
    write_png(path.text, evidence);
    return path;
}

static test_path describe(int x, int y, throng_color actual, throng_color expected) {
    return path_of("(%d, %d) is %d %d %d %d, not %d %d %d %d", x, y, actual.r, actual.g, actual.b, actual.a, expected.r,
                   expected.g, expected.b, expected.a);
}

void check_pixel(picture actual, int x, int y, throng_color expected, int tolerance, const char *file, int line) {
    throng_color found = *pixel_at(actual, x, y);
    if (!colors_near(found, expected, tolerance)) {
        fail_test(file, line, "%s; see %s", describe(x, y, found, expected).text,
                  keep(actual, "actual", file, line).text);
    }
}

void check_picture(picture actual, picture expected, int tolerance, const char *what, const char *file, int line) {
    if (actual.width != expected.width || actual.height != expected.height) {
        fail_test(file, line, "%s: is %d by %d, not %d by %d", what, actual.width, actual.height, expected.width,
                  expected.height);
    }
    int wrong = 0;
    int first = 0;
    for (int i = actual.width * actual.height - 1; i >= 0; i--) {
        if (!colors_near(actual.pixels[i], expected.pixels[i], tolerance)) {
            wrong++;
            first = i;
        }
    }
    if (wrong > 0) {
        fail_test(
            file, line, "%s: %d pixels differ; %s; see %s and %s", what, wrong,
            describe(first % actual.width, first / actual.width, actual.pixels[first], expected.pixels[first]).text,
            keep(actual, "actual", file, line).text, keep(expected, "expected", file, line).text);
    }
}
