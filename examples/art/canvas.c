#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return block;
}

canvas new_canvas(int width, int height) {
    canvas c = {width, height, must_allocate((size_t)width * (size_t)height, sizeof(ink))};
    box(&c, 0, 0, width, height, CLEAR);
    return c;
}

void free_canvas(canvas *c) {
    free(c->pixels);
    c->pixels = NULL;
}

ink mix(ink from, ink to, double amount) {
    ink result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double a = (from >> shift) & 255;
        double b = (to >> shift) & 255;
        result |= (ink)lround(a + (b - a) * amount) << shift;
    }
    return result;
}

ink faded(ink color, double opacity) {
    return mix(color | CLEAR, color, fmin(fmax(opacity, 0), 1));
}

ink shade(ink color, int steps) {
    for (; steps < 0; steps++) {
        color = mix(color, 0x2A1848, 0.24);
    }
    for (; steps > 0; steps--) {
        color = mix(color, 0xFFFAC0, 0.24);
    }
    return color;
}

double chance(int x, int y, int seed) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U + (uint32_t)seed * 0xC2B2AE3DU + 1;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    }
    return (bits >> 8) / 16777216.0;
}

int whole(double value) {
    return (int)floor(value);
}

static double lattice(int x, int y, int period_x, int period_y, int seed) {
    return chance((x % period_x + period_x) % period_x, (y % period_y + period_y) % period_y, seed);
}

double noise(double x, double y, int period_x, int period_y, int seed) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int cell_x = whole(x) + corner % 2;
        int cell_y = whole(y) + corner / 2;
        double u = 1 - fabs(x - cell_x);
        double v = 1 - fabs(y - cell_y);
        sum += u * u * (3 - 2 * u) * v * v * (3 - 2 * v) * lattice(cell_x, cell_y, period_x, period_y, seed);
    }
    return sum;
}

double dither(int x, int y) {
    static const int order[2][2] = {{0, 2}, {3, 1}};
    return (order[y & 1][x & 1] + 0.5) / 4;
}

static bool contains(const canvas *c, int x, int y) {
    return x >= 0 && y >= 0 && x < c->width && y < c->height;
}

ink peek(const canvas *c, int x, int y) {
    return contains(c, x, y) ? c->pixels[y * c->width + x] : CLEAR;
}

void dot(canvas *c, int x, int y, ink color) {
    if (contains(c, x, y)) {
        c->pixels[y * c->width + x] = color;
    }
}

void box(canvas *c, int x, int y, int width, int height, ink color) {
    for (int i = 0; i < width * height; i++) {
        dot(c, x + i % width, y + i / width, color);
    }
}

void rounded_box(canvas *c, int x, int y, int width, int height, int radius, ink color) {
    for (int row = 0; row < height; row++) {
        double rise = fmax(radius - fmin(row + 0.5, height - row - 0.5), 0);
        int inset = (int)lround(radius - sqrt(radius * radius - rise * rise) + 0.4);
        box(c, x + inset, y + row, width - 2 * inset, 1, color);
    }
}

void plate(canvas *c, int x, int y, int width, int height, ink color) {
    box(c, x, y, width, height, shade(color, -1));
    box(c, x, y, width - 1, height - 1, color);
    box(c, x, y, width - 1, 1, shade(color, 1));
}

static ink curved(ink color, int at, int across) {
    static const int steps[] = {0, 1, 2, 1, 0, 0, 0, -1, -1, -2};
    return shade(color, steps[(2 * at + 1) * COUNT(steps) / (2 * across)]);
}

void barrel(canvas *c, int x, int y, int width, int height, ink color) {
    for (int row = 0; row < height; row++) {
        box(c, x, y + row, width, 1, curved(color, row, height));
    }
}

void pillar(canvas *c, int x, int y, int width, int height, ink color) {
    for (int column = 0; column < width; column++) {
        box(c, x + column, y, 1, height, curved(color, column, width));
    }
}

void disc(canvas *c, double x, double y, double radius_x, double radius_y, ink color) {
    for (int row = whole(y - radius_y); row <= whole(y + radius_y); row++) {
        for (int column = whole(x - radius_x); column <= whole(x + radius_x); column++) {
            if (hypot((column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y) <= 1) {
                dot(c, column, row, color);
            }
        }
    }
}

void ball(canvas *c, double x, double y, double radius_x, double radius_y, ink color) {
    disc(c, x, y, radius_x, radius_y, shade(color, -1));
    disc(c, x - radius_x * 0.1, y - radius_y * 0.16, radius_x * 0.86, radius_y * 0.82, color);
    disc(c, x - radius_x * 0.28, y - radius_y * 0.44, radius_x * 0.44, radius_y * 0.34, shade(color, 1));
}

void stroke(canvas *c, double x0, double y0, double x1, double y1, double width, ink color) {
    int steps = whole(fmax(fabs(x1 - x0), fabs(y1 - y0))) + 1;
    for (int i = 0; i <= steps; i++) {
        double x = x0 + (x1 - x0) * i / steps;
        double y = y0 + (y1 - y0) * i / steps;
        box(c, whole(x - width / 2 + 0.5), whole(y - width / 2 + 0.5), whole(width), whole(width), color);
    }
}

void stamp(canvas *c, int x, int y, const char *rows, const char *letters, const ink *inks) {
    for (int column = 0; *rows; rows++, column++) {
        const char *letter = strchr(letters, *rows);
        if (letter) {
            dot(c, x + column, y, inks[letter - letters]);
        } else if (*rows == '|') {
            column = -1;
            y++;
        }
    }
}

void paste(canvas *c, const canvas *other, int x, int y) {
    for (int i = 0; i < other->width * other->height; i++) {
        if (other->pixels[i] < CLEAR) {
            dot(c, x + i % other->width, y + i / other->width, other->pixels[i]);
        }
    }
}

void outline(canvas *c) {
    static const int sides[4][2] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    canvas ring = new_canvas(c->width, c->height);
    for (int i = 0; i < c->width * c->height; i++) {
        for (int side = 0; side < 4 && !is_solid(c->pixels[i]); side++) {
            ink beside = peek(c, i % c->width + sides[side][0], i / c->width + sides[side][1]);
            if (is_solid(beside)) {
                ring.pixels[i] = mix(beside, NIGHT, 0.8);
            }
        }
    }
    paste(c, &ring, 0, 0);
    free_canvas(&ring);
}

void drop_shadow(canvas *c, double x, double y, double radius_x, double radius_y) {
    canvas behind = new_canvas(c->width, c->height);
    disc(&behind, x, y, radius_x, radius_y, faded(NIGHT, 0.26));
    paste(&behind, c, 0, 0);
    free_canvas(c);
    *c = behind;
}
