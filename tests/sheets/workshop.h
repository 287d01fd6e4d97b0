/* A scratch folder to paint pictures and write sheet files in, and sheets read back as short text. */
#ifndef TEST_SHEETS_WORKSHOP_H
#define TEST_SHEETS_WORKSHOP_H

#include "formats/reader.h"
#include "support/sheet_lookup.h"
#include "support/support.h"

/* Colours are 0xRRGGBBAA. */
#define RED 0xFF0000FFU
#define YELLOW 0xFFFF00FFU
#define BLUE 0x0000FFFFU
#define GREEN 0x00FF00FFU
#define GREY(level) (0x01010100U * (uint32_t)(level) + 0xFFU)

enum { CANVAS_SIDE = 128 };

typedef struct canvas {
    int width, height;
    uint8_t pixels[CANVAS_SIDE * CANVAS_SIDE * 4];
} canvas;

void paint(canvas *picture, int x, int y, int width, int height, uint32_t color);

/* Moves to a new, empty folder. Names below are relative to it. */
void start_afresh(void);
test_path here(const char *name);

void save_picture(const char *name, const canvas *picture);

/* Single quotes become double ones, so that JSON is easy to write in C. */
void save_json(const char *name, const char *text);

/* The same, between the braces of a version 1 sheet file. */
void save_sheet_file(const char *name, const char *members);

/* A row of 4 x 4 squares with no gaps, each of its own grey. */
void save_strip(const char *name, int count);

typedef struct reading {
    bool ok;
    tg_sheet sheet;
    tg_error error;
    char warnings[8192];
} reading;

/* Reads pedantically. The result lasts until the next. NULL gives the system's allocator, or the default limits. */
const reading *read_with(const char *name, const throng_allocator *allocator, const throng_limits *limits);

/* These fail the test where reading does, or does not, succeed. */
const reading *read_well(const char *name);
const char *read_badly(const char *name);

uint32_t pixel_of(const tg_image *image, int x, int y);

/* Each lasts until the next call of any. "a@0,0+4x4 b@6,0+4x4"; "a:100 b:250", with ms; "hand@1,2 hit@0,0+4x4". */
const char *list_images(const tg_sheet *sheet);
const char *list_frames(const tg_sheet *sheet, const char *clip);
const char *list_markers(const tg_sheet *sheet, tg_span markers);

/* For a group's teardown. */
int close_workshop(void **state);

#endif
