/* Pictures for tests: art to draw, what was read back, and comparisons that say where two differ. */
#ifndef TEST_PICTURE_H
#define TEST_PICTURE_H

#include "support/support.h"

#define CLEAR ((throng_color){0, 0, 0, 0})
#define BLACK ((throng_color){0, 0, 0, 255})
#define WHITE ((throng_color){255, 255, 255, 255})
#define RED ((throng_color){255, 0, 0, 255})
#define GREEN ((throng_color){0, 255, 0, 255})
#define BLUE ((throng_color){0, 0, 255, 255})
#define YELLOW ((throng_color){255, 255, 0, 255})
#define MAGENTA ((throng_color){255, 0, 255, 255})

/* Top row first. The pixels last until the program ends, so picture_free is only for large or countless ones. */
typedef struct picture {
    int width, height;
    throng_color *pixels;
} picture;

picture solid_picture(int width, int height, throng_color color);

/* Opaque, with no symmetry, and with neighbours that differ. Each seed gives another. */
picture patterned_picture(int width, int height, uint64_t seed);

void picture_free(picture unwanted);

/* Fails the test outside the picture. */
throng_color *pixel_at(picture source, int x, int y);

/* These replace pixels, and leave out what falls outside. */
void picture_fill(picture canvas, int x, int y, int width, int height, throng_color color);
void picture_paste(picture canvas, int x, int y, picture source);

bool colors_near(throng_color a, throng_color b, int tolerance);
int count_color(picture source, throng_color color);

/* Makes the folders that lead to the file. */
void write_png(const char *path, picture source);

/* On failure these save the pictures in the temporary folder, and name the files. */
void check_pixel(picture actual, int x, int y, throng_color expected, int tolerance, const char *file, int line);
void check_picture(picture actual, picture expected, int tolerance, const char *what, const char *file, int line);

#define assert_pixel(actual, x, y, expected) check_pixel(actual, x, y, expected, 0, __FILE__, __LINE__)
#define assert_pixel_near(actual, x, y, expected, tolerance) \
    check_pixel(actual, x, y, expected, tolerance, __FILE__, __LINE__)
#define assert_picture(actual, expected) check_picture(actual, expected, 0, #actual, __FILE__, __LINE__)

/* The rest is a printf format and its arguments, which say which case this is. */
#define assert_picture_near(actual, expected, tolerance, ...) \
    check_picture(actual, expected, tolerance, path_of(__VA_ARGS__).text, __FILE__, __LINE__)

#endif
