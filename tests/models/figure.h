/* Small models for tests, whose poses can be worked out by hand. */
#ifndef TEST_MODELS_FIGURE_H
#define TEST_MODELS_FIGURE_H

#include "glb.h"
#include "support/support.h"

#include "content/model/space.h"

/* A mesh of one box with flat faces. `more` is further JSON for its primitive, such as ",'material':0". */
int add_box_mesh(glb *file, throng_box box, const char *more);

/* A square in the plane z = 0 that faces along z, from (-1, -1) to (1, 1), whose uv runs from 0 at its top left to
 * `uv_size`. */
int add_square_mesh(glb *file, float uv_size, const char *more);

/* A fine ball of radius 1, whose uv is that of the square seen along z. */
int add_ball_mesh(glb *file, const char *more);

/* A clip of one channel. `width` is how many numbers a value has. */
void add_clip(glb *file, const char *name, int node, const char *path, const char *interpolation, const float *times,
              size_t key_count, const float *values, size_t width);

/* Adds a clip that turns a node about z, through the given angles in degrees. */
void add_turning_clip(glb *file, const char *name, int node, const float *times, const float *degrees,
                      size_t key_count);

/* Writes the file into a new scratch folder. */
test_path save_model(glb *file);

/* The figure: "root" carries "body", a box 0.5 wide and 1 tall, and "arm", hinged at (0, 1, 0). The arm is a box that
 * reaches 1 along x and is 0.2 thick, with "hand" at its tip. Its clips last 1 s, but for the last:
 *
 *     level, up, back   hold the arm at 0, 90 and 170 degrees about z
 *     swing             turns it from 0 to 90
 *     step              has the root at y = 0, then from 0.5 s at 1, and at the very end at 2
 *     walk              takes the root from z = 0 to 2, by way of (0, 0.5, 0.5) at 0.5 s
 *     leap              takes it to x = 20 at 0.5 s, and back
 *     spin              turns the arm once round in SPIN_SECONDS */
enum { FIGURE_ROOT, FIGURE_BODY, FIGURE_ARM, FIGURE_HAND };

#define SPIN_SECONDS 0.7013F
#define FIGURE_DIAGONAL 1.7384F

/* The default bound, on the figure. */
#define FIGURE_ERROR (0.005F * FIGURE_DIAGONAL)

void add_figure(glb *file);
test_path save_figure(void);

#endif
