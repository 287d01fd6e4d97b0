#include "art.h"

static void paint_trunk(canvas *c, int x, int y) {
    pillar(c, x - 4, y - 26, 8, 25, BARK);
    pillar(c, x - 6, y - 3, 12, 3, BARK);
    box(c, x - 4, y - 22, 8, 7, shade(BARK, -2));
    box(c, x + 1, y - 11, 1, 5, shade(BARK, -2));
}

void paint_tree(canvas *c, int x, int y, ink leaves, double sway, int seed) {
    enum { CLUMPS = 90 };
    paint_trunk(c, x, y);
    disc(c, x, y - 38, 22, 18, shade(leaves, -2));
    /* Clumps spiral in from the rim, so that the nearer ones cover the farther. */
    for (int i = CLUMPS; i > 0; i--) {
        double reach = sqrt((double)i / CLUMPS);
        double u = reach * cos(i * 2.4 + seed);
        double v = reach * sin(i * 2.4 + seed);
        int light = (int)lround(-0.8 * u - 1.4 * v - 0.8 + chance(i, 0, seed) * 0.9);
        double clump_x = x + u * 21 + sway * (1 - v) * chance(i, 1, seed);
        double clump_y = y - 39 + v * 17;
        double radius = 3.4 + 2 * chance(i, 2, seed);
        disc(c, clump_x, clump_y + 1, radius, radius * 0.8, shade(leaves, light - 1));
        disc(c, clump_x - 0.5, clump_y, radius * 0.9, radius * 0.7, shade(leaves, light));
        if (light >= 0) {
            box(c, whole(clump_x) - 2, whole(clump_y) - 2, 2, 1, shade(leaves, light + 1));
        }
    }
}

void paint_pine(canvas *c, int x, int y, int height, ink needles, double sway) {
    int tier = height / 6 + 1;
    int trunk = height / 9;
    pillar(c, x - 1 - height / 40, y - trunk - 2, 3 + height / 40 * 2, trunk + 2, mix(BARK, needles, 0.3));
    for (int row = 0; row < height - trunk; row++) {
        int into_tier = row % tier;
        int half = whole((row - into_tier) * 0.2 + into_tier * 0.62);
        int centre = x + (int)lround(sway * (height - row) / height);
        for (int column = -half; column <= half; column++) {
            double ragged = chance(column, row / tier, height) * 2.4;
            int light = column * 3 < -half + ragged * 3 - 3 ? 1 : column * 3 > half - ragged * 2 ? -1 : 0;
            bool under_tier = height > 24 && row >= tier && into_tier < ragged + 0.5;
            dot(c, centre + column, y - height + row, shade(needles, under_tier ? -2 : light));
        }
    }
}
