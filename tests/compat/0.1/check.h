/* What the programs of this release share. Each runs in a copy of the folder "files", and exits with 1 on a wrong
 * result. */
#ifndef CHECK_H
#define CHECK_H

#include <throng/throng.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: not so: %s\n", file, line, text);
        exit(1);
    }
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define SUCCEEDS(...) CHECK((__VA_ARGS__) == THRONG_OK)
#define MS THRONG_MILLISECOND

static inline bool is_near(float actual, float expected) {
    return fabsf(actual - expected) < 0.02F;
}

static inline bool is_text(const char *actual, const char *expected) {
    return actual && strcmp(actual, expected) == 0;
}

static inline bool is_point(throng_vec2 point, float x, float y) {
    return is_near(point.x, x) && is_near(point.y, y);
}

static inline bool is_place(throng_vec3 place, float x, float y, float z) {
    return is_near(place.x, x) && is_near(place.y, y) && is_near(place.z, z);
}

static inline bool is_rect(throng_rect rect, float x, float y, float width, float height) {
    return is_near(rect.x, x) && is_near(rect.y, y) && is_near(rect.width, width) && is_near(rect.height, height);
}

static inline bool is_color(throng_color color, int r, int g, int b, int a) {
    return abs(color.r - r) <= 1 && abs(color.g - g) <= 1 && abs(color.b - b) <= 1 && abs(color.a - a) <= 1;
}

static inline bool is_inset(throng_insets insets, float left, float top, float right, float bottom) {
    return insets.left == left && insets.top == top && insets.right == right && insets.bottom == bottom;
}

#endif
