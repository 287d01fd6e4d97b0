#include "workshop.h"

#include "base/limits.h"
#include "common/png.h"

#include <stdio.h>

static test_path folder;
static reading latest;
static char listing[8192];

void paint(canvas *picture, int x, int y, int width, int height, uint32_t color) {
    require(x >= 0 && y >= 0 && x + width <= picture->width && y + height <= picture->height);
    for (int i = 0; i < width * height * 4; i++) {
        int pixel = (y + i / 4 / width) * picture->width + x + i / 4 % width;
        picture->pixels[pixel * 4 + i % 4] = (uint8_t)(color >> (24 - i % 4 * 8));
    }
}

void start_afresh(void) {
    folder = scratch_folder();
}

test_path here(const char *name) {
    return path_of("%s/%s", folder.text, name);
}

void save_picture(const char *name, const canvas *picture) {
    tg_error error;
    write_text(here(name).text, "");
    require_that(png_save(here(name).text, picture->pixels, picture->width, picture->height, &error), "%s",
                 error.message);
}

void save_json(const char *name, const char *text) {
    char json[8192];
    require(snprintf(json, sizeof json, "%s", text) < (int)sizeof json);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    write_text(here(name).text, json);
}

void save_sheet_file(const char *name, const char *members) {
    char json[8192];
    require(snprintf(json, sizeof json, "{'throng_sheet': 1,\n%s}", members) < (int)sizeof json);
    save_json(name, json);
}

void save_strip(const char *name, int count) {
    canvas strip = {.width = count * 4, .height = 4};
    for (int i = 0; i < count; i++) {
        paint(&strip, i * 4, 0, 4, 4, GREY(10 + i));
    }
    save_picture(name, &strip);
}

static void collect_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    (void)user;
    size_t used = strlen(latest.warnings);
    snprintf(latest.warnings + used, sizeof latest.warnings - used, "%s\n", message);
}

int close_workshop(void **state) {
    (void)state;
    if (latest.ok) {
        tg_sheet_release(&latest.sheet);
    }
    latest = (reading){0};
    return 0;
}

const reading *read_with(const char *name, const throng_allocator *allocator, const throng_limits *limits) {
    static throng_allocator system;
    close_workshop(NULL);
    system = tg_system_allocator();
    tg_reader reader = {.allocator = TG_OR(allocator, &system),
                        .limits = tg_resolve_limits(limits),
                        .warn = collect_warning,
                        .pedantic = true};
    reader.files = tg_files_create(reader.allocator, &reader.limits);
    latest.error.code = THRONG_ERROR_MEMORY;
    if (reader.files) {
        latest.ok = tg_read_sheet(&reader, here(name).text, &latest.sheet, &latest.error);
        tg_files_destroy(reader.files);
    }
    return &latest;
}

const reading *read_well(const char *name) {
    require_that(read_with(name, NULL, NULL)->ok, "%s", latest.error.message);
    return &latest;
}

const char *read_badly(const char *name) {
    require_that(!read_with(name, NULL, NULL)->ok, "%s was read", name);
    return latest.error.message;
}

uint32_t pixel_of(const tg_image *image, int x, int y) {
    x -= image->stored.x;
    y -= image->stored.y;
    if (x < 0 || y < 0 || x >= image->stored.width || y >= image->stored.height) {
        return 0;
    }
    const uint8_t *pixel = image->pixels + (size_t)(y * image->stored.width + x) * 4;
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

#define APPEND(...) snprintf(listing + strlen(listing), sizeof listing - strlen(listing), __VA_ARGS__)

const char *list_images(const tg_sheet *sheet) {
    *listing = 0;
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        tg_area area = sheet->images.items[i].source;
        APPEND("%s%s@%d,%d+%dx%d", i ? " " : "", sheet->images.items[i].name, area.x, area.y, area.width, area.height);
    }
    return listing;
}

const char *list_frames(const tg_sheet *sheet, const char *clip) {
    *listing = 0;
    for (uint32_t i = 0; i < clip_named(sheet, clip)->frames.count; i++) {
        const tg_frame *frame = frame_of(sheet, clip, i);
        APPEND("%s", i ? " " : "");
        for (uint32_t part = 0; part < frame->parts.count; part++) {
            APPEND("%s%s", part ? "+" : "",
                   sheet->images.items[sheet->parts.items[frame->parts.first + part].image].name);
        }
        APPEND(":%g", (double)frame->hold / THRONG_MILLISECOND);
        for (uint32_t event = 0; event < frame->events.count; event++) {
            APPEND("!%s", sheet->events.items[frame->events.first + event]);
        }
    }
    return listing;
}

const char *list_markers(const tg_sheet *sheet, tg_span markers) {
    *listing = 0;
    for (uint32_t i = 0; i < markers.count; i++) {
        const tg_marker *marker = &sheet->markers.items[markers.first + i];
        APPEND("%s%s@%g,%g", i ? " " : "", marker->name, (double)marker->box.x, (double)marker->box.y);
        if (marker->box.width > 0) {
            APPEND("+%gx%g", (double)marker->box.width, (double)marker->box.height);
        }
    }
    return listing;
}
