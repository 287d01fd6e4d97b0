/* A small pixel-art painter. Light comes from the top left. */
#ifndef ART_CANVAS_H
#define ART_CANVAS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define TAU 6.283185307179586

/* 0xTTRRGGBB, where TT is transparency, so that a plain RGB literal is solid. */
typedef uint32_t ink;

#define CLEAR 0xFF000000U

static inline bool is_solid(ink color) {
    return color >> 24 == 0;
}

/* Every other colour is a shade of one of these. */
enum {
    NIGHT = 0x241A3A,
    CREAM = 0xF6E8C8,
    SNOW = 0xEEF0F6,
    STEEL = 0xA3AFC6,
    STONE = 0xA59F9E,
    SLATE = 0x56608A,
    COAL = 0x403C58,
    WOOD = 0xA8683C,
    BARK = 0x70452F,
    SAND = 0xDDB67C,
    GOLD = 0xF5BB3C,
    ORANGE = 0xEC7F35,
    RED = 0xD2433F,
    ROSE = 0xF08CA8,
    PLUM = 0x8A4FB5,
    BLUE = 0x3F74D4,
    WATER = 0x45A8DC,
    TEAL = 0x27A197,
    PINE = 0x2C7A58,
    LEAF = 0x48A047,
    GRASS = 0x7BB850,
    PALE_SKIN = 0xF8C8A0,
    TAN_SKIN = 0xDC9C68,
    DARK_SKIN = 0x9E6444
};

typedef struct canvas {
    int width, height;
    ink *pixels;
} canvas;

/* Zeroed memory. The generator stops if there is none. */
void *must_allocate(size_t count, size_t size);

canvas new_canvas(int width, int height);
void free_canvas(canvas *c);

ink mix(ink from, ink to, double amount);
ink faded(ink color, double opacity);

/* Steps along a ramp whose shadows turn violet and whose lights turn yellow. 0 is the colour itself. */
ink shade(ink color, int steps);

/* From 0 up to 1, and always the same for the same arguments. */
double chance(int x, int y, int seed);

/* Smooth, from 0 to 1, repeating every `period` cells in x and y. */
double noise(double x, double y, int period_x, int period_y, int seed);

/* The ordered-dither threshold of a pixel, from 0 to 1. */
double dither(int x, int y);

int whole(double value); /* rounds down */

/* All of these clip to the canvas, and replace what was there. */
ink peek(const canvas *c, int x, int y);
void dot(canvas *c, int x, int y, ink color);
void box(canvas *c, int x, int y, int width, int height, ink color);
void rounded_box(canvas *c, int x, int y, int width, int height, int radius, ink color);
void plate(canvas *c, int x, int y, int width, int height, ink color);  /* with bevelled edges */
void barrel(canvas *c, int x, int y, int width, int height, ink color); /* a cylinder on its side */
void pillar(canvas *c, int x, int y, int width, int height, ink color); /* a cylinder upright */
void disc(canvas *c, double x, double y, double radius_x, double radius_y, ink color);
void ball(canvas *c, double x, double y, double radius_x, double radius_y, ink color);
void stroke(canvas *c, double x0, double y0, double x1, double y1, double width, ink color);

/* Draws rows of letters, each ended by '|'. A letter's ink is at its place in `letters`; any other is left out. */
void stamp(canvas *c, int x, int y, const char *rows, const char *letters, const ink *inks);

/* Copies the pixels that are not clear. */
void paste(canvas *c, const canvas *other, int x, int y);

/* Rings what is solid with a dark shade of itself. */
void outline(canvas *c);

/* A translucent ellipse behind what is already there. */
void drop_shadow(canvas *c, double x, double y, double radius_x, double radius_y);

#endif
