#include "relief.h"

enum { BEVEL = 4 }; /* how far in from the outline the swelling levels off, in pixels */

static ink wrapped(const canvas *art, int x, int y) {
    return peek(art, (x + art->width) % art->width, (y + art->height) % art->height);
}

static double height_at(const canvas *art, int x, int y) {
    ink color = wrapped(art, x, y);
    if (!is_solid(color)) {
        return 0;
    }
    double inside = BEVEL;
    for (int dy = -BEVEL; dy <= BEVEL; dy++) {
        for (int dx = -BEVEL; dx <= BEVEL; dx++) {
            inside = is_solid(wrapped(art, x + dx, y + dy)) ? inside : fmin(inside, hypot(dx, dy));
        }
    }
    double lightness = (0.3 * (color >> 16 & 255) + 0.6 * (color >> 8 & 255) + 0.1 * (color & 255)) / 255;
    return sqrt(inside * (2 * BEVEL - inside)) + 4 * lightness;
}

static ink encode(double part) {
    return (ink)lround(127.5 + 127.5 * part);
}

canvas normals_of(const canvas *art) {
    canvas map = new_canvas(art->width, art->height);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++) {
            if (is_solid(peek(art, x, y))) {
                double right = (height_at(art, x - 1, y) - height_at(art, x + 1, y)) / 2;
                double up = (height_at(art, x, y + 1) - height_at(art, x, y - 1)) / 2;
                double length = sqrt(right * right + up * up + 1);
                dot(&map, x, y, encode(right / length) << 16 | encode(up / length) << 8 | encode(1 / length));
            }
        }
    }
    return map;
}

canvas glow_of(const canvas *art) {
    canvas glow = new_canvas(art->width, art->height);
    for (int i = 0; i < art->width * art->height; i++) {
        ink color = art->pixels[i];
        bool shines = (color >> 16 & 255) == 255 || (color >> 8 & 255) == 255 || (color & 255) == 255;
        glow.pixels[i] = color < CLEAR && shines ? color & 0xFFFFFF : CLEAR;
    }
    return glow;
}
