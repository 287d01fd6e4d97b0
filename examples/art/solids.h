/* Builds isometric pixel art from convex solids, by casting a ray through each pixel.
 *
 * x runs to the lower right, y to the lower left and z up: a point lands at (x - y, (x + y) / 2 - z). */
#ifndef ART_SOLIDS_H
#define ART_SOLIDS_H

#include "canvas.h"

typedef enum surface { PLAIN, BRICKS, MASONRY, PLANKS, TIMBERED, ROOF_TILES, STRIPES, ROCK, DOOR } surface;

enum { MAX_PLANES = 18, MAX_SOLIDS = 64 };

typedef struct solid {
    double planes[MAX_PLANES][4]; /* outward normal, and distance */
    int plane_count;
    double x, y, z, half_x, half_y, height;
    ink color;
    surface surface;
} solid;

typedef struct model {
    solid solids[MAX_SOLIDS];
    int count;
} model;

/* Each stands centred on (x, y, z). A block's top is `taper_x` and `taper_y` times the size of its base. */
void add_tapered(model *m, double x, double y, double z, double size_x, double size_y, double height, double taper_x,
                 double taper_y, ink color, surface kind);
void add_block(model *m, double x, double y, double z, double size_x, double size_y, double height, ink color,
               surface kind);
void add_round(model *m, double x, double y, double z, double radius, double top_radius, double height, ink color,
               surface kind);

/* Paints the model and, apart, its shadow on the ground, with the model's origin at (x, y) of both. */
void render_model(const model *m, canvas *body, canvas *shadow, int x, int y);

#endif
