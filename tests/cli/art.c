#include "cli/art.h"

#include "common/png.h"
#include "common/source.h"
#include "files/zip_writer.h"

#include <stdio.h>

throng_color cell_pixel(int cell, int x, int y) {
    return x == 0 ? (throng_color){0}
                  : throng_rgba((uint8_t)(20 + cell * 50), (uint8_t)(x * 30), (uint8_t)(10 + y * 60), 255);
}

void write_picture(const char *path, int width, int height, pixel_rule *rule) {
    throng_color *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    require(pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = rule(i % width, i / width);
    }
    tg_bytes png;
    tg_error error;
    require_that(png_encode(&pixels->r, width, height, &png, &error), "%s", error.message);
    write_file(path, png.data, png.size);
    free(png.data);
    free(pixels);
}

static throng_color strip_pixel(int x, int y) {
    return cell_pixel(x / CELL_WIDTH, x % CELL_WIDTH, y);
}

test_path write_sheet(const char *folder, const char *members) {
    write_picture(path_of("%s/strip.png", folder).text, CELLS * CELL_WIDTH, CELL_HEIGHT, strip_pixel);
    char text[4096];
    snprintf(text, sizeof text,
             "{'throng_sheet': 1, 'sources': [{'path': 'strip.png', 'slice': {'grid': [6, 4]}, 'pivot': [2, 3]}]%s%s}",
             *members ? ", " : "", members);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    test_path path = path_of("%s/hero.sheet.json", folder);
    write_text(path.text, text);
    return path;
}

tg_picture read_picture(const char *path) {
    source from;
    tg_picture picture;
    tg_error error;
    require_that(source_open(&from, path, &error) && tg_read_picture(&from.reader, from.path, &picture, &error), "%s",
                 error.message);
    source_close(&from);
    return picture;
}

throng_color pixel_at(const tg_picture *picture, int x, int y) {
    require(x >= 0 && y >= 0 && x < picture->width && y < picture->height);
    const uint8_t *pixel = tg_picture_at(picture, x, y);
    return throng_rgba(pixel[0], pixel[1], pixel[2], pixel[3]);
}

bool colors_match(throng_color a, throng_color b, int levels) {
    int most = levels * 255;
    return abs(a.a - b.a) <= levels && abs(a.r * a.a - b.r * b.a) <= most && abs(a.g * a.a - b.g * b.a) <= most &&
           abs(a.b * a.a - b.b * b.a) <= most;
}

const char *render_output(void) {
    static test_path output;
    if (!output.text[0]) {
        output = path_of("%s/rendered.png", scratch_folder().text);
    }
    return output.text;
}

const tg_picture *read_rendered(run_result result) {
    static tg_picture picture;
    assert_string_equal(result.out, "");
    free(picture.pixels);
    picture.pixels = NULL;
    picture = read_picture(render_output());
    remove(render_output());
    return &picture;
}

enum { MOST_ZIPPED = 16 };

typedef struct zipping {
    test_path folder, names[MOST_ZIPPED];
    uint8_t *contents[MOST_ZIPPED];
    zip_entry entries[MOST_ZIPPED + 1];
    int count;
} zipping;

static void add_to_zip(void *user, const char *name) {
    zipping *zip = user;
    test_path folder = zip->folder, path = path_of("%s/%s", folder.text, name);
    if (count_entries(path.text) > 0) {
        zip->folder = path;
        each_entry(path.text, add_to_zip, zip);
        zip->folder = folder;
        return;
    }
    int i = zip->count++;
    require(i < MOST_ZIPPED);
    size_t size;
    zip->names[i] = path;
    zip->contents[i] = read_file(path.text, &size);
    zip->entries[i] = (zip_entry){zip->names[i].text, (const char *)zip->contents[i], size, .method = 8};
}

void zip_folder(const char *folder, const char *zip) {
    zipping gathered = {.folder = path_of("%s", folder)};
    each_entry(folder, add_to_zip, &gathered);
    write_zip(zip, gathered.entries);
    for (int i = 0; i < gathered.count; i++) {
        free(gathered.contents[i]);
    }
}
