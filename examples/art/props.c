/* Panels, effects and odds and ends. */
#include "art.h"
#include "aseprite.h"
#include "output.h"

static void make_panel(void) {
    sprite *s = new_sprite(24, 24, 0, 0);
    canvas *c = add_frame(s, 100);
    rounded_box(c, 0, 0, 24, 24, 3, NIGHT);
    rounded_box(c, 1, 1, 22, 22, 2, shade(GOLD, -2));
    rounded_box(c, 1, 1, 22, 21, 2, GOLD);
    rounded_box(c, 2, 2, 20, 19, 2, NIGHT);
    box(c, 3, 3, 18, 17, faded(mix(NIGHT, SLATE, 0.2), 0.92));
    for (int corner = 0; corner < 4; corner++) {
        plate(c, 1 + corner % 2 * 19, 1 + corner / 2 * 18, 3, 3, shade(GOLD, 1));
    }
    set_borders(s, 6, 6, 6, 6);
    save_sprite(s, "props", "panel");
}

static void make_bubble(void) {
    sprite *s = new_sprite(24, 20, 0, 0);
    canvas *c = add_frame(s, 100);
    rounded_box(c, 1, 1, 22, 14, 3, shade(CREAM, -1));
    rounded_box(c, 1, 1, 22, 13, 3, CREAM);
    stamp(c, 6, 14, "wwwww|wwww.|www..|ww...|w....|", "w", (ink[]){CREAM});
    outline(c);
    set_borders(s, 13, 5, 5, 10);
    save_sprite(s, "props", "bubble");
}

static void make_bricks(void) {
    sprite *s = new_sprite(36, 36, 0, 0);
    canvas *c = add_frame(s, 100);
    for (int y = 4; y < 32; y += 4) {
        plate(c, 4, y, 28, 4, SAND);
    }
    for (int i = 0; i < 12; i++) {
        int along = 6 + i / 2 % 3 * 8;
        int edge = i % 2 * 30;
        plate(c, i < 6 ? along : edge, i < 6 ? edge : along, i < 6 ? 8 : 6, i < 6 ? 6 : 8, RED);
        plate(c, i % 2 * 30, i / 2 % 2 * 30, 6, 6, GOLD);
    }
    set_borders(s, 6, 6, 6, 6);
    save_sprite(s, "props", "bricks");
}

static void make_smoke(void) {
    enum { FRAMES = 20 };
    sprite *s = new_sprite(44, 44, 22, 22);
    add_tag(s, "puff", 1);
    for (int frame = 0; frame < FRAMES; frame++) {
        canvas *c = add_frame(s, 110);
        double age = (frame + 1.0) / FRAMES;
        for (int lit = 0; lit < 2; lit++) {
            for (int lobe = 0; lobe < 5; lobe++) {
                double angle = lobe * TAU / 5 + age;
                double life = fmin(age / (0.75 + 0.3 * chance(lobe, 0, 40)), 1);
                double radius = 8 * sin(sqrt(life) * TAU / 2) * (0.5 + life) - lit;
                if (radius > 0.6) {
                    disc(c, 22 - lit + (1 + 11 * age) * cos(angle), 22 - lit + (1 + 8 * age) * sin(angle), radius,
                         radius, lit ? 0xFFFFFF : mix(SNOW, SLATE, 0.25));
                }
            }
        }
    }
    save_sprite(s, "props", "smoke");
}

static void make_sword(void) {
    sprite *s = new_sprite(20, 9, 3, 4);
    canvas *c = add_frame(s, 100);
    stamp(c, 1, 1,
          "....g.............|....g.............|....gwwwwwwwwwww..|gbbbgsssssssssssww|....gdddddddddddd.|"
          "....g.............|....g.............|",
          "gbwsd", (ink[]){GOLD, BARK, SNOW, STEEL, SLATE});
    outline(c);
    save_sprite(s, "props", "sword");
}

/* Light falls off in dithered steps, to suit the pixels around it. */
static void make_light(const char *name, int width, int height, bool beam) {
    canvas c = new_canvas(width, height);
    for (int i = 0; i < width * height; i++) {
        int x = i % width;
        int y = i / width;
        double u = (x + 0.5) / width;
        double v = 2 * (y + 0.5) / height - 1;
        double strength = beam ? (1 - u) * fmin(3 * (1 - fabs(v) / (0.12 + 0.88 * u)), 1) : 1 - hypot(2 * u - 1, v);
        c.pixels[i] = faded(0xFFFFFF, floor(pow(fmax(strength, 0), 1.5) * 12 + dither(x, y) * 0.6) / 12);
    }
    save_png(&c, "props", name);
}

/* Each row is a ramp that can stand in for the first, which is the knight's red. */
static void make_palettes(void) {
    static const ink ramps[] = {RED, BLUE, LEAF, PLUM};
    canvas c = new_canvas(3, COUNT(ramps));
    for (int i = 0; i < 3 * COUNT(ramps); i++) {
        c.pixels[i] = shade(ramps[i / 3], i % 3 - 1);
    }
    save_png(&c, "props", "palettes");
}

static void make_tile(void) {
    canvas c = new_canvas(32, 32);
    for (int i = 0; i < 12; i++) {
        int row = i / 3;
        ink color = mix(SLATE, COAL, 0.4 + 0.5 * chance(i % 3 % 2, row, 41));
        plate(&c, i % 3 * 16 - row % 2 * 8, row * 8, 16, 8, color);
    }
    save_png(&c, "props", "wall");
}

void make_props(void) {
    make_panel();
    make_bubble();
    make_bricks();
    make_smoke();
    make_sword();
    make_light("glow", 64, 64, false);
    make_light("beam", 120, 48, true);
    make_palettes();
    make_tile();
}
