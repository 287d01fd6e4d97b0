#include "parity/parity.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEWEST_COLORS = 24, FEWEST_EDGES = PARITY_PIXELS / 20, EDGE_LEVELS = 24, PATCH_SIDE = 3 };

static bool differ(throng_color a, throng_color b, int levels) {
    return abs(a.r - b.r) > levels || abs(a.g - b.g) > levels || abs(a.b - b.b) > levels || abs(a.a - b.a) > levels;
}

/* Colours are counted in 16 steps a channel, so that neither dither nor a gradient passes for detail. */
static bool is_blank(const throng_color *pixels) {
    bool seen[16][16][16] = {{{false}}};
    int colors = 0;
    int edges = 0;
    for (int i = 1; i < PARITY_PIXELS; i++) {
        bool *color = &seen[pixels[i].r >> 4][pixels[i].g >> 4][pixels[i].b >> 4];
        colors += !*color;
        *color = true;
        edges += differ(pixels[i], pixels[i - 1], EDGE_LEVELS);
    }
    return colors < FEWEST_COLORS || edges < FEWEST_EDGES;
}

static bool starts_patch(const throng_color *actual, const throng_color *expected, int at, int levels) {
    bool whole = at % PARITY_WIDTH + PATCH_SIDE <= PARITY_WIDTH && at / PARITY_WIDTH + PATCH_SIDE <= PARITY_HEIGHT;
    for (int i = 0; whole && i < PATCH_SIDE * PATCH_SIDE; i++) {
        int neighbour = at + i / PATCH_SIDE * PARITY_WIDTH + i % PATCH_SIDE;
        whole = differ(actual[neighbour], expected[neighbour], levels);
    }
    return whole;
}

parity_verdict parity_compare(const throng_color *actual, const throng_color *expected, parity_tolerance tolerance) {
    parity_verdict verdict = {0};
    int patch = -1;
    for (int i = 0; i < PARITY_PIXELS; i++) {
        verdict.strays += differ(actual[i], expected[i], tolerance.levels);
        if (patch < 0 && starts_patch(actual, expected, i, tolerance.levels)) {
            patch = i;
        }
    }
    if (is_blank(expected) || is_blank(actual)) {
        snprintf(verdict.reason, sizeof verdict.reason, "the %s picture is close to blank",
                 is_blank(expected) ? "expected" : "actual");
    } else if (patch >= 0) {
        throng_color a = actual[patch];
        throng_color b = expected[patch];
        snprintf(verdict.reason, sizeof verdict.reason,
                 "a patch differs from (%d, %d), which is %d %d %d %d, not %d %d %d %d; %d pixels in all",
                 patch % PARITY_WIDTH, patch / PARITY_WIDTH, a.r, a.g, a.b, a.a, b.r, b.g, b.b, b.a, verdict.strays);
    } else if (verdict.strays > tolerance.strays) {
        snprintf(verdict.reason, sizeof verdict.reason, "%d pixels are off by more than %d, where %d may be",
                 verdict.strays, tolerance.levels, tolerance.strays);
    } else {
        verdict.same = true;
    }
    return verdict;
}
