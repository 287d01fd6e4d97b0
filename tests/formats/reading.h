/* What the readers' tests share: a reader that counts its memory, comparisons of sheets, and sweeps of bad input. */
#ifndef TEST_FORMATS_READING_H
#define TEST_FORMATS_READING_H

#include "support/sheet_lookup.h"
#include "support/support.h"

#include "formats/picture.h"

#include <stdio.h>
#include <stdlib.h>

/* Made anew for each test that is listed with READING_TEST, which also fails if a sheet's memory is not given back. */
extern tg_reader reader;
extern allocation_counts memory;
extern test_log warnings;

int start_reading(void **state);
int finish_reading(void **state);
#define READING_TEST(name) cmocka_unit_test_setup_teardown(name, start_reading, finish_reading)

/* A file being put together. */
typedef struct buffer {
    uint8_t bytes[1 << 16];
    size_t size;
} buffer;

void put_bytes(buffer *to, const void *bytes, size_t size);
void put_deflated(buffer *to, const void *bytes, size_t size);

/* Each character of `layout` takes an int: 1, 2 or 4 bytes little-endian, or B for 4 big-endian. But s takes a string,
 * written after its 16-bit length, and a full stop is a zero byte. */
void put(buffer *to, const char *layout, ...);

void put_png_chunk(buffer *to, const char *type, const void *bytes, size_t size);
void put_png_header(buffer *to, int width, int height, int depth, int color_type, bool interlaced);
void put_png_rows(buffer *to, const void *filtered_rows, size_t size);

/* Art is rows of letters with a slash between them: R, G, B, K and W are opaque colours, h is half-clear orange and a
 * full stop is clear. */
throng_color color_of_letter(char letter);
void put_art(buffer *to, const char *art);
void write_art(const char *path, const char *art);
void check_art(const tg_sheet *sheet, const char *image, const char *art);

/* Writes the text with each single quote made double. */
void write_quoted(const char *path, const char *text);

/* These last until the test ends. */
const tg_sheet *load(const char *path);
const tg_sheet *load_corpus(const char *relative);
const tg_sheet *load_buffer(const char *name, const buffer *file);
const tg_picture *load_corpus_picture(const char *relative);

/* Each requires failure with that code, and a message that starts with the file and holds `wanted`. */
void check_refused(const char *path, throng_result code, const char *wanted);
void check_buffer_refused(const char *name, const buffer *file, throng_result code, const char *wanted);

throng_color pixel_of(const tg_image *image, int x, int y);
throng_color picture_pixel(const tg_picture *picture, int x, int y);
bool same_color(throng_color a, throng_color b);

/* `images` are the names of the clip's frames, with a space after each but the last. */
void check_clip(const tg_sheet *sheet, const char *clip, const char *images);
void check_play(const tg_clip *clip, throng_mode mode, bool reverse, uint32_t repeat);
void check_pivot(const tg_image *image, double x, double y);
void check_area(tg_area area, int x, int y, int width, int height);
void check_insets(throng_insets insets, int left, int top, int right, int bottom);

/* The image must be the part of the picture that starts at row `top`. */
void check_matches_picture(const tg_image *image, const tg_picture *picture, int top);
void check_same_pixels(const tg_image *a, const tg_image *b);

/* Everything but the images' names and where they lay in their pictures. */
void check_same_sheet(const tg_sheet *a, const tg_sheet *b);

/* A text file with CRLF or CR, or in UTF-8, UTF-16 or UTF-32 with a byte-order mark, must give the same sheet. */
void sweep_encodings(const char *path);

/* Every shorter length must fail, or where `may_load`, fail or load. */
void sweep_truncation(const char *path, bool may_load);
void sweep_corruption(const char *path, int rounds);
void sweep_allocations(const char *path);

#endif
