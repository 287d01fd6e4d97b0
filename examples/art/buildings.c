/* The buildings of the base demo: each kind in the colours and proportions of each district. */
#include "art.h"
#include "cutout.h"
#include "solids.h"

enum { WIDTH = 144, HEIGHT = 160, ORIGIN_X = 64, ORIGIN_Y = 126, MAX_FITTINGS = 4 };

typedef enum fitting { SMOKE, FLAG, SAILS, WHEEL, CRYSTAL, FIRE } fitting;

typedef struct building {
    model model;
    ink color, wall, stone;
    double size; /* 0 to 1 */
    struct {
        fitting kind;
        double x, y;
    } fittings[MAX_FITTINGS];
    int fitting_count;
} building;

static void fit(building *b, fitting kind, double x, double y, double z) {
    b->fittings[b->fitting_count].kind = kind;
    b->fittings[b->fitting_count].x = x - y;
    b->fittings[b->fitting_count++].y = (x + y) / 2 - z;
}

static void add_house(building *b, double x, double y, double length, double depth, double height, surface walls) {
    ink wall = walls == TIMBERED ? b->wall : walls == PLANKS ? WOOD : b->stone;
    double rise = floor(depth * 0.62);
    add_block(&b->model, x, y, 0, length + 2, depth + 2, 3, b->stone, BRICKS);
    add_block(&b->model, x, y, 2, length, depth, height, wall, walls);
    add_tapered(&b->model, x, y, height + 1, length + 4, depth + 6, rise, 1, 0, b->color, ROOF_TILES);
    add_tapered(&b->model, x, y, height + 1, length + 4.4, depth - 1, rise - 4, 1, 0, wall, PLANKS);
    add_block(&b->model, x, y, height + rise - 1, length + 5, 2, 2, shade(b->color, 1), PLAIN);
    add_block(&b->model, x, y + depth / 2 + 0.5, 0, 10, 3, 17, BARK, DOOR);
}

static void add_chimney(building *b, double x, double y, double width, double height) {
    add_block(&b->model, x, y, 0, width, width, height, mix(b->stone, RED, 0.25), BRICKS);
    add_block(&b->model, x, y, height, width + 2, width + 2, 2, b->stone, PLAIN);
    add_block(&b->model, x, y, height, width - 2, width - 2, 2.1, NIGHT, PLAIN);
    fit(b, SMOKE, x, y, height + 4);
}

static void add_stores(building *b, double x, double y) {
    add_block(&b->model, x, y - 9, 0, 7, 7, 7, SAND, PLANKS);
    add_round(&b->model, x, y, 0, 3.5, 3.5, 8, WOOD, PLANKS);
    add_round(&b->model, x, y, 5, 3.8, 3.8, 1, COAL, PLAIN);
}

static void add_turret(building *b, double x, double y, double radius, double height, bool flag) {
    add_round(&b->model, x, y, 0, radius + 1, radius, height, b->stone, radius > 9 ? MASONRY : BRICKS);
    add_round(&b->model, x, y, height - 5, radius, radius + 2, 5, shade(b->stone, 1), PLAIN);
    add_round(&b->model, x, y, height, radius + 3, 0, radius * 2.2, b->color, ROOF_TILES);
    if (flag) {
        add_block(&b->model, x, y, height, 1, 1, radius * 2.2 + 12, WOOD, PLAIN);
        fit(b, FLAG, x, y, height + radius * 2.2 + 8);
    }
}

static void build_cottage(building *b) {
    add_house(b, -2, -2, 36, 26 + 2 * floor(b->size * 3), 21, TIMBERED);
    add_chimney(b, -10, -2, 6, 46);
    add_stores(b, 23, 12);
}

static void build_inn(building *b) {
    add_house(b, 0, -4, 38, 28, 41, TIMBERED);
    add_tapered(&b->model, 0, 11, 19, 24, 20, 7, 1, 0, b->color, STRIPES);
    add_chimney(b, 10, -6, 6, 62 + floor(b->size * 6));
    add_stores(b, -22, 22);
}

static void build_tower(building *b) {
    add_turret(b, 0, 0, 14, 50 + floor(b->size * 16), true);
    add_block(&b->model, 0, 14, 0, 10, 5, 17, BARK, DOOR);
}

static void build_keep(building *b) {
    add_block(&b->model, 0, 0, 0, 38, 38, 28, b->stone, BRICKS);
    for (int i = -8; i <= 8; i += 8) {
        add_block(&b->model, i, 18, 28, 4, 2, 4, b->stone, PLAIN);
        add_block(&b->model, 18, i, 28, 2, 4, 4, b->stone, PLAIN);
    }
    add_block(&b->model, 0, 19, 0, 14, 3, 20, BARK, DOOR);
    add_block(&b->model, 19, 0, 9, 1, 10, 16, b->color, PLAIN);
    add_turret(b, -3, -3, 11, 64, true);
    add_turret(b, -18, 18, 6, 38, true);
    add_turret(b, 18, -18, 6, 38, true);
    add_turret(b, 18, 18, 6, 34, false);
}

static void build_windmill(building *b) {
    double height = 44 + floor(b->size * 8);
    add_round(&b->model, 0, 0, 0, 17, 16, 8, b->stone, BRICKS);
    add_round(&b->model, 0, 0, 8, 15, 10, height - 8, b->wall, MASONRY);
    add_round(&b->model, 0, 0, height, 13, 0, 20, b->color, ROOF_TILES);
    add_block(&b->model, 0, 15, 0, 10, 6, 17, BARK, DOOR);
    add_block(&b->model, 0, 11, height + 1, 3, 12, 3, BARK, PLAIN);
    add_round(&b->model, 22, 6, 0, 6, 2, 9, GOLD, PLANKS);
    fit(b, SAILS, 0, 17, height + 3);
}

static void build_forge(building *b) {
    add_house(b, -8, -2, 28, 30, 20, BRICKS);
    add_tapered(&b->model, 17, 4, 0, 18, 20, 24, 0.6, 0.6, mix(b->stone, RED, 0.25), BRICKS);
    add_block(&b->model, 17, 12, 1, 10, 4, 11, ORANGE, DOOR);
    add_chimney(b, 17, 4, 8, 48 + floor(b->size * 10));
    fit(b, FIRE, 17, 14, 6);
}

static void build_mine(building *b) {
    for (int i = 0; i < 7; i++) {
        double radius = 13 - i;
        add_round(&b->model, 19 * cos(i * 0.64 + 3.2), 17 * sin(i * 0.64 + 3.2), 0, radius, radius * 0.45,
                  radius * (1.5 + b->size), i > 4 ? GOLD : b->stone, ROCK);
    }
    for (int corner = 0; corner < 4; corner++) {
        add_block(&b->model, corner % 2 ? 4 : -12, corner < 2 ? 14 : 0, 0, 3, 3, 38, WOOD, PLAIN);
    }
    add_block(&b->model, -4, 7, 0, 14, 12, 1, NIGHT, PLAIN);
    add_block(&b->model, -4, 7, 24, 20, 18, 3, WOOD, PLANKS);
    add_tapered(&b->model, -4, 7, 38, 26, 24, 12, 0.2, 0.2, b->color, ROOF_TILES);
    fit(b, WHEEL, -4, 18, 26);
}

static void build_shrine(building *b) {
    for (int step = 0; step < 3; step++) {
        add_block(&b->model, 0, 0, step * 3, 46 - step * 8, 46 - step * 8, 3, shade(b->stone, 1), PLAIN);
    }
    for (int corner = 0; corner < 4; corner++) {
        double x = corner % 2 ? 17 : -17;
        double y = corner < 2 ? 17 : -17;
        add_block(&b->model, x, y, 3, 6, 6, 16, b->wall, PLAIN);
        add_tapered(&b->model, x, y, 19, 8, 8, 9, 0, 0, b->color, PLAIN);
    }
    add_round(&b->model, 0, 0, 9, 8, 5, 8, GOLD, PLAIN);
    fit(b, CRYSTAL, 0, 0, 40);
}

static void build_farm(building *b) {
    add_block(&b->model, 0, 0, 0, 54, 54, 1, BARK, PLAIN);
    for (int row = 0; row < 5; row++) {
        bool beside_barn = row < 3;
        add_tapered(&b->model, beside_barn ? 14 : 0, row * 10 - 20, 1, beside_barn ? 22 : 50, 7, 5, 0.96, 0.5,
                    b->size > 0.4 ? GOLD : LEAF, PLANKS);
    }
    add_house(b, -13, -13, 22, 22, 18, PLANKS);
}

static void build_market(building *b) {
    add_block(&b->model, 0, 0, 0, 52, 52, 1, mix(b->stone, SAND, 0.5), PLAIN);
    for (int stall = 0; stall < 2; stall++) {
        double x = stall ? 11 : -11;
        double y = stall ? -13 : 9;
        add_block(&b->model, x, y + 4, 1, 22, 8, 7, WOOD, PLANKS);
        add_block(&b->model, x, y + 4, 8, 18, 5, 2, stall ? RED : LEAF, BRICKS);
        for (int post = 0; post < 4; post++) {
            add_block(&b->model, x + (post % 2 ? 11 : -11), y + (post < 2 ? 8 : -8), 1, 2, 2, 21, BARK, PLAIN);
        }
        add_tapered(&b->model, x, y, 22, 28, 22, 10, 1, 0, b->color, STRIPES);
    }
    add_stores(b, 18, 20);
}

static const char *const piece_names[] = {"smoke", "flag", "sail", "spoke", "crystal", "glow"};

static void add_fitting_piece(cutout *sheet, fitting kind, ink color) {
    canvas c = new_canvas(80, 40);
    if (kind == SMOKE) {
        ball(&c, 40, 20, 7, 6, SNOW);
    } else if (kind == FLAG) {
        for (int x = 0; x < 15; x++) {
            box(&c, 41 + x, 16 + x / 4, 1, 9 - x / 4 * 2, x == 3 ? CREAM : shade(color, 1));
        }
    } else if (kind == SAILS) {
        for (int x = 48; x < 74; x += 5) {
            plate(&c, x, 21, 5, 9, x == 68 ? color : CREAM);
        }
        plate(&c, 39, 19, 38, 2, WOOD);
    } else if (kind == WHEEL) {
        plate(&c, 39, 19, 11, 2, STEEL);
        plate(&c, 49, 15, 3, 10, STEEL);
    } else if (kind == CRYSTAL) {
        for (int y = -15; y < 15; y++) {
            int half = y < 3 ? (y + 17) / 2 : (15 - y) * 3 / 4;
            pillar(&c, 40 - half, 20 + y, 2 * half, 1, shade(color, y < 3));
        }
    } else {
        for (int radius = 16; radius > 0; radius -= 4) {
            disc(&c, 40, 20, radius, radius, faded(GOLD, 1.1 - radius / 17.0));
        }
    }
    if (kind != SMOKE && kind != FIRE) {
        outline(&c);
    }
    add_piece(sheet, piece_names[kind], c, 40, 20);
}

/* Turns in the plane of a wall that faces the lower left. */
static void add_rotor(cutout *sheet, const char *piece, double x, double y, int arms, double phase) {
    for (int arm = 0; arm < arms; arm++) {
        part p = place(piece, x, y, (arm + phase) * TAU / arms, 1);
        p.matrix[0] *= 0.85;
        p.matrix[2] *= 0.85;
        p.matrix[1] += p.matrix[0] / 2;
        p.matrix[3] += p.matrix[2] / 2;
        add_part(sheet, p);
    }
}

static void pose_fitting(cutout *sheet, fitting kind, double x, double y, double phase) {
    double wave = sin(phase * TAU);
    part p = place(piece_names[kind], x, y, 0, 1);
    switch (kind) {
    case SMOKE:
        for (int puff = 3; puff >= 0; puff--) {
            double age = (puff + phase) / 4;
            p = place(p.piece, x + 16 * age * age + 2 * sin(age * 9), y - 36 * age, 0, 0.35 + 1.2 * age);
            p.opacity = 0.9 * (1 - age * age);
            add_part(sheet, p);
        }
        return;
    case SAILS:
    case WHEEL:
        add_rotor(sheet, p.piece, x, y, kind == SAILS ? 4 : 8, phase);
        return;
    case FLAG:
        p.matrix[0] = 0.9 + 0.1 * cos(2 * phase * TAU);
        p.matrix[1] = 0.2 * wave;
        break;
    case CRYSTAL:
        p.matrix[5] += 3 * wave;
        p.glow = 0.12 + 0.12 * wave;
        break;
    case FIRE:
        p.opacity = 0.55 + 0.2 * sin(3 * phase * TAU);
        break;
    }
    add_part(sheet, p);
}

static void pose_building(cutout *sheet, double phase, const void *user) {
    const building *b = user;
    part shadow = place("shadow", 0, 0, 0, 1);
    shadow.opacity = 0.28;
    add_part(sheet, shadow);
    add_part(sheet, place("body", 0, 0, 0, 1));
    for (int i = 0; i < b->fitting_count; i++) {
        pose_fitting(sheet, b->fittings[i].kind, b->fittings[i].x, b->fittings[i].y, phase);
    }
}

void make_buildings(const char *folder, ink color, int seed) {
    static const struct {
        const char *name;
        void (*build)(building *b);
    } kinds[] = {{"cottage", build_cottage}, {"inn", build_inn},           {"tower", build_tower},
                 {"keep", build_keep},       {"windmill", build_windmill}, {"forge", build_forge},
                 {"mine", build_mine},       {"shrine", build_shrine},     {"farm", build_farm},
                 {"market", build_market}};
    for (int kind = 0; kind < COUNT(kinds); kind++) {
        building b = {.color = color,
                      .wall = mix(CREAM, color, 0.15 * chance(seed, kind, 60)),
                      .stone = mix(shade(STONE, 1), seed % 2 ? SAND : STEEL, 0.7 * chance(seed, 0, 61)),
                      .size = chance(seed, kind, 62)};
        kinds[kind].build(&b);

        canvas body = new_canvas(WIDTH, HEIGHT);
        canvas shadow = new_canvas(WIDTH, HEIGHT);
        render_model(&b.model, &body, &shadow, ORIGIN_X, ORIGIN_Y);
        cutout *sheet = new_cutout(folder, kinds[kind].name, WIDTH, HEIGHT);
        add_piece(sheet, "body", body, ORIGIN_X, ORIGIN_Y);
        add_piece(sheet, "shadow", shadow, ORIGIN_X, ORIGIN_Y);
        for (int i = 0; i < b.fitting_count; i++) {
            if (i == 0 || b.fittings[i].kind != b.fittings[i - 1].kind) {
                add_fitting_piece(sheet, b.fittings[i].kind, color);
            }
        }
        add_timeline(sheet, "idle", b.fitting_count ? 24 : 1, 50, pose_building, &b);
        save_cutout(sheet);
    }
}
