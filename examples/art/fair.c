/* The fairground of the crowd demo: a patch of ground that repeats, and the things that stand on it. */
#include "art.h"
#include "aseprite.h"

#include <stdlib.h>

enum { GROUND_WIDTH = 768, GROUND_HEIGHT = 512, PROP_SIZE = 104, X = 52, Y = 88 };

/* Less than 0 on a path. */
static double path_distance(int x, int y) {
    double across = fabs(y - GROUND_HEIGHT * 0.5 - 30 * sin(x * TAU / GROUND_WIDTH * 2)) - 17;
    double down = fabs(x - GROUND_WIDTH * 0.5 + 44 * sin(y * TAU / GROUND_HEIGHT)) - 19;
    double round = hypot(x - GROUND_WIDTH * 0.5, (y - GROUND_HEIGHT * 0.5) * 1.5) - 104;
    return fmin(fmin(across, down), round) + 7 * noise(x / 8.0, y / 4.0, 96, 128, 1) - 3;
}

static ink paving(int x, int y) {
    double dx = x + 0.5 - GROUND_WIDTH * 0.5;
    double dy = (y + 0.5 - GROUND_HEIGHT * 0.5) * 1.5;
    double ring = hypot(dx, dy) / 9;
    double along = (atan2(dy, dx) / TAU + 0.5) * (whole(ring) * 5 + 3);
    double wear = chance(whole(ring), whole(along), 4);
    if (ring >= 10 || (ring >= 9 && wear < 0.4)) {
        return CLEAR;
    }
    ink stone = mix(whole(ring) == 6 ? mix(STONE, RED, 0.25) : STONE, CREAM, 0.25 + 0.12 * whole(wear * 3));
    return fmod(ring, 1) < 0.16 || fmod(along, 1) < 0.1 ? mix(STONE, BARK, 0.12) : stone;
}

static ink ground_ink(int x, int y) {
    double distance = path_distance(x, y);
    if (distance < 0) {
        ink stone = paving(x, y);
        bool worn = noise(x / 16.0, y / 8.0, 48, 64, 2) + dither(x, y) * 0.1 > 0.7;
        ink earth = path_distance(x, y - 2) >= 0 ? shade(SAND, -1) : worn ? mix(SAND, WOOD, 0.14) : SAND;
        return stone != CLEAR ? stone : earth;
    }
    double lush = noise(x / 64.0, y / 32.0, 12, 16, 3) + 0.22 * noise(x / 3.0, y / 4.0, 256, 128, 5);
    if (distance < 1.5) {
        return mix(GRASS, PINE, 0.4);
    }
    return lush > 0.8 ? mix(GRASS, PINE, 0.2) : lush < 0.36 ? mix(GRASS, GOLD, 0.14) : GRASS;
}

static void scatter_details(canvas *c) {
    static const ink petals[] = {SNOW, GOLD, ROSE, SNOW};
    for (int i = 0; i < 2600; i++) {
        int x = 2 + whole(chance(i, 0, 6) * (GROUND_WIDTH - 8));
        int y = 2 + whole(chance(i, 1, 6) * (GROUND_HEIGHT - 8));
        double distance = path_distance(x, y);
        ink inks[] = {mix(GRASS, PINE, 0.45), shade(GRASS, 1), petals[i % 4], ORANGE, shade(SAND, 1), shade(SAND, -1)};
        if (distance > 7) {
            bool meadow = noise(x / 64.0, y / 64.0, 12, 8, 7) > 0.66;
            const char *tuft = i % 2 ? "..l.l|d.d.d|.dd.|" : "l..|d.d|.d.|";
            stamp(c, x, y, meadow && i % 3 ? ".p.|pop|.p.|.d.|" : tuft, "dlpoSs", inks);
        } else if (distance < -5 && paving(x, y) == CLEAR) {
            stamp(c, x, y, i % 3 ? "ss|" : "SS.|sss|", "dlpoSs", inks);
        }
    }
}

/* Each marker is the footprint of a prop, and is named after the file of that prop. */
static const struct {
    const char *name;
    int width, height;
    int places[12][2]; /* from the middle of the ground */
} layout[] = {
    {"fountain", 76, 34, {{0, 1}}},
    {"red_tent", 84, 28, {{-178, -62}, {250, 150}}},
    {"blue_tent", 84, 28, {{196, -66}, {-270, 190}}},
    {"stall", 60, 20, {{-96, 112}, {-300, -34}}},
    {"fruit_stall", 60, 20, {{132, 98}, {84, -100}}},
    {"campfire", 30, 18, {{-206, 96}, {280, -190}}},
    {"banner", 8, 6, {{-92, -44}, {96, -40}, {-84, 54}, {88, 56}}},
    {"oak", 16, 8, {{-272, -116}, {-96, -122}, {288, 62}, {-20, 196}, {-330, -200}, {150, 220}, {40, -200}}},
    {"cherry", 16, 8, {{290, -92}, {-284, 122}, {196, 150}, {-190, -196}}},
    {"maple", 16, 8, {{-160, 176}, {150, -140}, {350, 220}, {-360, 90}}},
    {"pine", 16, 8, {{-236, -140}, {-312, -104}, {330, 100}, {226, -150}, {-130, -210}, {350, -140}, {-120, 236}}},
};

static void make_ground(void) {
    sprite *s = new_sprite(GROUND_WIDTH, GROUND_HEIGHT, 0, 0);
    canvas *c = add_frame(s, 100);
    for (int i = 0; i < GROUND_WIDTH * GROUND_HEIGHT; i++) {
        c->pixels[i] = ground_ink(i % GROUND_WIDTH, i / GROUND_WIDTH);
    }
    scatter_details(c);
    for (int kind = 0; kind < COUNT(layout); kind++) {
        for (const int(*at)[2] = layout[kind].places; (*at)[0] || (*at)[1]; at++) {
            add_marker(s, layout[kind].name, (GROUND_WIDTH - layout[kind].width) / 2 + (*at)[0],
                       (GROUND_HEIGHT - layout[kind].height) / 2 + (*at)[1], layout[kind].width, layout[kind].height);
        }
    }
    save_sprite(s, "fair", "ground");
}

/* A prop stands on (X, Y). `phase` goes once round a circle in each loop. */
typedef void prop_painter(canvas *c, ink color, double phase);

static void paint_pennant(canvas *c, int x, int y, int length, int height, ink color, double phase) {
    for (int i = 0; i < length; i++) {
        double wave = sin(i * 0.5 - phase);
        int span = (int)lround(height * (1 - 0.85 * i / length));
        box(c, x + i, y + (height - span) / 2 + (int)lround(wave * i * 0.13), 1, span, shade(color, wave > 0.3));
    }
}

static ink stripe(ink color, double across, int light) {
    return shade(whole(asin(across) * 3.6 + 20.5) % 2 ? color : CREAM, light - (across > 0.45) - (across > 0.85));
}

static void paint_tent(canvas *c, ink color, double phase) {
    for (int x = -36; x < 36; x++) {
        double across = (x + 0.5) / 36;
        int bulge = whole(10 * sqrt(1 - across * across));
        box(c, X + x, Y - 28, 1, 28 + bulge, stripe(color, across, 0));
        box(c, X + x, Y - 28, 1, 10 + bulge, stripe(color, across, -1));
        int door = 22 - abs(2 * x + 9) * abs(2 * x + 9) / 22 - abs(2 * x + 9) / 3;
        box(c, X + x, Y + bulge - door, 1, door > 0 ? door : 0, shade(color, -5));
    }
    /* The roof is a stack of rings that narrow to the pole, above a scalloped hem. */
    for (int step = -16; step < 160; step++) {
        double radius = 41 * pow(1 - fmax(step, 0) / 160, 1.35) + 1;
        for (int x = -whole(radius); x < whole(radius); x++) {
            double across = (x + 0.5) / radius;
            double scallop = fabs(fmod(asin(across) * 3.6 + 20.5, 1) - 0.5);
            int y = whole(Y - 27 - step * 0.24 + radius * 0.27 * sqrt(1 - across * across));
            if (step > -16 + scallop * scallop * 50) {
                dot(c, X + x, y, step >= 0 && step < 4 ? GOLD : stripe(color, across, across < -0.2 && step > 0));
            }
        }
    }
    box(c, X - 1, Y - 78, 2, 14, WOOD);
    paint_pennant(c, X + 1, Y - 78, 13, 7, GOLD, phase);
    outline(c);
    drop_shadow(c, X + 5, Y + 2, 44, 13);
}

static void paint_stall(canvas *c, ink color, double phase) {
    static const ink goods[] = {RED, GOLD, LEAF, ORANGE, PLUM};
    pillar(c, X - 26, Y - 36, 3, 42, WOOD);
    pillar(c, X + 23, Y - 36, 3, 42, WOOD);
    paint_head_of(c, X - 6, Y - 23 + (sin(phase) > 0), color == TEAL ? 11 : 9, color);
    for (int plank = 0; plank < 3; plank++) {
        plate(c, X - 25, Y - 6 + plank * 4, 50, 4, WOOD);
    }
    plate(c, X - 28, Y - 12, 56, 6, shade(WOOD, 1));
    for (int i = 0; i < 24; i++) {
        int heap = i / 6;
        int x = X - 23 + heap * 13 + i % 3 * 3 + i % 6 / 3;
        ball(c, x, Y - 13 + (i % 6 > 2) * 3, 2, 2, goods[(heap + (color == TEAL)) % COUNT(goods)]);
    }
    for (int band = 0; band < 9; band++) {
        ink cloth = band % 2 ? CREAM : color;
        rounded_box(c, X - 31 + band * 7, Y - 36, 7, 9 + (sin(phase + band) > 0.5), 3, shade(cloth, -1));
        for (int row = 0; row < 16; row++) {
            int x = X + (int)lround((band * 7 - 31) * (0.82 + row * 0.012));
            box(c, x, Y - 48 + row, 7, 1, shade(cloth, row < 2 || row == 15));
        }
    }
    outline(c);
    drop_shadow(c, X + 3, Y + 4, 34, 8);
}

static void paint_basin(canvas *c, int y, int radius, int depth, double phase) {
    for (int row = depth; row > 0; row--) {
        disc(c, X, y + row, radius, radius * 0.45, shade(STONE, row == depth || row == 1 ? -2 : -1));
    }
    disc(c, X, y, radius, radius * 0.45, shade(STONE, 2));
    disc(c, X, y, radius * 0.86, radius * 0.36, shade(WATER, -2));
    for (int ring = whole(radius * 0.84); ring > 0; ring--) {
        disc(c, X, y + 1, ring, ring * 0.39, sin(ring * 0.7 - phase) > 0.7 ? mix(WATER, SNOW, 0.4) : WATER);
    }
}

static void paint_fountain(canvas *c, ink color, double phase) {
    paint_basin(c, Y - 8, 36, 7, phase);
    pillar(c, X - 6, Y - 11, 12, 5, STONE);
    pillar(c, X - 3, Y - 28, 6, 18, STONE);
    paint_basin(c, Y - 30, 14, 3, phase);
    pillar(c, X - 2, Y - 40, 4, 11, STONE);
    ball(c, X, Y - 42, 3.5, 3.5, GOLD);
    outline(c);
    for (int jet = 0; jet < 6; jet++) {
        double heading = (jet + 0.25) * TAU / 6;
        for (int drop = 0; drop < 40; drop++) {
            double t = drop / 40.0;
            double glint = sin(t * 22 - phase + jet);
            int y = whole(Y - 45 - 46 * t + (85 + 8 * sin(heading)) * t * t);
            box(c, whole(X + 24 * t * cos(heading)), y, 1, glint > -0.6 ? 2 : 0, mix(color, SNOW, 0.7 + 0.3 * glint));
        }
    }
    drop_shadow(c, X + 3, Y + 1, 39, 15);
}

static void paint_campfire(canvas *c, ink color, double phase) {
    disc(c, X, Y, 11, 5, COAL);
    for (int i = 0; i < 10; i++) {
        ball(c, X + 12 * cos(i * TAU / 10), Y + 5.5 * sin(i * TAU / 10), 3, 2.4, STONE);
    }
    stroke(c, X - 6, Y + 1, X + 6, Y - 3, 3, BARK);
    stroke(c, X + 6, Y + 1, X - 6, Y - 3, 3, WOOD);
    outline(c);
    const ink heat[] = {RED, color, GOLD, CREAM};
    for (int layer = 0; layer < 4; layer++) {
        for (int row = 0; row < 20 - layer * 4; row++) {
            double t = row / (20.0 - layer * 4);
            double radius = (6.5 - layer * 1.4) * (1 - t) * (1 + 0.25 * sin(row * 0.8 - phase)) + 0.3;
            disc(c, X + 2.4 * t * sin(row * 0.4 - phase), Y - 3 - row, radius, 1.6, heat[layer]);
        }
    }
}

static void paint_banner(canvas *c, ink color, double phase) {
    pillar(c, X - 1, Y - 50, 3, 50, WOOD);
    plate(c, X - 3, Y - 3, 7, 4, STONE);
    ball(c, X + 0.5, Y - 52, 2.5, 2.5, GOLD);
    paint_pennant(c, X + 2, Y - 48, 22, 12, color, phase);
    outline(c);
    drop_shadow(c, X + 2, Y + 1, 7, 2.5);
}

static void paint_broadleaf(canvas *c, ink color, double phase) {
    paint_tree(c, X, Y, color, sin(phase), (int)(color % 7));
    outline(c);
    drop_shadow(c, X + 4, Y, 25, 8);
}

static void paint_conifer(canvas *c, ink color, double phase) {
    paint_pine(c, X, Y, 66, color, 1.4 * sin(phase));
    outline(c);
    drop_shadow(c, X + 3, Y, 18, 6);
}

static void make_prop(const char *name, prop_painter *paint, ink color, int milliseconds) {
    sprite *s = new_sprite(PROP_SIZE, PROP_SIZE + 4, X, Y);
    add_tag(s, "idle", 0);
    for (int frame = 0; frame < 6; frame++) {
        paint(add_frame(s, milliseconds), color, frame * TAU / 6);
    }
    save_sprite(s, "fair", name);
}

void make_fair(void) {
    make_ground();
    make_prop("fountain", paint_fountain, WATER, 90);
    make_prop("red_tent", paint_tent, RED, 120);
    make_prop("blue_tent", paint_tent, BLUE, 120);
    make_prop("stall", paint_stall, TEAL, 200);
    make_prop("fruit_stall", paint_stall, ORANGE, 200);
    make_prop("campfire", paint_campfire, ORANGE, 90);
    make_prop("banner", paint_banner, PLUM, 110);
    make_prop("oak", paint_broadleaf, LEAF, 260);
    make_prop("cherry", paint_broadleaf, ROSE, 260);
    make_prop("maple", paint_broadleaf, ORANGE, 260);
    make_prop("pine", paint_conifer, PINE, 300);
}
