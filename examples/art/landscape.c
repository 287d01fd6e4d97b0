/* The layers behind and under the train. Each repeats from side to side. */
#include "art.h"
#include "output.h"

enum { WIDTH = 640, HAZE = 0xB9D6EE };

static double ridge(int x, int cell, int seed) {
    return 1 - fabs(2 * noise((double)x / cell, 0, WIDTH / cell, 1, seed) - 1);
}

static void paint_peak(canvas *c, int summit_x, int summit_y, ink rock, int seed) {
    for (int y = summit_y; y < c->height; y++) {
        int drop = y - summit_y;
        double rough = fmin(drop, 16);
        int left = whole(drop * 1.05 + rough * (noise(y / 9.0, 0, 64, 4, seed) - 0.4));
        int right = whole(drop * 1.2 + rough * (noise(y / 9.0, 1, 64, 4, seed) - 0.4));
        double spine = drop * 0.12 + rough * (noise(y / 6.0, 2, 64, 4, seed) - 0.5);
        for (int dx = -left; dx <= right; dx++) {
            double gully = noise(dx / (3 + drop * 0.09) + 32, y / 22.0, 64, 64, seed);
            bool lit = dx < spine ? gully > 0.24 : gully > 0.84;
            ink color = y < 14 + gully * 34 ? (lit ? SNOW : mix(SNOW, BLUE, 0.3)) : shade(rock, lit ? 1 : 0);
            double mist = floor(pow((double)y / c->height, 2) * 6 + dither(dx, y) * 0.7) / 9;
            dot(c, (summit_x + dx + WIDTH) % WIDTH, y, mix(color, HAZE, mist));
        }
    }
}

static void paint_mountains(canvas *c) {
    static const int summits[][2] = {{20, 34}, {170, 26}, {330, 38}, {470, 22}, {96, 4},   {262, 12},
                                     {410, 2}, {560, 14}, {140, 48}, {360, 52}, {620, 46}, {500, 56}};
    for (int i = 0; i < COUNT(summits); i++) {
        paint_peak(c, summits[i][0], summits[i][1], mix(0x6F80BC, HAZE, i < 4 ? 0.4 : 0.1), i);
    }
}

static void paint_wrapped_pine(canvas *c, int x, int y, int height, ink color) {
    for (int copy = -1; copy <= 1; copy++) {
        paint_pine(c, x + copy * WIDTH, y, height, color, 0);
    }
}

static void paint_hills(canvas *c) {
    for (int range = 0; range < 2; range++) {
        ink grass = mix(mix(GRASS, TEAL, 0.25), HAZE, 0.5 - 0.24 * range);
        for (int x = 0; x < WIDTH; x++) {
            int top = whole(14 + range * 18 + 26 * noise(x / 80.0, range, WIDTH / 80, 2, 11) - 3 * ridge(x, 40, range));
            box(c, x, top, 1, c->height, grass);
            box(c, x, top, 1, 2, shade(grass, 1));
            if (ridge(x, 64, 12 + range) > 0.72 && chance(x, range, 13) < 0.3) {
                int foot = top + 2 + whole(chance(x, range, 14) * 8);
                paint_wrapped_pine(c, x, foot, 9 + range * 4, mix(PINE, HAZE, 0.55 - 0.2 * range));
            }
        }
    }
}

static void paint_woods(canvas *c, int rows, int spacing, int height, ink far, ink near) {
    for (int row = 0; row < rows; row++) {
        int foot = c->height + 3 - (rows - 1 - row) * 9;
        ink color = mix(far, near, (double)row / (rows - 1));
        box(c, 0, foot - 5, WIDTH, c->height, shade(color, -1));
        for (int x = 0; x < WIDTH; x += spacing) {
            double size = 0.45 + 0.3 * chance(x, row, 15) + 0.25 * ridge(x, 128, row);
            paint_wrapped_pine(c, x + whole(chance(x, row, 16) * spacing), foot, whole(height * size), color);
        }
    }
}

static void paint_forest(canvas *c) {
    paint_woods(c, 3, 8, 30, mix(PINE, HAZE, 0.3), mix(PINE, HAZE, 0.1));
}

static void paint_treetops(canvas *c) {
    paint_woods(c, 2, 32, 46, shade(PINE, -1), shade(PINE, -3));
}

static void paint_lake(canvas *c) {
    for (int i = 0; i < c->width * c->height; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        double ripple = noise(x / 16.0, y, WIDTH / 16, c->height, 17);
        ink water = y < 2 + ripple * 9 ? mix(WATER, PINE, 0.55) : mix(WATER, HAZE, 0.3 - floor(y / 8.0) * 0.06);
        c->pixels[i] = y == 0 ? SAND : ripple > 0.88 ? mix(water, SNOW, 0.5) : water;
    }
}

static void paint_clouds(canvas *c) {
    static const int clouds[][3] = {{60, 34, 44}, {190, 62, 26}, {300, 26, 30}, {430, 52, 56}, {570, 22, 22}};
    for (int i = 0; i < COUNT(clouds); i++) {
        int base = clouds[i][1];
        int reach = clouds[i][2];
        for (int lit = 0; lit < 2; lit++) {
            for (int x = -reach; x <= reach; x += 6) {
                double radius = 3 + (reach - fabs((double)x)) * 0.22 * (0.4 + chance(x, i, 18));
                disc(c, clouds[i][0] + x - lit, base - radius * 0.5 - 2 * lit, radius * 1.4 - lit, radius - lit,
                     lit ? 0xFFFFFF : mix(SNOW, BLUE, 0.14));
            }
        }
        box(c, clouds[i][0] - reach - 12, base, 2 * reach + 24, 12, CLEAR);
    }
}

static void paint_viaduct(canvas *c) {
    const ink stone = mix(STONE, SAND, 0.45);
    for (int i = 0; i < c->width * c->height; i++) {
        int x = i % c->width;
        int y = i / c->width;
        double dx = (x % 80) - 39.5;
        double dy = fmin(y - 48, 0);
        double arch = hypot(dx, dy) - 30;
        int along = (x + y / 5 % 2 * 5) % c->width;
        ink block = mix(stone, shade(stone, -1), floor(chance(along / 10, y / 5, 19) * 3) * 0.3);
        ink color = y % 5 == 0 || along % 10 == 0 ? shade(stone, -1) : block;
        if (arch < 6 && dy < 0) {
            color = arch > 5 || fmod(fabs(atan2(dx, -dy)) * 5 + 0.5, 1) < 0.17 ? shade(stone, -2) : shade(stone, 1);
        }
        if (y < 12 + 14 * noise(x / 2.0, 0, 80, 1, 20) * (noise(x / 16.0, 0, 10, 1, 21) - 0.45) * 2) {
            color = y < 12 ? shade(stone, -2) : shade(LEAF, chance(x, y, 22) < 0.4 ? -1 : 0);
        }
        bool soffit = hypot(dx + 4, dy) > 30;
        c->pixels[i] = y < 6 ? CLEAR : arch >= 0 ? color : soffit ? shade(stone, -3) : CLEAR;
    }
    for (int x = 0; x < c->width; x += 10) {
        plate(c, x + 2, 2, 6, 3, BARK);
        plate(c, x * 2, 5, 20, 5, shade(stone, 1));
    }
    barrel(c, 0, 0, c->width, 3, SLATE);
}

static void make_layer(const char *name, int width, int height, void (*paint)(canvas *c)) {
    canvas c = new_canvas(width, height);
    paint(&c);
    save_png(&c, "landscape", name);
}

void make_landscape(void) {
    make_layer("clouds", WIDTH, 76, paint_clouds);
    make_layer("mountains", WIDTH, 110, paint_mountains);
    make_layer("hills", WIDTH, 84, paint_hills);
    make_layer("forest", WIDTH, 48, paint_forest);
    make_layer("lake", WIDTH, 40, paint_lake);
    make_layer("viaduct", 160, 72, paint_viaduct);
    make_layer("treetops", WIDTH, 56, paint_treetops);
}
