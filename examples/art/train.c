/* Rolling stock, heading right. Each pivot is on the rail, at the rear coupling. */
#include "art.h"
#include "aseprite.h"

enum { LENGTH = 128, HEIGHT = 78, RAIL = 77, FLOOR = 60, ROOF = 17, FRAMES = 8, LAMPLIGHT = 0xFFE9A0 };

static void paint_wheel(canvas *c, int x, int radius, double turn, ink color) {
    int y = RAIL - radius;
    disc(c, x, y, radius + 0.7, radius + 0.3, NIGHT);
    disc(c, x, y, radius - 0.2, radius - 0.2, STEEL);
    disc(c, x, y, radius - 1.2, radius - 1.2, color);
    disc(c, x, y, radius - 2.4, radius - 2.4, shade(color, -5));
    int spokes = radius > 8 ? 10 : 4;
    for (int spoke = 0; spoke < spokes; spoke++) {
        double angle = turn + spoke * TAU / spokes;
        stroke(c, x, y, x + (radius - 2.5) * cos(angle), y + (radius - 2.5) * sin(angle), 1, color);
    }
    ball(c, x, y, 1 + radius * 0.16, 1 + radius * 0.16, GOLD);
}

static void paint_roof(canvas *c, int x, int width, ink color) {
    for (int row = 0; row < 6; row++) {
        int inset = (5 - row) * (5 - row) / 4;
        box(c, x + inset, ROOF - 6 + row, width - 2 * inset, 1, shade(color, row < 2 ? 1 : row == 5 ? -2 : 0));
    }
}

static void paint_underframe(canvas *c, double turn) {
    box(c, 0, FLOOR + 3, LENGTH, 2, COAL);
    plate(c, 4, FLOOR, LENGTH - 8, 6, COAL);
    barrel(c, 52, FLOOR + 6, 24, 5, SLATE);
    for (int x = 18; x < LENGTH; x += 76) {
        paint_wheel(c, x, 6, turn, SLATE);
        paint_wheel(c, x + 16, 6, turn, SLATE);
        plate(c, x - 1, RAIL - 7, 18, 2, COAL);
    }
}

static void paint_boiler(canvas *c) {
    pillar(c, 98, 17, 9, 16, COAL);
    for (int row = 0; row < 7; row++) {
        pillar(c, 95 + row / 2, 11 + row, 15 - row / 2 * 2, 1, row < 2 ? GOLD : COAL);
    }
    ball(c, 74, 27, 6, 5, GOLD);
    pillar(c, 68, 27, 12, 6, GOLD);
    ball(c, 56, 31, 5, 5, TEAL);
    pillar(c, 46, 23, 2, 9, GOLD);
    ball(c, 111, 44, 5, 11.5, COAL);
    barrel(c, 42, 32, 52, 24, TEAL);
    barrel(c, 94, 31, 17, 26, COAL);
    for (int x = 46; x < 94; x += 15) {
        barrel(c, x, 32, 2, 24, GOLD);
    }
    box(c, 44, 43, 62, 1, shade(STEEL, 2));
    box(c, 44, 44, 62, 1, shade(TEAL, -2));
    plate(c, 110, 25, 7, 8, GOLD);
    box(c, 115, 26, 3, 6, LAMPLIGHT);
}

static void paint_cab(canvas *c) {
    for (int i = 0; i < 14; i++) {
        ball(c, 6 + chance(i, 0, 30) * 8, 35 + i * 0.5, 2.5, 2.2, COAL);
    }
    plate(c, 3, 40, 14, 18, TEAL);
    plate(c, 15, ROOF, 29, 41, TEAL);
    rounded_box(c, 17, ROOF + 2, 25, 23, 4, GOLD);
    rounded_box(c, 18, ROOF + 3, 23, 21, 3, CLEAR);
    box(c, 19, 45, 21, 9, GOLD);
    box(c, 20, 46, 19, 7, shade(TEAL, -1));
    stamp(c, 26, 47, "ggg.ggg|..g.g.g|.g..ggg|.g..g.g|.g..ggg|", "g", (ink[]){GOLD});
    paint_roof(c, 11, 37, COAL);
}

static void paint_engine(canvas *c, double turn) {
    box(c, 0, FLOOR + 3, 8, 2, COAL);
    box(c, 5, 56, 108, 12, shade(COAL, -1));
    paint_boiler(c);
    paint_cab(c);
    plate(c, 2, 56, 116, 3, RED);
    for (int row = 0; row < 15; row++) {
        for (int x = 0; x < 4 + row * 3 / 4; x++) {
            dot(c, 112 + x, 59 + row, shade(RED, row == 14 || (x - row * 3 / 4 + 30) % 3 == 0 ? 0 : -3));
        }
    }
    paint_wheel(c, 13, 6, turn * 2, RED);
    paint_wheel(c, 104, 5, turn * 2, RED);
    for (int x = 33; x < 90; x += 23) {
        paint_wheel(c, x, 11, turn, RED);
    }
    double crank_x = 5 * cos(turn);
    double crank_y = RAIL - 11 + 5 * sin(turn);
    stroke(c, 33 + crank_x, crank_y + 1, 79 + crank_x, crank_y + 1, 2, COAL);
    stroke(c, 33 + crank_x, crank_y, 79 + crank_x, crank_y, 2, shade(STEEL, 1));
    stroke(c, 56 + crank_x, crank_y, 90 + crank_x, 63, 2, SNOW);
    barrel(c, 93, 59, 16, 9, SLATE);
    barrel(c, 93, 59, 1, 9, GOLD);
    barrel(c, 108, 59, 1, 9, GOLD);
}

static void paint_coach(canvas *c, double turn) {
    paint_underframe(c, turn);
    plate(c, 5, ROOF, LENGTH - 10, FLOOR - ROOF + 1, RED);
    box(c, 5, ROOF, LENGTH - 10, 3, shade(RED, -2));
    box(c, 5, ROOF + 4, LENGTH - 10, 1, GOLD);
    for (int x = 33; x < 120; x += 30) {
        rounded_box(c, x - 1, ROOF + 6, 28, 30, 5, CREAM);
        rounded_box(c, x + 1, ROOF + 8, 24, 26, 3, CLEAR);
        box(c, x - 1, ROOF + 35, 28, 1, shade(CREAM, -2));
        box(c, x + 2, FLOOR - 4, 22, 1, GOLD);
        pillar(c, x + 2, ROOF - 9, 4, 3, SLATE);
    }
    box(c, 8, ROOF + 7, 22, 36, GOLD);
    box(c, 9, ROOF + 8, 20, 35, CLEAR);
    plate(c, 9, FLOOR, 20, 2, STEEL);
    paint_roof(c, 1, LENGTH - 2, SLATE);
}

static void paint_open_car(canvas *c, double turn) {
    paint_underframe(c, turn);
    for (int x = 7; x < LENGTH - 6; x += 4) {
        box(c, x, FLOOR - 6, 1, 6, CREAM);
    }
    plate(c, 5, FLOOR - 8, LENGTH - 10, 2, WOOD);
    plate(c, 4, FLOOR - 1, LENGTH - 8, 4, BLUE);
    for (int x = 5; x < LENGTH; x += 58) {
        pillar(c, x, ROOF, 2, FLOOR - ROOF, GOLD);
    }
    paint_roof(c, 1, LENGTH - 2, BLUE);
    for (int band = 0; band < 18; band++) {
        rounded_box(c, 1 + band * 7, ROOF - 2, 7, 7, 3, band % 2 ? CREAM : BLUE);
    }
    box(c, 1, ROOF - 2, LENGTH - 2, 1, GOLD);
    for (int x = 32; x < LENGTH; x += 58) {
        stamp(c, x, ROOF + 5, "..d..|.ddd.|.lll.|.lll.|.ddd.|", "dl", (ink[]){WOOD, LAMPLIGHT});
    }
}

static void paint_cab_inside(canvas *c) {
    box(c, 16, ROOF, 27, 40, shade(WOOD, -2));
    ball(c, 39, 27, 2.5, 2.5, CREAM);
}

static void paint_coach_inside(canvas *c) {
    for (int x = 6; x < LENGTH - 8; x += 4) {
        box(c, x, ROOF, 4, FLOOR - ROOF, x % 8 == 6 ? shade(SAND, -1) : mix(shade(SAND, -1), SAND, 0.4));
        plate(c, x, FLOOR - 14, 4, 14, WOOD);
    }
    for (int x = 43; x < 120; x += 30) {
        stamp(c, x, ROOF + 8, "ddddd|.lll.|", "dl", (ink[]){GOLD, LAMPLIGHT});
    }
}

typedef struct vehicle {
    const char *name;
    void (*paint)(canvas *c, double turn);
    void (*paint_inside)(canvas *c);
    struct {
        const char *name;
        int x, y;
    } markers[10];
} vehicle;

static const vehicle vehicles[] = {
    {"engine",
     paint_engine,
     paint_cab_inside,
     {{"chimney", 102, 10}, {"headlamp", 117, 29}, {"lamp", 29, 30}, {"seat", 29, 50}}},
    {"coach",
     paint_coach,
     paint_coach_inside,
     {{"door", 9, ROOF + 8},
      {"seat", 19, FLOOR},
      {"seat", 46, FLOOR - 2},
      {"seat", 76, FLOOR - 2},
      {"seat", 106, FLOOR - 2},
      {"lamp", 46, 34},
      {"lamp", 76, 34},
      {"lamp", 106, 34}}},
    {"open_car",
     paint_open_car,
     NULL,
     {{"seat", 19, FLOOR - 1},
      {"seat", 48, FLOOR - 1},
      {"seat", 78, FLOOR - 1},
      {"seat", 108, FLOOR - 1},
      {"lamp", 34, 25},
      {"lamp", 92, 25}}},
};

static void make_vehicle(const vehicle *v) {
    sprite *s = new_sprite(LENGTH + 2, HEIGHT, 0, RAIL);
    add_tag(s, "roll", 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        canvas *c = add_frame(s, 60);
        v->paint(c, frame * TAU / FRAMES);
        outline(c);
        add_event(s, frame % 2 == 0 && v->paint == paint_engine ? "chuff" : NULL);
        for (int i = 0; v->markers[i].name; i++) {
            add_marker(s, v->markers[i].name, v->markers[i].x, v->markers[i].y, 1, 1);
        }
    }
    add_tag(s, "inside", 0);
    canvas *inside = add_frame(s, 100);
    if (v->paint_inside) {
        v->paint_inside(inside);
    }
    save_sprite(s, "train", v->name);
}

static void make_door(void) {
    sprite *s = new_sprite(20, 35, 0, 0);
    add_tag(s, "open", 1);
    for (int gap = 0; gap < 10; gap++) {
        canvas *c = add_frame(s, 60);
        for (int leaf = 0; leaf < 2; leaf++) {
            int x = leaf ? 10 + gap : -gap;
            plate(c, x, 0, 10, 35, shade(RED, -1));
            rounded_box(c, x + 2, 3, 6, 14, 2, faded(mix(WATER, SNOW, 0.5), 0.7));
            plate(c, x + 2, 24, 6, 8, RED);
            box(c, x + (leaf ? 1 : 7), 19, 1, 3, GOLD);
        }
    }
    save_sprite(s, "train", "door");
}

void make_train(void) {
    for (int i = 0; i < COUNT(vehicles); i++) {
        make_vehicle(&vehicles[i]);
    }
    make_door();
}
