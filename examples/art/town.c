/* The base demo's districts, each a folder of cut-out sheets, and the ground that they share. */
#include "art.h"
#include "aseprite.h"
#include "cutout.h"

#include <stdio.h>

enum { DISTRICTS = 25 };

/* ---- Workers ---- */

static void add_outlined(cutout *sheet, const char *name, canvas c) {
    outline(&c);
    add_piece(sheet, name, c, 16, 24);
}

/* Each piece has its joint at (16, 24). */
static void add_worker_pieces(cutout *sheet, ink color, int look_index) {
    canvas c = new_canvas(40, 40);
    ink skin = paint_head_of(&c, 10, 14, look_index, color);
    add_outlined(sheet, "head", c);

    c = new_canvas(40, 40);
    pillar(&c, 12, 16, 8, 8, color);
    box(&c, 12, 21, 8, 1, BARK);
    add_outlined(sheet, "torso", c);

    c = new_canvas(40, 40);
    box(&c, 15, 24, 2, 4, shade(color, 1));
    box(&c, 15, 28, 2, 2, skin);
    add_outlined(sheet, "arm", c);

    c = new_canvas(40, 40);
    box(&c, 15, 24, 2, 4, SLATE);
    box(&c, 15, 28, 3, 2, BARK);
    add_outlined(sheet, "leg", c);

    c = new_canvas(40, 40);
    box(&c, 14, 28, 12, 1, WOOD);
    plate(&c, 24, 25, 4, 7, STEEL);
    add_outlined(sheet, "hammer", c);

    c = new_canvas(40, 40);
    disc(&c, 16, 24, 8, 3, NIGHT);
    add_piece(sheet, "shadow", c, 16, 24);
}

static void pose_worker(cutout *sheet, double phase, const void *user) {
    bool walking = *(const bool *)user;
    double swing = sin(phase * TAU);
    double stride = walking ? 0.7 * swing : 0.2;
    double hip = walking ? -6 - fabs(cos(phase * TAU)) : -6;
    double lean = walking ? 0 : 0.16 * swing;
    double tool = walking ? -0.5 + 0.3 * swing : -0.9 + 0.9 * swing;
    part shadow = place("shadow", 0, 0, 0, 1);
    shadow.opacity = 0.28;
    add_part(sheet, shadow);
    add_part(sheet, place("hammer", 4, hip - 6, tool, 1));
    add_part(sheet, place("arm", 4, hip - 6, tool, 1));
    add_part(sheet, place("leg", 2, hip, -stride, 1));
    add_part(sheet, place("leg", -2, hip, stride, 1));
    add_part(sheet, place("torso", 0, hip + 1, lean, 1));
    add_part(sheet, place("head", 8 * lean, hip - 7, 0, 1));
    add_part(sheet, place("arm", -4, hip - 5, -stride, 1));
}

static void make_worker(const char *folder, ink color, int look_index) {
    cutout *sheet = new_cutout(folder, "worker", 40, 40);
    add_worker_pieces(sheet, color, look_index);
    add_timeline(sheet, "walk", 16, 40, pose_worker, &(bool){true});
    add_timeline(sheet, "work", 16, 45, pose_worker, &(bool){false});
    save_cutout(sheet);
}

/* ---- Ground ---- */

typedef enum ground { LAWN, ROAD_X, ROAD_Y, CROSSING, BEACH } ground;

/* (u, v) runs from -32 to 32 over a plot. */
static ink ground_ink(ground kind, double u, double v, int x, int y) {
    double from_road = fmin(kind == ROAD_X || kind == CROSSING ? fabs(v) : 99, /* along x */
                            kind == ROAD_Y || kind == CROSSING ? fabs(u) : 99);
    double fleck = chance(x / 2, y, 70);
    if (from_road < 18) {
        int row = whole(v / 8 + 8);
        double across = u / 8 + 8 + row % 2 * 0.5;
        ink cobble = mix(mix(STONE, SAND, 0.5), CREAM, 0.15 + 0.12 * whole(3 * chance(whole(across) % 8, row % 8, 71)));
        return fmod(v + 64, 8) < 1 || fmod(across, 1) < 0.125 ? mix(STONE, WOOD, 0.2) : cobble;
    }
    if (from_road < 21) {
        return shade(STONE, from_road < 20 ? 2 : -1);
    }
    ink color = kind == BEACH ? shade(SAND, 1) : GRASS;
    if (noise(u / 16 + 4, v / 16 + 4, 4, 4, 72) + 0.2 * fleck > 0.74) {
        color = mix(color, kind == BEACH ? WOOD : PINE, 0.12);
    }
    return fleck < 0.015 ? shade(color, 1) : fleck > 0.98 ? shade(color, -1) : color;
}

/* A plot overlaps its neighbours a little, so that no seam shows at any mip level, and has a bank below. */
static void paint_plot(canvas *c, ground kind) {
    for (int i = 0; i < c->width * c->height; i++) {
        int x = i % c->width - 72;
        int y = i / c->width - 40;
        double u = y + 0.5 + (x + 0.5) / 2;
        double v = y + 0.5 - (x + 0.5) / 2;
        double below = fmax(u, v) - 35;
        if (fmin(u, v) - fmax(below, 0) < -35 || below > 10) {
            continue;
        }
        ink bank = shade(mix(SAND, WOOD, 0.3 + 0.3 * chance(x / 3, whole(below / 3), 73)), x < 0 ? 0 : -1);
        c->pixels[i] = below > 8 ? faded(SNOW, 0.7) : below > 0 ? bank : ground_ink(kind, u, v, x, y);
    }
}

static void make_ground(void) {
    static const char *const names[] = {"lawn", "road_x", "road_y", "crossing", "beach"};
    sprite *s = new_sprite(144, 88, 72, 40);
    for (int kind = 0; kind < COUNT(names); kind++) {
        add_tag(s, names[kind], 0);
        paint_plot(add_frame(s, 100), (ground)kind);
    }
    save_sprite(s, "base", "ground");

    s = new_sprite(256, 128, 0, 0);
    canvas *c = add_frame(s, 100);
    for (int y = 0; y < 128; y++) {
        for (int x = 0; x < 256; x++) {
            double wave = noise(x / 16.0, y / 2.0, 16, 64, 74);
            dot(c, x, y, mix(mix(WATER, BLUE, 0.4), wave > 0.5 ? SNOW : BLUE, wave > 0.88 || wave < 0.2 ? 0.3 : 0));
        }
    }
    save_sprite(s, "base", "sea");
}

void make_town(void) {
    static const ink hues[] = {RED, ORANGE, GOLD, TEAL, WATER, BLUE, PLUM, ROSE};
    make_ground();
    for (int district = 0; district < DISTRICTS; district++) {
        int hue = (district * 3 + district / 5 * 2) % COUNT(hues);
        ink color = mix(hues[hue], hues[(hue + 1) % COUNT(hues)], district == 12 ? 0 : 0.3 * chance(district, 0, 75));
        char folder[32];
        snprintf(folder, sizeof folder, "base/%02d", district);
        make_buildings(folder, color, district);
        make_worker(folder, color, district + 7);
    }
}
