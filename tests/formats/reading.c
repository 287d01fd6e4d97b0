#include "formats/reading.h"

#include "base/limits.h"

tg_reader reader;
allocation_counts memory;
test_log warnings;

static throng_allocator allocator;
static tg_sheet sheets[256];
static tg_picture pictures[64];
static size_t sheet_count, picture_count;

static void note_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    collecting_logger(user).write(user, THRONG_LOG_WARNING, message);
}

int start_reading(void **state) {
    (void)state;
    memory = (allocation_counts){0};
    warnings = (test_log){0};
    allocator = counting_allocator(&memory);
    reader = (tg_reader){&allocator, tg_resolve_limits(NULL), .warn = note_warning, .user = &warnings};
    reader.files = tg_files_create(&allocator, &reader.limits);
    return reader.files ? 0 : -1;
}

int finish_reading(void **state) {
    (void)state;
    while (sheet_count > 0) {
        tg_sheet_release(&sheets[--sheet_count]);
    }
    while (picture_count > 0) {
        tg_picture_release(&allocator, &pictures[--picture_count]);
    }
    tg_files_destroy(reader.files);
    return memory.live_bytes == 0 ? 0 : -1;
}

/* ---- Loading ---- */

const tg_sheet *load(const char *path) {
    tg_error error;
    require(sheet_count < COUNT(sheets));
    require_that(tg_read_sheet(&reader, path, &sheets[sheet_count], &error), "%s", error.message);
    return &sheets[sheet_count++];
}

const tg_sheet *load_corpus(const char *relative) {
    return load(corpus_path(path_of("2d/%s", relative).text).text);
}

static test_path save(const char *name, const buffer *file) {
    test_path path = path_of("%s/%s", scratch_folder().text, name);
    write_file(path.text, file->bytes, file->size);
    return path;
}

const tg_sheet *load_buffer(const char *name, const buffer *file) {
    return load(save(name, file).text);
}

const tg_picture *load_corpus_picture(const char *relative) {
    tg_error error;
    test_path path = corpus_path(path_of("2d/%s", relative).text);
    require(picture_count < COUNT(pictures));
    require_that(tg_read_picture(&reader, path.text, &pictures[picture_count], &error), "%s", error.message);
    return &pictures[picture_count++];
}

void check_refused(const char *path, throng_result code, const char *wanted) {
    tg_sheet sheet;
    tg_error error;
    require_that(!tg_read_sheet(&reader, path, &sheet, &error), "%s loads, but should give \"%s\"", path, wanted);
    assert_contains(error.message, wanted);
    require_that(strncmp(error.message, path, strlen(path)) == 0, "\"%s\" does not name the file", error.message);
    assert_int_equal(error.code, code);
}

void check_buffer_refused(const char *name, const buffer *file, throng_result code, const char *wanted) {
    check_refused(save(name, file).text, code, wanted);
}

/* ---- Looking into sheets ---- */

throng_color picture_pixel(const tg_picture *picture, int x, int y) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) {
        return (throng_color){0};
    }
    const uint8_t *pixel = tg_picture_at(picture, x, y);
    return (throng_color){pixel[0], pixel[1], pixel[2], pixel[3]};
}

throng_color pixel_of(const tg_image *image, int x, int y) {
    tg_picture stored = {image->stored.width, image->stored.height, image->pixels};
    return picture_pixel(&stored, x - image->stored.x, y - image->stored.y);
}

bool same_color(throng_color a, throng_color b) {
    return a.a == b.a && (a.a == 0 || (a.r == b.r && a.g == b.g && a.b == b.b));
}

static void check_pixel(const tg_image *image, int x, int y, throng_color wanted) {
    throng_color found = pixel_of(image, x, y);
    require_that(same_color(found, wanted), "image '%s' at %d, %d is %d %d %d %d and not %d %d %d %d", image->name, x,
                 y, found.r, found.g, found.b, found.a, wanted.r, wanted.g, wanted.b, wanted.a);
}

void check_art(const tg_sheet *sheet, const char *image, const char *art) {
    const tg_image *found = image_named(sheet, image);
    int stride = (int)strcspn(art, "/") + 1;
    assert_int_equal(found->width, stride - 1);
    assert_int_equal(found->height, ((int)strlen(art) + 1) / stride);
    for (int i = 0; art[i]; i++) {
        if (art[i] != '/') {
            check_pixel(found, i % stride, i / stride, color_of_letter(art[i]));
        }
    }
}

void check_clip(const tg_sheet *sheet, const char *clip, const char *images) {
    test_path names = {""};
    for (uint32_t i = 0; i < clip_named(sheet, clip)->frames.count; i++) {
        uint32_t image = tg_frame_image(sheet, frame_of(sheet, clip, i));
        require(image != TG_NONE);
        names = path_of("%s%s%s", names.text, i ? " " : "", sheet->images.items[image].name);
    }
    assert_string_equal(names.text, images);
}

void check_play(const tg_clip *clip, throng_mode mode, bool reverse, uint32_t repeat) {
    require_that(clip->mode == mode && clip->reverse == reverse && clip->repeat == repeat,
                 "clip '%s' has mode %d, reverse %d and repeat %u", clip->name, (int)clip->mode, clip->reverse,
                 clip->repeat);
}

void check_pivot(const tg_image *image, double x, double y) {
    require(image->has_pivot);
    assert_near(image->pivot.x, x, 1e-4);
    assert_near(image->pivot.y, y, 1e-4);
}

void check_area(tg_area area, int x, int y, int width, int height) {
    require_that(area.x == x && area.y == y && area.width == width && area.height == height,
                 "the area is %d, %d, %d, %d", area.x, area.y, area.width, area.height);
}

void check_insets(throng_insets insets, int left, int top, int right, int bottom) {
    check_area((tg_area){(int)insets.left, (int)insets.top, (int)insets.right, (int)insets.bottom}, left, top, right,
               bottom);
}

void check_matches_picture(const tg_image *image, const tg_picture *picture, int top) {
    assert_int_equal(image->width, picture->width);
    require(top + image->height <= picture->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            check_pixel(image, x, y, picture_pixel(picture, x, top + y));
        }
    }
}

void check_same_pixels(const tg_image *a, const tg_image *b) {
    require(a->width == b->width && a->height == b->height);
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            check_pixel(a, x, y, pixel_of(b, x, y));
        }
    }
}

static void check_same_frame(const tg_sheet *a, const tg_sheet *b, uint32_t index) {
    const tg_frame *left = &a->frames.items[index];
    const tg_frame *right = &b->frames.items[index];
    assert_int_equal(left->hold, right->hold);
    assert_int_equal(tg_frame_image(a, left), tg_frame_image(b, right));
    assert_int_equal(left->markers.count, right->markers.count);
    assert_int_equal(left->events.count, right->events.count);
    for (uint32_t i = 0; i < left->markers.count; i++) {
        const tg_marker *marker = &a->markers.items[left->markers.first + i];
        assert_string_equal(marker->name, b->markers.items[right->markers.first + i].name);
        assert_memory_equal(&marker->box, &b->markers.items[right->markers.first + i].box, sizeof marker->box);
    }
    for (uint32_t i = 0; i < left->events.count; i++) {
        assert_string_equal(a->events.items[left->events.first + i], b->events.items[right->events.first + i]);
    }
}

void check_same_sheet(const tg_sheet *a, const tg_sheet *b) {
    assert_int_equal(a->images.count, b->images.count);
    assert_int_equal(a->clips.count, b->clips.count);
    for (uint32_t i = 0; i < a->images.count; i++) {
        const tg_image *left = &a->images.items[i];
        const tg_image *right = &b->images.items[i];
        check_same_pixels(left, right);
        require(left->pivot.x == right->pivot.x && left->pivot.y == right->pivot.y && left->density == right->density);
        throng_insets borders = tg_image_borders(b, right);
        check_insets(tg_image_borders(a, left), (int)borders.left, (int)borders.top, (int)borders.right,
                     (int)borders.bottom);
    }
    for (uint32_t i = 0; i < a->clips.count; i++) {
        const tg_clip *clip = &b->clips.items[i];
        assert_string_equal(a->clips.items[i].name, clip->name);
        assert_int_equal(a->clips.items[i].frames.count, clip->frames.count);
        check_play(&a->clips.items[i], clip->mode, clip->reverse, clip->repeat);
    }
    for (uint32_t i = 0; i < a->frames.count; i++) {
        check_same_frame(a, b, i);
    }
}
