#include "solids.h"

#include <assert.h>
#include <stdlib.h>

static const double to_viewer[3] = {1, 1, 1};
static const double to_sun[3] = {-0.36, 0.3, 1};

static double along(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void add_plane(solid *s, double x, double y, double z, double distance) {
    double length = sqrt(x * x + y * y + z * z);
    double *plane = s->planes[s->plane_count++];
    plane[0] = x / length;
    plane[1] = y / length;
    plane[2] = z / length;
    plane[3] = (distance + x * s->x + y * s->y + z * s->z) / length;
}

static solid *add_solid(model *m, double x, double y, double z, double half_x, double half_y, double height, ink color,
                        surface kind) {
    assert(m->count < MAX_SOLIDS);
    solid *s = &m->solids[m->count++];
    *s = (solid){
        .x = x, .y = y, .z = z, .half_x = half_x, .half_y = half_y, .height = height, .color = color, .surface = kind};
    add_plane(s, 0, 0, 1, height);
    add_plane(s, 0, 0, -1, 0);
    return s;
}

void add_tapered(model *m, double x, double y, double z, double size_x, double size_y, double height, double taper_x,
                 double taper_y, ink color, surface kind) {
    solid *s = add_solid(m, x, y, z, size_x / 2, size_y / 2, height, color, kind);
    for (int side = -1; side <= 1; side += 2) {
        add_plane(s, side, 0, s->half_x * (1 - taper_x) / height, s->half_x);
        add_plane(s, 0, side, s->half_y * (1 - taper_y) / height, s->half_y);
    }
}

void add_block(model *m, double x, double y, double z, double size_x, double size_y, double height, ink color,
               surface kind) {
    add_tapered(m, x, y, z, size_x, size_y, height, 1, 1, color, kind);
}

void add_round(model *m, double x, double y, double z, double radius, double top_radius, double height, ink color,
               surface kind) {
    double widest = fmax(radius, top_radius) + 1;
    solid *s = add_solid(m, x, y, z, widest, widest, height, color, kind);
    int sides = kind == ROCK ? 7 : MAX_PLANES - 2;
    for (int side = 0; side < sides; side++) {
        add_plane(s, cos(side * TAU / sides), sin(side * TAU / sides), (radius - top_radius) / height, radius);
    }
}

/* The plane through which a ray leaves the solid, and how far along; or NULL if it misses. */
static const double *leave(const solid *s, const double from[3], const double direction[3], double *distance) {
    double enter = 0;
    const double *exit_plane = NULL;
    *distance = 1e9;
    for (int i = 0; i < s->plane_count && enter < *distance; i++) {
        double speed = along(s->planes[i], direction);
        double room = s->planes[i][3] - along(s->planes[i], from);
        if (fabs(speed) < 1e-9) {
            enter = room < 0 ? 2e9 : enter;
        } else if (speed < 0) {
            enter = room / speed > enter ? room / speed : enter;
        } else if (room / speed < *distance) {
            *distance = room / speed;
            exit_plane = s->planes[i];
        }
    }
    return enter < *distance ? exit_plane : NULL;
}

static bool in_shadow(const model *m, const double point[3]) {
    for (const solid *s = m->solids; s < m->solids + m->count; s++) {
        /* The sun's rays climb towards -x and +y. */
        double distance;
        if (point[0] > s->x - s->half_x && point[1] < s->y + s->half_y && leave(s, point, to_sun, &distance)) {
            return true;
        }
    }
    return false;
}

static int wrap(int value, int period) {
    return (value % period + period) % period;
}

static ink courses(ink color, int u, int v, int length, int height) {
    int at = u + 64 + v / height % 2 * length / 2;
    bool joint = v % height == 0 || at % length == 0;
    return mix(color, shade(color, -1), joint ? 0.8 : 0.3 * whole(chance(at / length, v / height, 50) * 2));
}

static ink window_or(ink wall, int u, int v) {
    if (u < -3 || u > 2 || v < -1 || v > 8) {
        return wall;
    }
    bool frame = u == -3 || u == 2 || v == -1 || v == 8;
    return frame ? BARK : v > 4 ? shade(SLATE, -1) : v > 1 ? BLUE : WATER;
}

/* u runs along the face from its middle, and v up from the solid's base. */
static ink texture(const solid *s, int u, int v, int half, bool sloped) {
    switch (s->surface) {
    case BRICKS:
        return courses(s->color, u, v, 8, 4);
    case MASONRY:
        return window_or(courses(s->color, u, v, 8, 4), wrap(u + 8, 16) - 8, v < 20 ? -9 : v % 22 - 6);
    case PLANKS:
        return shade(s->color, wrap(u, 4) == 0 ? -1 : 0);
    case TIMBERED:
        if (u < 2 - half || u >= half - 2 || v % 20 < 2 || wrap(u + 7, 14) == 0) {
            return WOOD;
        }
        return abs(u) < half - 3 ? window_or(s->color, wrap(u + 7, 14) - 7, v % 20 - 7) : s->color;
    case ROOF_TILES:
        return !sloped ? BARK : v % 4 == 0 ? shade(s->color, -1) : courses(s->color, u, v, 5, 4);
    case STRIPES:
        return wrap(u, 8) < 4 ? s->color : CREAM;
    case DOOR:
        return u <= -half || u >= half - 1 || v >= s->height - 2 ? shade(STONE, 1) : shade(s->color, -wrap(u, 2));
    default:
        return s->color;
    }
}

static ink surface_ink(const model *m, const solid *s, const double normal[3], const double point[3]) {
    double dx = point[0] - s->x;
    double dy = point[1] - s->y;
    bool faces_y = fabs(normal[1]) > fabs(normal[0]);
    bool curved = s->plane_count > 6;
    double u = curved ? (atan2(dy, dx) - TAU / 8) * s->half_x : faces_y ? dx : dy;
    int half = curved ? 99 : whole(faces_y ? s->half_x : s->half_y);
    int v = whole(fmax(point[2] - s->z, 0));
    ink color = normal[2] > 0.99 ? s->color : texture(s, whole(u), v, half, normal[2] > 0.1);

    double light = 1.3 * (normal[1] - normal[0]) + 1.7 * normal[2] - 0.9;
    int steps = (int)lround(fmax(fmin(light, 1), -2));
    double lifted[3] = {point[0] + normal[0] * 0.1, point[1] + normal[1] * 0.1, point[2] + normal[2] * 0.1};
    return shade(color, steps >= 0 && in_shadow(m, lifted) ? -1 : steps);
}

/* Returns the height of what the pixel shows, which is also its nearness, or -1. */
static double trace(const model *m, double screen_x, double screen_y, ink *color, bool *shaded) {
    const double ground[3] = {screen_y + screen_x / 2, screen_y - screen_x / 2, 0.001};
    const solid *nearest = NULL;
    const double *normal = NULL;
    double height = -1;
    for (const solid *s = m->solids; s < m->solids + m->count; s++) {
        if (fabs(screen_x - s->x + s->y) > s->half_x + s->half_y) {
            continue;
        }
        double distance;
        const double *plane = leave(s, ground, to_viewer, &distance);
        if (plane && distance > height) {
            nearest = s;
            normal = plane;
            height = distance;
        }
    }
    *color =
        nearest ? surface_ink(m, nearest, normal, (double[]){ground[0] + height, ground[1] + height, height}) : CLEAR;
    *shaded = fabs(ground[0]) + fabs(ground[1]) < 90 && in_shadow(m, ground);
    return height;
}

void render_model(const model *m, canvas *body, canvas *shadow, int x, int y) {
    int width = body->width;
    int count = width * body->height;
    double *heights = must_allocate((size_t)count, sizeof *heights);
    for (int i = 0; i < count; i++) {
        int row = i / width;
        bool shaded;
        heights[i] = trace(m, i % width - x + 0.5, row - y + 0.5, &body->pixels[i], &shaded);
        shadow->pixels[i] = shaded ? NIGHT : CLEAR;
    }
    /* A line wherever one solid passes in front of another. */
    for (int i = width; i < count - width; i++) {
        double nearest = fmax(fmax(heights[i - 1], heights[i + 1]), fmax(heights[i - width], heights[i + width]));
        if (heights[i] >= 0 && nearest > heights[i] + 3) {
            body->pixels[i] = shade(body->pixels[i], -2);
        }
    }
    free(heights);
    outline(body);
}
