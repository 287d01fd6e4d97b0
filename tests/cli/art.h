/* Art for the command's tests, and reading back what it drew. */
#ifndef TEST_CLI_ART_H
#define TEST_CLI_ART_H

#include "cli/run.h"

#include "formats/picture.h"

#include <stdlib.h>

enum { CELL_WIDTH = 6, CELL_HEIGHT = 4, CELLS = 4 };

/* Every pixel of every cell differs, but for the left column, which is clear. */
throng_color cell_pixel(int cell, int x, int y);

typedef throng_color pixel_rule(int x, int y);
void write_picture(const char *path, int width, int height, pixel_rule *rule);

/* Writes the cells as strip.png, and returns a sheet file that slices them, with their pivots at (2, 3). `members` are
 * its further members, with single quotes for double. */
test_path write_sheet(const char *folder, const char *members);

/* Give the pixels to free. */
tg_picture read_picture(const char *path);
throng_color pixel_at(const tg_picture *picture, int x, int y);

/* Whether they are within `levels` of each other once premultiplied. */
bool colors_match(throng_color a, throng_color b, int levels);

/* Runs `throng render PATH ...` and reads the result, which lasts until the next call. */
const tg_picture *read_rendered(run_result result);
const char *render_output(void);
#define render(...) read_rendered(throng_succeeds("render", __VA_ARGS__, "-o", render_output()))

/* The entries' names start with `folder`. */
void zip_folder(const char *folder, const char *zip);

#endif
