/* Collects pieces and the timelines that move them, and saves them as a PNG and a sheet file. */
#ifndef ART_CUTOUT_H
#define ART_CUTOUT_H

#include "canvas.h"

typedef struct cutout cutout;

typedef struct part {
    const char *piece;
    double matrix[6]; /* a, b, c, d, tx, ty */
    double opacity;
    double glow; /* added to red, green and blue */
} part;

cutout *new_cutout(const char *folder, const char *name, int cell_width, int cell_height);

/* Takes over the canvas, which must fit a cell. */
void add_piece(cutout *c, const char *name, canvas picture, int pivot_x, int pivot_y);

part place(const char *piece, double x, double y, double rotation, double scale);

/* Has `pose` call add_part for each frame of a loop, with a phase from 0 up to 1. */
typedef void cutout_pose(cutout *c, double phase, const void *user);
void add_timeline(cutout *c, const char *name, int frames, int milliseconds, cutout_pose *pose, const void *user);
void add_part(cutout *c, part p);

/* Also frees it. */
void save_cutout(cutout *c);

#endif
